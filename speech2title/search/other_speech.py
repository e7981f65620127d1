"""Finding the speech that is no story, such as adverts and forecasts."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

from speech2title.records import Segment
from speech2title.search.conditions import Condition, Search
from speech2title.search.query import Term
from speech2title.search.tokens import tokens


class _OtherSearch(Search):
    """Such speech has only its text, and is little enough to be read through."""

    def has_words(self, term: Term) -> Condition:
        spellings = self.aliases.of(term.text) if term.field in ("", "text") else ()
        sql = " OR ".join("instr(tokens, ?)" for _ in spellings)
        return Condition(sql or "0", [*map(tokens, spellings)])


def replace_other_speech(
    database: sqlite3.Connection, source: str, segments: Sequence[Segment]
) -> None:
    """It takes the date of its recording's first story."""
    date = next((segment.story.date for segment in segments if segment.story), None)
    database.execute("DELETE FROM other_speech WHERE source = ?", [source])
    database.executemany(
        "INSERT INTO other_speech VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (source, number, date, s.kind, s.start, s.end, s.text, tokens(s.text))
            for number, s in enumerate(segments)
            if not s.story
        ),
    )


def find_other_speech(database: sqlite3.Connection, search: Search) -> Iterator[dict[str, Any]]:
    condition = _OtherSearch(**vars(search)).condition()
    # With a story's other columns left blank, the same conditions apply.
    blanks = "NULL AS folded_topic, '' AS status, 0 AS unreviewed, 0 AS doubt"
    query = (
        f"SELECT kind, source, start, end, text FROM (SELECT *, {blanks} FROM other_speech) "
        f"WHERE {condition.sql} ORDER BY date NULLS LAST, source, number"
    )
    return map(dict, database.execute(query, condition.values))
