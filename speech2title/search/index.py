"""The catalogue's stories in SQLite, for finding. It holds nothing that can't be made again."""

import json
import os
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from unicodedata import unidata_version

from speech2title.catalogue.view import ListedRecording, PlacedSegment
from speech2title.page.variants import folded, variant_groups
from speech2title.records import Story
from speech2title.search.other_speech import replace_other_speech
from speech2title.search.rows import replace_stories
from speech2title.storage import short_hash
from speech2title.version import __version__

INDEX_VERSION = 1
_WAIT_SECONDS = 60


@dataclass(frozen=True)
class IndexedRecording:
    """What the index is told of one recording."""

    recording: ListedRecording
    warnings: Sequence[str] = ()
    segments: Sequence[PlacedSegment] = ()


class Index:
    def __init__(self, file: Path) -> None:
        self._file = file

    @contextmanager
    def connect(self) -> Iterator[sqlite3.Connection]:
        """One transaction, for any thread."""
        connection = sqlite3.connect(self._file, timeout=_WAIT_SECONDS, isolation_level=None)
        with closing(connection) as database:
            database.row_factory = sqlite3.Row
            # A power cut may take the last changes, which the revisions then show to be missing.
            database.execute("PRAGMA synchronous = NORMAL")
            with database:
                yield database

    def is_usable(self) -> bool:
        """Whether the file is there, can be read, and was made as this release would make it."""
        try:
            with self.connect() as database:
                return _stamp(database) == _own_stamp()
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return False

    def clear(self) -> None:
        for suffix in ("-wal", "-shm", ""):
            Path(f"{self._file}{suffix}").unlink(missing_ok=True)
        schema = (files(__package__) / "schema.sql").read_text("utf-8")
        version, maker = _own_stamp()
        with self.connect() as database:
            database.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {schema} PRAGMA user_version = {version};"
                f"PRAGMA application_id = {maker}; COMMIT"
            )

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The index as it is now, whatever is changed meanwhile."""
        with self.connect() as database:
            database.execute("BEGIN")
            yield database

    def generation(self) -> str:
        with self.connect() as database:
            return str(database.execute("SELECT value FROM generation").fetchone()[0])

    def revisions(self, sources: Collection[str] | None = None) -> dict[str, str]:
        query = "SELECT source, revision FROM recordings"
        if sources is not None:
            query += f" WHERE source IN ({', '.join('?' * len(sources))})"
        with self.connect() as database:
            return dict(database.execute(query, [*(sources or ())]).fetchall())

    def paths(self) -> dict[str, Path]:
        with self.connect() as database:
            rows = database.execute("SELECT source, path FROM recordings")
            return {source: Path(os.fsdecode(path)) for source, path in rows}

    def source_now(self, source: str, digest: str | None) -> str:
        """A recording's name, which a run may have changed since a tab last saw it."""
        with self.connect() as database:
            if database.execute("SELECT 1 FROM recordings WHERE source = ?", [source]).fetchone():
                return source
            renamed = database.execute("SELECT source FROM recordings WHERE digest = ?", [digest])
            return str((renamed.fetchone() or [source])[0])

    def set_missing(self, sources: set[str]) -> None:
        with self.connect() as database:
            if sources == {source for [source] in database.execute("SELECT source FROM missing")}:
                return
            _begin_change(database)
            database.execute("DELETE FROM missing")
            database.executemany("INSERT INTO missing VALUES (?)", ([s] for s in sources))

    def waveform(self, digest: str, draw: Callable[[], bytes]) -> bytes:
        """Drawn once and kept, since it takes decoding the whole recording."""
        with self.connect() as database:
            query = "SELECT levels FROM waveforms WHERE digest = ?"
            if found := database.execute(query, [digest]).fetchone():
                return bytes(found[0])
            levels = draw()
            database.execute("REPLACE INTO waveforms VALUES (?, ?)", [digest, levels])
            return levels

    def update(self, listings: Sequence[IndexedRecording], gone: Sequence[str] = ()) -> None:
        with self.connect() as database:
            _begin_change(database)
            for source in gone:
                database.execute("DELETE FROM recordings WHERE source = ?", [source])
                replace_stories(database, source, ())
                replace_other_speech(database, source, ())
            for listing in listings:
                _store_recording(database, listing)
                replace_stories(database, listing.recording.source, listing.segments)
                replace_other_speech(database, listing.recording.source, listing.segments)


def is_damage(error: sqlite3.Error) -> bool:
    name = getattr(error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or "no such table" in str(error)


def _begin_change(database: sqlite3.Connection) -> None:
    database.execute("BEGIN IMMEDIATE")
    database.execute("UPDATE generation SET value = hex(randomblob(8))")


def _stamp(database: sqlite3.Connection) -> tuple[int, ...]:
    pragmas = ("user_version", "application_id")
    return tuple(database.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas)


@cache
def _own_stamp() -> tuple[int, int]:
    """Another release, OpenCC or Python may make other rows and tokens of the same stories."""
    maker = short_hash(__version__, [*Story.__annotations__], variant_groups(), unidata_version)
    return INDEX_VERSION, int(maker[:7], 16)


def _store_recording(database: sqlite3.Connection, listing: IndexedRecording) -> None:
    recording = listing.recording
    reasons = list(dict.fromkeys(filter(None, [recording.reason, *listing.warnings])))
    source = recording.source
    names = (source, folded(source), recording.revision, source.rpartition("/")[0])
    content = (os.fsencode(recording.path), recording.digest, recording.duration)
    database.execute(
        "REPLACE INTO recordings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*names, *content, recording.state, json.dumps(reasons)],
    )
