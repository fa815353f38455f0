"""What a chart is made of, and what both renderers share."""
