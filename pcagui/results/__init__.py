"""What can be asked of a study, one question to a file."""
