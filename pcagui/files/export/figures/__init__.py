"""Draw a Figure for paper. matplotlib is imported only here."""
