"""Several files, or a folder, as one table."""
