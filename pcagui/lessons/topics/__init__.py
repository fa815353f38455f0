"""One lesson to a file."""
