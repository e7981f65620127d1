"""Turns OpenAI's weights into what the fast engine loads."""
