"""Four ways to the singular values and right singular vectors of a centred table."""
