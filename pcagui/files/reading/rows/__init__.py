"""Parse the rows of a text table."""
