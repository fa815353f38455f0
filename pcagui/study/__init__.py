"""The user's choices, and the fit that answers them."""
