"""One story's rows in the index: putting them in, reading them back and taking them out."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from speech2title.catalogue.view import PlacedSegment
from speech2title.inputs.tidy import join_text
from speech2title.page.variants import folded
from speech2title.records import Sentence, Story
from speech2title.search.doubt import doubt, is_unreviewed
from speech2title.search.tokens import list_tokens, tokens
from speech2title.storage import short_hash

_NAME_LISTS = {"person": "people", "place": "places", "organisation": "organisations"}


class PlacedStory(NamedTuple):
    story: Story
    place: str


def replace_stories(
    database: sqlite3.Connection, source: str, segments: Sequence[PlacedSegment]
) -> None:
    """Touches only the stories that differ, since a table may have many thousands."""
    query = "SELECT number, content_hash, key FROM stories WHERE source = ?"
    stored = {(number, digest): key for number, digest, key in database.execute(query, [source])}
    new = []
    for number, (story, place) in enumerate((s.story, s.place) for s in segments if s.story):
        record = _packed(story)
        digest = short_hash(record, place)
        if stored.pop((number, digest), None) is None:
            row = {"source": source, "number": number, "content_hash": digest} | _row(story)
            new.append((row, place, record))
    for key in stored.values():
        _delete(database, key)
    for row, place, record in new:
        key = _insert(database, "stories", row)
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        _insert(database, "records", {"key": key, "place": place, "record": text})
        _insert(database, "words", {"rowid": key} | _words(record))
        labels = ((key, field, label) for field, own in _labels(record).items() for label in own)
        database.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", labels)


def read_story(database: sqlite3.Connection, key: int) -> PlacedStory:
    query = "SELECT place, record FROM records WHERE key = ?"
    place, packed = database.execute(query, [key]).fetchone()
    record = json.loads(packed)
    sentences = [vars(Sentence(*sentence)) for sentence in record["sentences"]]
    whole = record | {"text": _text(record), "sentences": sentences}
    return PlacedStory(Story.from_dict(whole), place)


def _labels(record: Mapping[str, Any]) -> dict[str, Sequence[str]]:
    return {field: record[name] for field, name in _NAME_LISTS.items()} | {
        "subject": [subject["name"] for subject in record["subjects"]],
        "metadata": [*record["metadata"]],
    }


def _packed(story: Story) -> dict[str, Any]:
    """The record, without its text where the sentences give it."""
    record = story.to_dict()
    record["sentences"] = [[*sentence.values()] for sentence in record["sentences"]]
    if story.text == join_text(sentence.text for sentence in story.sentences):
        del record["text"]
    return record


def _text(record: Mapping[str, Any]) -> str:
    return str(record.get("text") or join_text(sentence[2] for sentence in record["sentences"]))


def _row(story: Story) -> dict[str, Any]:
    alike = ("date", "title", "topic", "status", "confidence")
    return {name: getattr(story, name) for name in alike} | {
        "seconds": (story.end or 0) - (story.start or 0),
        "folded_topic": story.topic and folded(story.topic),
        "unreviewed": is_unreviewed(story),
        "doubt": doubt(story),
    }


def _words(record: Mapping[str, Any]) -> dict[str, str]:
    lists = _labels(record) | {
        "subject": [word for subject in record["subjects"] for word in subject.values()],
        "metadata": [f"{name}={cell}" for name, cell in record["metadata"].items()],
    }
    texts = {"title": record["title"], "text": _text(record), "summary": record["summary"]}
    return {name: tokens(text or "") for name, text in texts.items()} | {
        name: list_tokens(items) for name, items in lists.items()
    }


def _insert(database: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> int | None:
    statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return database.execute(statement, [*row.values()]).lastrowid


def _delete(database: sqlite3.Connection, key: int) -> None:
    [packed] = database.execute("SELECT record FROM records WHERE key = ?", [key]).fetchone()
    record = json.loads(packed)
    # FTS5 keeps no copy of the tokens, so it must be told which to forget.
    _insert(database, "words", {"words": "delete", "rowid": key} | _words(record))
    for field in _labels(record):
        database.execute("DELETE FROM labels WHERE field = ? AND key = ?", [field, key])
    database.execute("DELETE FROM records WHERE key = ?", [key])
    database.execute("DELETE FROM stories WHERE key = ?", [key])
