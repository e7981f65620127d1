"""Bring a catalogue of version 1 up to date. Its corrections and transcripts stay as they are."""

import hashlib
import json
from dataclasses import replace
from typing import Any

from speech2title.catalogue.ledger import OUT_OF_DATE, Ledger
from speech2title.catalogue.log import Log
from speech2title.catalogue.results import ResultFiles, output_digest, read_result
from speech2title.catalogue.stamp import Stamp
from speech2title.exports import WRITERS, json_line
from speech2title.exports.text import as_srt
from speech2title.records import Result, Story

_STORY_FIELDS = (
    *("source", "id", "start", "end", "date", "title", "method", "confidence", "topic"),
    *("keywords", "text", "sentences", "warnings", "alternatives", "titles", "folder", "corrected"),
)
_SENTENCE_FIELDS = ("start", "end", "text")


def upgrade(ledger: Ledger, results: ResultFiles, log: Log, stamp: Stamp) -> None:
    """Version 1 didn't note what it wrote, so that is worked out again from what it kept."""
    typed = {edit.value for edit in log.edits if isinstance(edit.value, str)}
    writers = (WRITERS | {".json": _as_json, ".srt": _as_srt}).values()
    for kept in results.every():
        written = _as_written(kept, results, typed)
        ledger.written[kept.source] = [output_digest(write(written)) for write in writers]
    table = hashlib.sha256()
    for source in sorted(ledger.entries, key=lambda source: source.split("/")):
        kept = results.load(source) or Result(source=source)
        for story in _as_written(kept, results, typed).stories:
            table.update(json_line(_record(story)).encode(errors="replace"))
        silence = None if kept.stories else next(iter(kept.warnings), None)
        entry = ledger.entries[source]
        ledger.entries[source] = replace(entry, corrections=OUT_OF_DATE, silence=silence)
    stamp.add("jsonl", table.hexdigest()[:32])
    stamp.save()
    ledger.rewrite()


def _as_srt(result: Result) -> str:
    return as_srt(result, cut=lambda sentence, _: [sentence])


def _as_json(result: Result) -> str:
    record = {
        "version": 1,
        "source": result.source,
        "duration": result.duration,
        "stories": list(map(_record, result.stories)),
        "other_speech": [_only(_SENTENCE_FIELDS, vars(s)) for s in result.other_speech],
        "warnings": result.warnings,
    }
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def _record(story: Story) -> dict[str, Any]:
    """Without the fields that have been added since."""
    sentences = [_only(_SENTENCE_FIELDS, vars(sentence)) for sentence in story.sentences]
    return _only(_STORY_FIELDS, story.to_dict() | {"sentences": sentences})


def _only(names: tuple[str, ...], record: dict[str, Any]) -> dict[str, Any]:
    return {name: record[name] for name in names if name in record}


def _as_written(kept: Result, results: ResultFiles, typed: set[str]) -> Result:
    """The kept result, with what corrections did to it and no other change to its JSON file."""
    shown = read_result(results.outputs(kept.source)[0])
    if not shown or len(shown.stories) != len(kept.stories):
        return kept
    pairs = zip(kept.stories, shown.stories, strict=True)
    missed = [warning for warning in shown.warnings if warning.startswith("no story now fits")]
    return replace(
        kept,
        stories=tuple(_with_corrections(own, other, typed) for own, other in pairs),
        warnings=(*kept.warnings, *missed),
    )


def _with_corrections(kept: Story, shown: Story, typed: set[str]) -> Story:
    names = shown.corrected or ()
    if "title" in names and shown.title in typed:
        kept = replace(kept, title=shown.title, method="corrected", confidence=None)
    if "topic" in names and shown.topic in typed:
        kept = replace(kept, topic=shown.topic)
    covered = [warning for warning in shown.warnings if warning.startswith("also covers")]
    return replace(kept, corrected=shown.corrected, warnings=(*kept.warnings, *covered))
