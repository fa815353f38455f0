"""Draw a Chart for paper. Only `saving` is imported from outside, and matplotlib only here."""
