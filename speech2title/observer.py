"""How long jobs tell their caller what is going on."""

from collections.abc import Sequence
from pathlib import Path


class Observer:
    """Hears everything and shows nothing. The command line's subclass draws progress bars."""

    def download(self, done_bytes: int, total_bytes: int) -> None:
        """Whisper's or BERT's weights are being fetched."""

    def expect(self, recordings: Sequence[Path]) -> None:
        """These recordings are about to be transcribed."""

    def heard(self, seconds: float) -> None:
        """This much more audio has been recognised."""

    def reused(self, seconds: float) -> None:
        """This much more audio already had a transcript."""

    def stage(self, name: str, share: float) -> None:
        """A job that isn't measured in audio has reached `share` of its whole."""

    def warn(self, message: str) -> None:
        """The job goes on, but the user should know this."""

    def fail(self, message: str) -> None:
        """One input could not be done; the others go on."""
