"""The output folder: each recording's files, the two catalogue tables and the page."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from speech2title.catalogue.corrections import Corrections, read_corrections
from speech2title.catalogue.intake import CHECK_COLUMN, check_cell, rescue_edits
from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.catalogue.results import ResultFiles
from speech2title.errors import OutputError
from speech2title.exports import BYTE_ORDER_MARK, CSV_COLUMNS, csv_cells, csv_line, json_line
from speech2title.observer import Observer
from speech2title.page.writer import PageWriter
from speech2title.readers.folders import STATE_FOLDER, is_catalogue
from speech2title.records import Result
from speech2title.storage import atomic_writer, file_digest, short_hash, write_atomically
from speech2title.version import __version__

_COLUMNS = (*CSV_COLUMNS[:4], "folder", *CSV_COLUMNS[4:], "corrected")


class CatalogueBusy(OutputError):
    """Another run holds the catalogue."""


class Catalogue:
    """Anything that changes the folder must be done inside `locked`."""

    def __init__(self, folder: Path, observer: Observer) -> None:
        if folder.exists() and not folder.is_dir():
            raise OutputError(f"{folder}: is a file; give --out a folder")
        page, page_data = PageWriter.fixed_files(folder)
        if page.exists() and not page_data.exists() and not is_catalogue(folder):
            raise OutputError(f"{page}: is not ours and would be replaced; give --out a new folder")
        self.folder = folder
        self.results = ResultFiles(folder)
        self._observer = observer
        self._state = folder / STATE_FOLDER
        self._csv = folder / "catalogue.csv"
        self._jsonl = folder / "catalogue.jsonl"
        self._stamp_file = self._state / "stamp.json"
        self._load()

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._state.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._state / "run.lock").acquire(timeout=0)
        except Timeout as error:
            raise CatalogueBusy(
                f"{self.folder}: another run is using this folder; wait, or use another --out"
            ) from error
        with lock:
            self._load()
            yield

    def add(self, result: Result, entry: Entry) -> Result:
        """Store a file's result, and return it as published: with its corrections."""
        self.ledger.remove(entry.source)
        self.results.keep(result)
        return self._publish(result, entry)

    def has_tables(self) -> bool:
        return self._jsonl.exists()

    def refresh(self) -> None:
        """Bring the tables and the page up to date, unless they already are."""
        stamp = self._read_stamp()
        was_edited = self._rescue_csv(stamp)
        self._corrections = Corrections(read_corrections(self.folder), self.ledger)
        outputs = (self._csv, self._jsonl, *PageWriter.fixed_files(self.folder))
        is_current = stamp.get("content") == self._content() and all(map(Path.exists, outputs))
        if is_current and not was_edited:
            return
        self._write_outputs(stamp)
        stamp = {"content": self._content(), "csv": [file_digest(self._csv)]}
        write_atomically(self._stamp_file, json.dumps(stamp))

    def _load(self) -> None:
        self.ledger = Ledger(self._state / "ledger.jsonl")
        self._corrections = Corrections(read_corrections(self.folder), self.ledger)

    def _publish(self, result: Result, entry: Entry) -> Result:
        corrected = self._corrections.apply(result, entry)
        self.results.publish(corrected)
        self.ledger.add(replace(entry, corrections=self._corrections.mark(entry)))
        return corrected

    def _write_outputs(self, stamp: dict[str, Any]) -> None:
        page = PageWriter(self.folder)
        # The CSV goes last: on Windows it can't be replaced while Excel has it open.
        with atomic_writer(self._csv) as csv:
            with atomic_writer(self._jsonl) as jsonl:
                csv.write(BYTE_ORDER_MARK + csv_line([*_COLUMNS, CHECK_COLUMN]))
                for entry, result in self._current_results():
                    page.add(result, Path(entry.path))
                    for story in result.stories:
                        jsonl.write(json_line(story.to_dict()))
                        csv.write(csv_line([*csv_cells(story, _COLUMNS), check_cell(story)]))
            page.finish()
            self._rescue_csv(stamp)  # in case it was saved while all that was written
            # Whichever of the two a crash leaves in place, it isn't taken for a person's edit.
            csv.flush()
            ours = [*stamp.get("csv", ())[-8:], file_digest(Path(csv.name))]
            write_atomically(self._stamp_file, json.dumps({"csv": ours}))

    def _current_results(self) -> Iterator[tuple[Entry, Result]]:
        sources = sorted(self.ledger.entries, key=lambda source: source.split("/"))
        for number, source in enumerate(sources):
            self._observer.stage("Writing the catalogue", number / len(sources))
            entry, result = self.ledger.entries[source], self.results.load(source)
            if result is None:
                self.ledger.remove(source)
                self._observer.warn(f"{source}: its stored result is damaged; run again to redo it")
            elif entry.corrections != self._corrections.mark(entry):
                yield entry, self._publish(result, entry)
            else:
                yield entry, self._corrections.apply(result, entry)

    def _content(self) -> str:
        entries = sorted(
            (e.source, e.path, e.fingerprint.digest, e.signature, self._corrections.mark(e))
            for e in self.ledger.entries.values()
        )
        return short_hash(__version__, str(self.folder.resolve()), entries)

    def _read_stamp(self) -> dict[str, Any]:
        with suppress(OSError, ValueError):
            return dict(json.loads(self._stamp_file.read_bytes()))
        return {}

    def _rescue_csv(self, stamp: dict[str, Any]) -> bool:
        """Take in a person's edits to catalogue.csv itself, if it isn't one that `stamp` knows."""
        if not self._csv.exists() or (digest := file_digest(self._csv)) in stamp.get("csv", ()):
            return False
        rescue_edits(self._csv, self.ledger, self.results, self.folder, self._observer)
        stamp["csv"] = [*stamp.get("csv", ()), digest]
        return True
