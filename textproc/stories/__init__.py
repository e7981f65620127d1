"""Splitting a bulletin into its stories, from its text and the cues in its sound."""

from textproc.stories.fitting import fit_splitter
from textproc.stories.records import Cue, Span
from textproc.stories.splitter import Splitter

__all__ = ["Cue", "Span", "Splitter", "fit_splitter"]
