"""What recognition raises. Each message is one line: the file, the cause and the remedy."""


class AsrError(Exception):
    """Recognition could not be done."""


class AudioError(AsrError):
    """One recording cannot be read; others may still be."""
