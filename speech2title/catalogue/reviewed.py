"""What people have checked in a catalogue, for `train` and `evaluate`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.corrections import corrections_of
from speech2title.catalogue.edits import Edit
from speech2title.catalogue.log import in_force, not_replaced
from speech2title.catalogue.view import View
from speech2title.errors import InputError, public_errors
from speech2title.inputs.corpus import Corpus, Row
from speech2title.inputs.folders import readable_name
from speech2title.observer import Observer
from speech2title.records import Story


def reviewed_corpus(folder: Path) -> Corpus:
    """Only people's titles and topics are given: the machine must not learn from itself."""
    corpus, source = Corpus(), readable_name(folder)
    with public_errors():
        catalogue = Catalogue(folder, Observer())
        catalogue.sync_log()
        shown: set[str] = set()
        for view in _views(catalogue, shown):
            stories = [
                story for story in view.result.stories if story.corrected or story.is_reviewed
            ]
            corpus.rows += [_row(story, source) for story in stories]
            corpus.marked_bulletins += _marked_bulletins(view)
    edits = in_force(catalogue.log.edits)
    others = [edit for edit in not_replaced(edits, edits) if edit.key not in shown]
    corpus.rows += _rows_without_recordings(others, source)
    if not corpus.rows:
        raise InputError(f"{folder}: has no corrected stories yet; take some in with `correct`")
    return corpus


def _views(catalogue: Catalogue, shown: set[str]) -> Iterator[View]:
    ledger = catalogue.ledger
    for source in sorted(ledger.entries):
        entry = ledger.entries[source]
        is_edited = corrections_of(entry, catalogue.log, ledger).edits
        if is_edited and (machine := catalogue.results.load(source)):
            draft = catalogue.draft(entry, machine)
            keys = {edit.key for edit in draft.placed}
            if not keys <= shown:  # copies of one file would count twice
                yield catalogue.view(draft, with_sentences=False)
            shown |= keys


def _row(story: Story, source: str) -> Row:
    return Row(
        source=source,
        place=story.id,
        id=story.id,
        text=story.text,
        title=story.title if story.is_reviewed else None,
        topic=story.topic if "topic" in (story.corrected or ()) else None,
        date=story.date,
    )


def _marked_bulletins(view: View) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Each run of neighbouring stories whose boundaries a person has set."""
    runs = groupby(view.result.stories, lambda story: "boundaries" in (story.corrected or ()))
    for is_marked, run in runs:
        if is_marked:
            yield tuple(tuple(sentence.text for sentence in story.sentences) for story in run)


def _rows_without_recordings(edits: list[Edit], source: str) -> list[Row]:
    """The log holds each story's text, so a correction outlasts its recording."""
    values: dict[tuple[str, str], dict[str, str | None]] = {}
    for edit in edits:
        if edit.field in ("title", "topic") and edit.text and not edit.conflict:
            place = edit.id or f"{edit.source} at {edit.place_name}"
            values.setdefault((place, edit.text), {})[edit.field] = edit.value or None
    return [
        Row(
            source=source,
            place=at,
            id=at,
            text=text,
            title=own.get("title"),
            topic=own.get("topic"),
        )
        for (at, text), own in values.items()
        if any(own.values())
    ]
