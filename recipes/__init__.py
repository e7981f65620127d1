"""Seeded scripts that rebuild the shipped heads. They are not installed, and need torch."""
