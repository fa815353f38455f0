"""Rows that sum up others, and so are no samples."""
