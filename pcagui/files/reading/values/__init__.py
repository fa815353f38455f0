"""What a cell means: a number in any notation, a gap, or an answer."""
