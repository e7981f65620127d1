"""Scores of titles, transcripts and story boundaries against references."""
