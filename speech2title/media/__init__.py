"""A catalogue's recordings, in forms that can be played, drawn and cut."""
