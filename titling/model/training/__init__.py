"""Builds a model's parts from a corpus."""
