"""The desk's lists of stories and recordings, and what its filters offer."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from speech2title.page.variants import one_spelling_each
from speech2title.search.conditions import Search
from speech2title.search.doubt import is_unreviewed
from speech2title.search.finding import Sorting, find_page
from speech2title.search.other_speech import find_other_speech
from speech2title.search.rows import PlacedStory
from speech2title.search.snippets import snippet

PAGE_ROWS = 100
_STORY_FIELDS = "source id start end date title topic status confidence warnings".split()
_RECORDING_ORDER = "state = 'ok', reasons = '[]', state, source"


def stories(
    database: sqlite3.Connection, search: Search, order: Sorting, page: int, rows: int
) -> dict[str, Any]:
    total, found = find_page(database, search, order, (page - 1) * rows, rows)
    words = search.words()
    listed = [story_row(placed, words) for placed in found]
    return {"total": total, "rows": rows, "words": words, "stories": listed}


def story_row(placed: PlacedStory, words: Sequence[str] = ()) -> dict[str, Any]:
    story, place = placed
    around = snippet(story, words) if words else None
    return {name: getattr(story, name) for name in _STORY_FIELDS} | {
        "place": place,
        "unreviewed": is_unreviewed(story),
        "snippet": around and asdict(around),
    }


def other_speech(database: sqlite3.Connection, search: Search) -> dict[str, Any]:
    found = list(islice(find_other_speech(database, search), PAGE_ROWS + 1))
    return {"segments": found[:PAGE_ROWS], "has_more": len(found) > PAGE_ROWS}


def recordings(
    database: sqlite3.Connection, state: str, page: int, size: int = PAGE_ROWS
) -> dict[str, Any]:
    """A page of the recordings, with those that have a problem first."""
    where = "recordings_now WHERE ?1 IN ('', state)"
    [total] = database.execute(f"SELECT count(*) FROM {where}", [state]).fetchone()
    rows = database.execute(
        f"""SELECT source, duration, state, reasons, is_missing,
                (SELECT count(*) FROM stories WHERE source = chosen.source) AS stories,
                (SELECT count(*) FROM stories WHERE source = chosen.source AND +unreviewed)
                    AS unreviewed
            FROM (SELECT * FROM {where} ORDER BY {_RECORDING_ORDER} LIMIT ?2 OFFSET ?3)
                AS chosen
            ORDER BY {_RECORDING_ORDER}""",
        [state, size, (page - 1) * size],
    )
    listed = [dict(row) | {"reasons": json.loads(row["reasons"])} for row in rows]
    return {"total": total, "rows": size, "recordings": listed}


def summary(database: sqlite3.Connection) -> dict[str, Any]:
    """What the filters offer, and how much work is left."""

    def count(rows: str) -> int:
        return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

    topics = "SELECT topic, count(*) FROM stories WHERE topic != '' GROUP BY folded_topic, topic"
    folders = database.execute("SELECT DISTINCT folder || '/.x' FROM recordings WHERE folder != ''")
    return {
        "stories": count("stories"),
        "unreviewed": count("stories WHERE unreviewed = 1"),
        "problems": count("recordings_now WHERE state != 'ok'"),
        "topics": one_spelling_each(dict(database.execute(topics).fetchall())),
        "folders": sorted({str(f) for [file] in folders for f in PurePosixPath(file).parents[:-1]}),
    }
