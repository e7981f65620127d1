"""The part of splitting that `train` fits: the odds of a boundary at each gap, taken alone."""
