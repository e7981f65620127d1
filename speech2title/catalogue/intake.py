"""Take in a librarian's edits: a file saved from the page, or an edited copy of the CSV."""

import math
import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from speech2title.catalogue.corrections import (
    CORRECTIONS_VERSION,
    FIELDS,
    Correction,
    is_timed,
    read_corrections,
    write_corrections,
)
from speech2title.catalogue.ledger import Ledger
from speech2title.catalogue.results import ResultFiles
from speech2title.errors import InputError
from speech2title.exports import unguarded
from speech2title.observer import Observer
from speech2title.readers.columns import Columns
from speech2title.readers.corpus import Skipped, cell_text, describe_skipped
from speech2title.readers.folders import STATE_FOLDER
from speech2title.readers.tables import read_table
from speech2title.readers.tidy import join_text, tidy_label
from speech2title.records import Result, Story
from speech2title.storage import file_digest, short_hash

CHECK_COLUMN = "check"
_CELLS = ("source", "id", "start", "end", "made", "version", CHECK_COLUMN, *FIELDS)


def check_cell(story: Story) -> str:
    """Records what a row said when it was exported, so that only real edits count as such."""
    return "-".join(["c", *(_check(getattr(story, name) or "") for name in FIELDS)])


def _check(value: str) -> str:
    return short_hash(tidy_label(value))[:8]


class _Unplaced(Exception):
    """An edit can't be tied to a story."""


def take_in(
    file: Path, ledger: Ledger, results: ResultFiles, catalogue: Path, observer: Observer
) -> int:
    """Add the file's edits to the catalogue's corrections, and return how many stories changed."""
    load = lru_cache(maxsize=8)(results.load)
    found, skipped = [], []
    for record in read_table(file, Columns(needed=("source",))):
        try:
            if record.damage:
                raise _Unplaced(record.damage)
            cells = _cells(record.values)
            if _edited_fields(cells, None):
                found += _corrections(cells, ledger, load(cells["source"]))
        except _Unplaced as reason:
            skipped.append(Skipped(str(file), record.place, str(reason), damaged=True))
    for line in describe_skipped(skipped):
        observer.fail(line)
    with FileLock(catalogue / STATE_FOLDER / "corrections.lock"):
        return _merge(found, catalogue)


def _cells(values: Mapping[str, Any]) -> dict[str, str]:
    cells = {name: unguarded(cell_text(values.get(name))) for name in _CELLS}
    if cells["version"] not in ("", str(CORRECTIONS_VERSION)):
        raise _Unplaced("is from a newer release; upgrade speech2title")
    return cells | {name: tidy_label(cells[name]) for name in FIELDS}


def _edited_fields(cells: Mapping[str, str], story: Story | None) -> list[str]:
    """The page saves only edits; a CSV row is compared with its check, or else with `story`."""
    checks = cells[CHECK_COLUMN].split("-")[1:]
    if len(checks) != len(FIELDS):
        compare = story and not cells["made"]
        checks = [_check(getattr(story, name) or "") if compare else "" for name in FIELDS]
    pairs = zip(FIELDS, checks, strict=True)
    return [name for name, check in pairs if cells[name] and _check(cells[name]) != check]


def _corrections(
    cells: Mapping[str, str], ledger: Ledger, result: Result | None
) -> list[Correction]:
    entry = ledger.entries.get(cells["source"])
    if entry is None or result is None:
        raise _Unplaced("names a recording that is not in this catalogue; check its source")
    story = _story_as_edited(cells, result)
    blank = Correction(
        source=entry.source,
        digest=entry.fingerprint.digest,
        id=cells["id"] or story.id,
        start=story.start,
        end=story.end,
        date=story.date,
        text=story.text,
    )
    occasion = cells["made"] or cells[CHECK_COLUMN]
    edits: dict[str, Any] = {name: cells[name] for name in _edited_fields(cells, story)}
    return [
        replace(
            blank, **{name: value}, edits=[short_hash(name, value, occasion)] if occasion else []
        )
        for name, value in edits.items()
    ]


def _story_as_edited(cells: Mapping[str, str], result: Result) -> Story:
    """The story with the times and words that the librarian saw, even if it is split anew since."""
    if not is_timed(result.source) or not (cells["start"] and cells["end"]):
        for story in result.stories:
            if story.id == cells["id"]:
                return story
        raise _Unplaced("matches no story; keep the source, id, start and end columns")
    start, end = _seconds(cells["start"]), _seconds(cells["end"])
    overlaps = [min(story.end or 0, end) - max(story.start or 0, start) for story in result.stories]
    if max(overlaps, default=0) <= 0:
        raise _Unplaced("has times that match no story; keep the start and end columns unchanged")
    story = result.stories[overlaps.index(max(overlaps))]
    if abs(start - (story.start or 0)) + abs(end - (story.end or 0)) < 1:
        return story
    sentences = (sentence for other in result.stories for sentence in other.sentences)
    text = join_text(
        s.text for s in sentences if start <= ((s.start or 0) + (s.end or 0)) / 2 <= end
    )
    return replace(story, start=start, end=end, text=text or story.text)


def _seconds(cell: str) -> float:
    try:
        seconds = float(cell.replace(",", "."))  # Excel writes the region's decimal mark
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise _Unplaced("has a time that is not in seconds; keep start and end unchanged")
    return seconds


def _merge(found: list[Correction], catalogue: Path) -> int:
    kept = {_key(correction): correction for correction in read_corrections(catalogue)}
    changed = set()
    for new in found:
        old = kept.get(_key(new))
        if old:
            merged = replace(new, title=new.title or old.title, topic=new.topic or old.topic)
            unchanged = (merged.title, merged.topic) == (old.title, old.topic)
            if set(new.edits).intersection(old.edits) or (unchanged and not new.edits):
                continue
            new = replace(merged, edits=[*old.edits, *new.edits])
            del kept[_key(new)]  # the newest goes last
        kept[_key(new)] = new
        changed.add(_key(new))
    if changed:
        write_corrections(catalogue, kept.values())
    return len(changed)


def _key(correction: Correction) -> tuple[object, ...]:
    place = (correction.start, correction.end) if is_timed(correction.source) else correction.id
    return correction.source, correction.digest, place


def rescue_edits(
    csv: Path, ledger: Ledger, results: ResultFiles, catalogue: Path, observer: Observer
) -> None:
    """Someone edited catalogue.csv itself, which is about to be replaced: lose none of it."""
    copy = csv.with_name(f"catalogue.edited-{file_digest(csv)[:6]}.csv")
    shutil.copyfile(csv, copy)
    try:
        taken = take_in(copy, ledger, results, catalogue, observer)
    except InputError as error:
        observer.warn(str(error))
        taken = 0
    observer.warn(f"{csv} was edited: took in {taken:,} corrected rows, and kept it as {copy.name}")
