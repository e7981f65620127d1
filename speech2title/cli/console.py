"""Standard output for results; standard error for progress and messages."""

import errno
import io
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, TextIO

from speech2title.exports import one_line
from speech2title.inputs.pairing import PAIRED_SUFFIXES
from speech2title.observer import Observer
from speech2title.records import clock

if TYPE_CHECKING:
    from rich.live import Live

_LOG_EVERY_SECONDS = 15.0
_BAR_WIDTH = 24


def prepare_streams() -> None:
    """Files and pipes get UTF-8. A console keeps its encoding, and escapes what it can't show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(newline="")  # CSV brings its own line ends


def write(text: str) -> None:
    _send(text, sys.stdout)


def say(message: str) -> None:
    """Nobody need be listening: no job stops for want of a place for its messages."""
    _offer(one_line(message) + "\n", sys.stderr)


def _send(text: str, stream: TextIO) -> None:
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL:  # Windows' word for a closed pipe
            raise BrokenPipeError from error
        raise


def _offer(text: str, stream: TextIO) -> None:
    """If the reader has gone, this and all later text goes nowhere."""
    try:
        _send(text, stream)
    except BrokenPipeError:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def describe_passed_over(suffixes: Counter[str], has_transcripts: bool) -> str:
    kinds = (
        f"{number:,} {suffix or 'without a suffix'}" for suffix, number in suffixes.most_common()
    )
    line = f"Passed over {count(suffixes.total(), 'other file')}: {', '.join(kinds)}."
    if has_transcripts or suffixes.keys().isdisjoint(PAIRED_SUFFIXES):
        return line
    return f"{line} To use subtitles or transcripts in place of recognition, add --transcripts DIR."


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def rough_time(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s"


class Reporter(Observer):
    """A progress bar on a terminal, and an occasional line in a log."""

    def __init__(self) -> None:
        self.status = 0
        self.outlasts_reader = False
        """Whether the job's real output is elsewhere, so it goes on if its pipe is closed."""
        self._download_bytes = 0
        self._total_seconds = 0.0
        self._heard_seconds = 0.0
        self._reused_seconds = 0.0
        self._started = self._logged = time.monotonic()
        self._live: Live | None = None
        self._lock = threading.RLock()  # recognition reports from its own threads

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def download(self, done_bytes: int, total_bytes: int) -> None:
        if total_bytes != self._download_bytes:
            self._download_bytes = total_bytes
            self._logged = -_LOG_EVERY_SECONDS  # a log says at once why nothing is happening
        self._started = time.monotonic()
        sizes = f"{done_bytes / 1e6:,.0f} of {total_bytes / 1e6:,.0f} MB"
        self._show("Fetching weights (once)", done_bytes / max(total_bytes, 1), sizes)

    def expect(self, recordings: Sequence[Path]) -> None:
        from speech2title.pipeline import declared_seconds

        for number, path in enumerate(recordings):
            self.stage("Measuring recordings", number / len(recordings))
            self._total_seconds += declared_seconds(path) or 0
        if recordings:
            if not self._heard_seconds:
                self._started = time.monotonic()
            self.heard(0)

    def heard(self, seconds: float) -> None:
        with self._lock:
            self._heard_seconds += seconds
            done = self._heard_seconds + self._reused_seconds
            total = max(self._total_seconds, done)  # a file's declared length can be wrong
            if not total:
                return
            detail = f"{clock(done)} of {clock(total)}"
            if self._heard_seconds:
                pace = (time.monotonic() - self._started) / self._heard_seconds
                detail += f", {rough_time((total - done) * pace)} left"
            self._show("Listening", done / total, detail)

    def reused(self, seconds: float) -> None:
        self._reused_seconds += seconds
        if not self._heard_seconds:
            self._started = time.monotonic()
        self.heard(0)

    def stage(self, name: str, share: float) -> None:
        self._show(name[:1].upper() + name[1:], share, f"{share:.0%}")

    def warn(self, message: str) -> None:
        with self._lock:
            self.clear()
            say(f"warning: {message}")

    def fail(self, message: str) -> None:
        with self._lock:
            self.status = 1
            self.clear()
            say(f"error: {message}")

    def write(self, text: str) -> None:
        """Print a result without tearing the bar."""
        with self._lock:
            if sys.stdout.isatty():
                self.clear()
            (_offer if self.outlasts_reader else _send)(text, sys.stdout)

    def clear(self) -> None:
        with self._lock:
            if self._live:
                self._live.stop()
                self._live = None

    def _show(self, label: str, share: float, detail: str) -> None:
        with self._lock:
            if sys.stderr.isatty():
                self._draw(label, share, detail)
            elif time.monotonic() - self._logged >= _LOG_EVERY_SECONDS:
                self._logged = time.monotonic()
                say(f"{label}: {detail}")

    def _draw(self, label: str, share: float, detail: str) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        line = Table.grid(padding=(0, 1))
        line.add_row(Text(label), ProgressBar(1, share, _BAR_WIDTH), Text(detail))
        if self._live:
            self._live.update(line)
        else:
            console = Console(stderr=True)
            self._live = Live(line, console=console, transient=True, redirect_stdout=False)
            self._live.start(refresh=True)
