"""The two papers' methods, a file each, and the tables that they share."""
