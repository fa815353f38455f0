"""One tab to a file."""
