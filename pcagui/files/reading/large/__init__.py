"""Tables too large to hold: in batches, or as a sample."""
