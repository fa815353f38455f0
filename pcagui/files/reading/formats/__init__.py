"""Each file format, opened as text or as typed columns."""
