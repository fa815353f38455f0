"""What is said to the user, ready to be translated."""
