"""A table as it was read: its columns, their roles, and sets of its rows."""
