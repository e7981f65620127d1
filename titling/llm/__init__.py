"""Titles from a user's own language model, behind an OpenAI-compatible server."""
