"""One chart, or one family of them, to a file."""
