"""Each recording's files in a catalogue."""

import json
from pathlib import Path

from speech2title.exports import WRITERS, json_line
from speech2title.readers.folders import STATE_FOLDER, system_name
from speech2title.records import Result
from speech2title.storage import short_hash, write_atomically


class ResultFiles:
    """The program's own result is kept apart, so a correction can be laid over it or withdrawn."""

    def __init__(self, catalogue: Path) -> None:
        self._catalogue = catalogue

    def keep(self, result: Result) -> None:
        write_atomically(self._kept(result.source), json_line(result.to_dict()))

    def load(self, source: str) -> Result | None:
        """None if it is missing or damaged."""
        try:
            return Result.from_dict(json.loads(self._kept(source).read_bytes()))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def publish(self, result: Result) -> None:
        for file, writer in zip(self._published(result.source), WRITERS.values(), strict=True):
            write_atomically(file, writer(result))

    def are_complete(self, source: str) -> bool:
        return all(file.exists() for file in (self._kept(source), *self._published(source)))

    def delete(self, source: str) -> None:
        for file in (self._kept(source), *self._published(source)):
            file.unlink(missing_ok=True)

    def _kept(self, source: str) -> Path:
        name = short_hash(source)
        return self._catalogue / STATE_FOLDER / "results" / name[:2] / f"{name}.json"

    def _published(self, source: str) -> list[Path]:
        # The recording's own suffix stays, so news.wav and news.mp3 never meet.
        return [self._catalogue / system_name(source + suffix) for suffix in WRITERS]
