"""Finding stories in a catalogue: an index, and one query language for the desk and `search`."""
