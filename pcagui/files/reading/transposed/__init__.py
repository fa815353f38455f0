"""Tables whose samples are in columns."""
