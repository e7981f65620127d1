"""The recipe for the tagger of `textproc.segments`."""
