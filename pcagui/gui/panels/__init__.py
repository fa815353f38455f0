"""The kinds of panel, and those around the tabs."""
