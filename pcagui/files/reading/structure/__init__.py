"""Where the table is in a text: its delimiter, its header and its ends."""
