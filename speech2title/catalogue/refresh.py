"""The two tables and the static page, each made from every recording."""

import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TextIO

from filelock import FileLock

from speech2title.catalogue.catalogue import CSV_FILE, JSONL_FILE, Catalogue
from speech2title.catalogue.check_cell import table_columns
from speech2title.catalogue.corrections import corrections_of
from speech2title.catalogue.current import current_view, each_source
from speech2title.catalogue.intake import take_in
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.stamp import Stamp
from speech2title.catalogue.written_rows import Rows, WrittenRows
from speech2title.errors import InputError, NewerFormat
from speech2title.exports import BYTE_ORDER_MARK, csv_line
from speech2title.inputs.folders import CORRECTIONS_FILE
from speech2title.page.writer import PAGE_VERSION, PageWriter
from speech2title.storage import atomic_writer, file_digest, remove_unfinished, short_hash
from speech2title.version import __version__

_DATA_PREFIXES = ("titles-", "text-", ".")


def refresh(catalogue: Catalogue, taken_in: Collection[str] = ()) -> None:
    """Bring them up to date, unless they already are. People's changes can go on meanwhile.

    `taken_in` has the digests of files whose edits were just taken in.
    """
    with FileLock(catalogue.state / "tables.lock"):
        _Refresh(catalogue, taken_in).run()


class _Refresh:
    def __init__(self, catalogue: Catalogue, taken_in: Collection[str]) -> None:
        self._catalogue = catalogue
        self._folder = catalogue.folder
        self._taken_in = taken_in
        with catalogue.changing(with_log=False):
            self._stamp = Stamp(self._folder)
            self._columns = table_columns(catalogue.ledger)

    def run(self) -> None:
        was_edited = self._rescue_csv()
        # Taken first: if the log grows meanwhile, the next refresh sees that this one is behind.
        log = _digest(self._folder / CORRECTIONS_FILE)
        content = self._content(self._catalogue.ledger.entries.values(), log)
        tables = (self._folder / name for name in (CSV_FILE, JSONL_FILE))
        is_whole = all(map(Path.exists, (*tables, *PageWriter.fixed_files(self._folder))))
        if self._stamp.values.get("content") == content and is_whole and not was_edited:
            return
        self._keep_edited_files()
        written = self._write()
        page = {file.relative_to(self._folder).as_posix(): _digest(file) for file in self._page()}
        newest = {table: self._stamp.values[table][-1:] for table in ("csv", "jsonl")}
        self._stamp.values = {"content": self._content(written, log), "page": page, **newest}
        self._stamp.save()

    def _content(self, entries: Collection[Entry], log: str | None) -> str:
        facts = sorted((entry.source, *entry.facts) for entry in entries)
        folder = str(self._folder.resolve())
        return short_hash(__version__, PAGE_VERSION, folder, self._columns, facts, log)

    def _write(self) -> list[Entry]:
        page, written = PageWriter(self._folder), []
        known = WrittenRows(self._folder, self._columns)
        csv_file, jsonl_file = self._folder / CSV_FILE, self._folder / JSONL_FILE
        # The CSV goes last: on Windows it can't be replaced while Excel has it open.
        with atomic_writer(csv_file) as csv:
            with atomic_writer(jsonl_file) as jsonl, known.copying_from(csv_file, jsonl_file):
                csv.buffer.write((BYTE_ORDER_MARK + csv_line(self._columns)).encode())
                for entry, rows in self._rows(known):
                    page.add(rows.result, Path(entry.path), entry.fingerprint.digest, entry.offline)
                    known.write(entry, rows, csv.buffer, jsonl.buffer)
                    written.append(entry)
                self._note("jsonl", jsonl)
            page.finish()
            known.save()
            # Its pieces are named by their content, so no later run reuses a temporary name.
            remove_unfinished(PageWriter.fixed_files(self._folder)[1].parent)
            self._rescue_csv()  # in case it was saved while all that was written
            self._note("csv", csv)
        return written

    def _rows(self, known: WrittenRows) -> Iterator[tuple[Entry, Rows]]:
        log, ledger = self._catalogue.log, self._catalogue.ledger
        for source in each_source(self._catalogue):
            entry = ledger.entries.get(source)
            is_published = entry and entry.corrections == corrections_of(entry, log, ledger).mark
            if entry and is_published and (rows := known.find(entry)):
                yield entry, rows
            elif found := current_view(self._catalogue, source):
                yield found[0], Rows.of(*found, self._columns)

    def _note(self, table: str, file: TextIO) -> None:
        file.flush()
        self._stamp.add(table, file_digest(Path(file.name)))
        # Until the last stamp, the page may be the old one or the new.
        self._stamp.values.update(content=None, page={})
        self._stamp.save()

    def _rescue_csv(self) -> bool:
        """Someone edited catalogue.csv itself, which is about to be replaced: lose none of it."""
        csv, observer = self._folder / CSV_FILE, self._catalogue.observer
        digest = _digest(csv)
        if digest is None or self._stamp.knows("csv", digest):
            return False
        copy = _set_aside(csv, digest)
        if digest not in self._taken_in:
            try:
                taken = take_in(copy, self._catalogue)
            except NewerFormat:
                raise
            except InputError as error:
                self._catalogue.sync_log()  # a slip in the log is no fault of this file
                observer.warn(str(error))
                taken = 0
            observer.warn(
                f"{csv} was edited: took in {taken:,} corrected rows, and kept it as {copy.name}"
            )
        self._stamp.add("csv", digest)
        return True

    def _keep_edited_files(self) -> None:
        """The catalogue needs these names, so a person's version goes under another."""
        ours = {name: [digest] for name, digest in self._stamp.values.get("page", {}).items()}
        for name, digests in (ours | {JSONL_FILE: self._stamp.values.get("jsonl", ())}).items():
            file = self._folder / name
            if (digest := _digest(file)) and digest not in digests:
                copy = _set_aside(file, digest)
                self._catalogue.observer.warn(f"{file} was edited: kept it as {copy.name}")

    def _page(self) -> list[Path]:
        page, index = PageWriter.fixed_files(self._folder)
        assets = (file for file in index.parent.iterdir() if file.is_file())
        return [page, *(file for file in assets if not file.name.startswith(_DATA_PREFIXES))]


def _digest(file: Path) -> str | None:
    return file_digest(file) if file.exists() else None


def _set_aside(file: Path, digest: str) -> Path:
    copy = file.with_name(f"{file.stem}.edited-{digest[:6]}{file.suffix}")
    while _digest(copy) not in (None, digest):  # that copy was edited in its turn
        copy = copy.with_stem(f"{copy.stem}+")
    with atomic_writer(copy) as target, file.open("rb") as source:
        shutil.copyfileobj(source, target.buffer)
    return copy
