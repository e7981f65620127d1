"""Each recording's files in a catalogue."""

import json
from collections.abc import Iterator
from pathlib import Path

from asr import Choice
from speech2title.catalogue.ledger import Ledger
from speech2title.errors import NewerFormat
from speech2title.exports import WRITERS, json_line
from speech2title.inputs.folders import STATE_FOLDER, system_name
from speech2title.observer import Observer
from speech2title.records import Result
from speech2title.storage import file_digest, short_hash, text_digest, write_atomically

_DIGEST_CHARACTERS = 12


class ResultFiles:
    """The program's own result is kept apart, so a correction can be laid over it or withdrawn.

    An output file is replaced or deleted only while it is as we wrote it.
    """

    def __init__(self, catalogue: Path, ledger: Ledger, observer: Observer) -> None:
        self._catalogue = catalogue
        self._folder = catalogue / STATE_FOLDER / "results"
        self._ledger = ledger
        self._observer = observer

    def keep(self, result: Result) -> None:
        write_atomically(self._kept(result.source), json_line(result.to_dict()))

    def load(self, source: str) -> Result | None:
        """None if it is missing or damaged."""
        return read_result(self._kept(source))

    def every(self) -> Iterator[Result]:
        return filter(None, map(read_result, self._folder.glob("*/*.json")))

    def publish(self, result: Result) -> None:
        known, waiting = self._ledger.written.get(result.source, ()), {}
        ours: list[str] = []
        for file, writer in zip(self.outputs(result.source), WRITERS.values(), strict=True):
            text = writer(result)
            old, new = _digest_at(file), output_digest(text)
            if old not in (None, new, *known):
                self._warn_of(file)
                continue
            ours += [old, new] if old and old != new else [new]
            if old != new:
                waiting[file] = text
        self._ledger.set_written(result.source, ours)
        for file, text in waiting.items():
            write_atomically(file, text)

    def are_complete(self, source: str) -> bool:
        return all(file.exists() for file in (self._kept(source), *self.outputs(source)))

    def delete(self, source: str) -> None:
        for file in self.outputs(source):
            if _digest_at(file) in self._ledger.written.get(source, ()):
                file.unlink()
        self._kept(source).unlink(missing_ok=True)

    def outputs(self, source: str) -> list[Path]:
        # The recording's own suffix stays, so news.wav and news.mp3 never meet.
        return [self._catalogue / system_name(source + suffix) for suffix in WRITERS]

    def _kept(self, source: str) -> Path:
        return _kept_file(self._catalogue, source)

    def _warn_of(self, file: Path) -> None:
        try:
            read_result(file)
            cause = "is not as we wrote it"
        except NewerFormat:
            cause = "is from a newer release"
        self._observer.warn(f"{file}: {cause}, so it is left alone; move it away to get a new one")


def heard_sound(catalogue: Path, source: str) -> Choice:
    """The track and channel that a recording's text is from."""
    result = read_result(_kept_file(catalogue, source))
    return Choice(result.track, result.channel) if result else Choice()


def _kept_file(catalogue: Path, source: str) -> Path:
    name = short_hash(source)
    return catalogue / STATE_FOLDER / "results" / name[:2] / f"{name}.json"


def read_result(file: Path) -> Result | None:
    try:
        return Result.from_dict(json.loads(file.read_bytes()))
    except NewerFormat:
        raise
    except (FileNotFoundError, IsADirectoryError, ValueError, KeyError, TypeError, AttributeError):
        return None


def output_digest(text: str) -> str:
    return text_digest(text)[:_DIGEST_CHARACTERS]


def _digest_at(file: Path) -> str | None:
    """None if the name is free."""
    try:
        return file_digest(file)[:_DIGEST_CHARACTERS]
    except FileNotFoundError:
        return "a link" if file.is_symlink() else None
    except IsADirectoryError:
        return "a folder"
