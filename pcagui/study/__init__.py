"""Immutable values: the data, what to fit, what to keep and what to show."""
