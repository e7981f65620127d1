"""What recognition raises. Each message is one line: the file, the cause and the remedy."""


class AsrError(Exception):
    """Recognition could not be done."""


class AudioError(AsrError):
    """One recording cannot be read; others may still be."""


def first_line(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".partition("\n")[0]
