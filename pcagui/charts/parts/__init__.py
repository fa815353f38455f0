"""What several charts have in common."""
