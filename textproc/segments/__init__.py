"""Splitting a bulletin into its stories, from its text and the cues in its sound."""

from textproc.segments.gaps.fitting import fit_splitter
from textproc.segments.spans import Cue, Span
from textproc.segments.splitter import Splitter

__all__ = ["Cue", "Span", "Splitter", "fit_splitter"]
