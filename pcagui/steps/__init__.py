"""What prepares a table before it is scaled: one step a file, and the Pipeline that runs them."""
