"""What recognition raises. Each message is one line: the file, the cause and the remedy."""


class AsrError(Exception):
    """Recognition could not be done."""


class AudioError(AsrError):
    """One recording cannot be read; others may still be."""


class WeightsError(AsrError):
    """Whisper cannot be fetched or loaded, so no recording can be recognised."""
