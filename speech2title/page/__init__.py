"""The page that browses, plays and corrects a catalogue, straight from disk."""
