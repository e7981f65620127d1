"""Whisper itself: its weights, its engines and the choice of tokens."""
