"""A model: its folder and format, its parts as they load, and its training."""
