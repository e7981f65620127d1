"""Files as people save them, read into clean text, rows and timed sentences."""
