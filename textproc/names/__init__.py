"""The people, places and organisations that a story names."""

from textproc.names.finder import Names, find_names

__all__ = ["Names", "find_names"]
