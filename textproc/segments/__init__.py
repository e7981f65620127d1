"""Splitting a programme into stories and other segments, from its text and its sound's cues."""

from textproc.segments.gaps.fitting import fit_splitter
from textproc.segments.line_scores import LineScores
from textproc.segments.spans import Cue, Span
from textproc.segments.splitter import Splitter

__all__ = ["Cue", "LineScores", "Span", "Splitter", "fit_splitter"]
