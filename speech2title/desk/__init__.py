"""The review desk: a local web application over one catalogue."""
