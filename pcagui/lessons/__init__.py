"""Things to do with the real engine and the real charts. Their text is in resources/lessons."""
