"""From a programme's timed lines to its segments, each a run of whole sentences."""
