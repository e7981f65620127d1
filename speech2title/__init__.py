"""Give every story in a Chinese news broadcast a title, offline."""
