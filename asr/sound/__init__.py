"""From a file to windows of speech: decoding, tracks, silences and cues."""
