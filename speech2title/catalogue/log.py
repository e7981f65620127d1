"""The corrections log: the one file of a catalogue that can't be made again. It only grows."""

import codecs
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from speech2title.catalogue.edits import CORRECTIONS_VERSION, FOLLOW, UNDO, Edit, parse_line
from speech2title.catalogue.line_file import LineFile
from speech2title.errors import InputError, NewerFormat, unreadable
from speech2title.inputs.folders import STATE_FOLDER

_OUR_OPENING = f'{{"version": {CORRECTIONS_VERSION}, "change": '.encode()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Log:
    def __init__(self, path: Path) -> None:
        self._file = LineFile(path)
        self._clear()

    def sync(self) -> list[Edit] | None:
        """Read what was added, and return it; None if earlier lines may have changed."""
        try:
            new = self._file.read()
        except OSError as error:
            raise unreadable(self._file.path, error) from error
        if new is None:
            return []
        is_rewritten = new.from_start and bool(self.edits)
        if new.from_start:
            self._clear()
        known = len(self.edits)
        # An editor may leave a whole last line without its line end.
        last = [new.rest] if new.rest.strip() and not _is_torn(new.rest) else []
        try:
            for line in new.lines + last:
                self._take(line)
        except InputError:
            self._file.forget()
            raise
        self._torn = b"" if last else new.rest
        self._has_open_line = bool(last)
        return None if is_rewritten else self.edits[known:]

    def append(self, edits: Sequence[Edit]) -> None:
        """On disk when it returns. The caller holds the catalogue's lock, and syncs around it."""
        if self._torn:
            self._set_torn_line_aside()
        self._file.append("".join(edit.to_line() for edit in edits), durably=True)

    def has(self, change: str) -> bool:
        return change in self.by_change or change in self._taken

    def _clear(self) -> None:
        self.edits: list[Edit] = []
        self.by_change: dict[str, list[Edit]] = {}
        self.by_source: dict[str, list[int]] = defaultdict(list)
        self.by_digest: dict[str, list[int]] = defaultdict(list)
        self.followed: dict[str, dict[str, bool]] = defaultdict(dict)
        """For a digest, the earlier ones whose edits it takes, and whether it takes them whole."""
        self.once_held: dict[str, set[str]] = defaultdict(set)
        """For a name, the replaced contents that it had, whose edits bear an earlier name."""
        self._taken: set[str] = set()
        self._lines = 0
        self._torn = b""
        self._has_open_line = False

    def _take(self, line: bytes) -> None:
        if self._has_open_line:  # read already, before it got its line end
            self._has_open_line = False
            return
        self._lines += 1
        place = f"{self._file.path}: line {self._lines}"
        try:
            text = line.removeprefix(codecs.BOM_UTF8).decode().strip()
            edits = parse_line(text, place) if text else []
        except NewerFormat:
            raise
        except UnicodeDecodeError as error:
            raise InputError(f"{place} is not UTF-8; save the file again as UTF-8") from error
        except ValueError as error:
            raise InputError(f"{place} is damaged ({error}); repair or delete that line") from error
        for edit in edits:
            self._index(edit)

    def _index(self, edit: Edit) -> None:
        if edit.action == FOLLOW and edit.value == edit.digest:
            self.once_held[edit.source].add(edit.digest)
        elif edit.action == FOLLOW:
            self.followed[edit.digest][edit.value] = edit.whole
        else:
            self.by_source[edit.source].append(len(self.edits))
            self.by_digest[edit.digest].append(len(self.edits))
            self.by_change.setdefault(edit.change, []).append(edit)
            self._taken.update(edit.taken)
        self.edits.append(edit)

    def _set_torn_line_aside(self) -> None:
        """It was never reported as saved, but what it holds is kept all the same."""
        path = self._file.path
        with (path.parent / STATE_FOLDER / "unfinished-lines.txt").open("ab") as file:
            file.write(self._torn + b"\n")
        os.truncate(path, path.stat().st_size - len(self._torn))
        self._torn = b""


def _is_torn(rest: bytes) -> bool:
    """Whether a last line is ours, cut short by a crash, rather than a person's slip."""
    rest = rest.rstrip(b"\0")  # a power cut can leave zeros where the data was to go
    if not _OUR_OPENING.startswith(rest[: len(_OUR_OPENING)]):
        return False
    text = rest.decode(errors="ignore")
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return not text.endswith("}") or error.pos == len(text) or "Unterminated" in error.msg
    return False


def undone_changes(edits: Sequence[Edit]) -> set[str]:
    """An undo that is itself undone counts for nothing."""
    undone: set[str] = set()
    for edit in reversed(edits):
        if edit.action == UNDO and edit.change not in undone:
            undone.add(edit.value)
    return undone


def in_force(edits: Sequence[Edit]) -> list[Edit]:
    undone = undone_changes(edits)
    return [edit for edit in edits if edit.action != UNDO and edit.change not in undone]


def not_replaced(edits: Iterable[Edit], among: Iterable[Edit]) -> list[Edit]:
    replaced = {key for edit in among for key in edit.replaces}
    return [edit for edit in edits if edit.key not in replaced]
