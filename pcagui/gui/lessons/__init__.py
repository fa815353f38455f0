"""Play a lesson."""
