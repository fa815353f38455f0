"""Notes on a fit that may mislead."""
