"""What fetching and loading raise. Each message is one line: the file, the cause and the remedy."""


class WeightsError(Exception):
    """A network's weights cannot be fetched or loaded."""


class DownloadError(WeightsError):
    """The weights are not on this machine, and cannot be brought here."""
