"""From a window to timed phrases, checked against the speech that was detected."""
