"""Store a study in a file, and get it back."""
