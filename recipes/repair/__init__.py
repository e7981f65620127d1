"""Learns which like-sounding changes mend Whisper's text. Run `hearing`, then `fitting`."""
