"""The stories that a search finds, in order."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from speech2title.search.conditions import Search
from speech2title.search.rows import PlacedStory, read_story

Column = Literal["source", "title", "topic", "date", "status", "confidence", "doubt"]


class Sorting(NamedTuple):
    column: Column = "source"
    descending: bool = False

    def sql(self) -> str:
        direction = "DESC" if self.descending else "ASC"
        if self.column == "source":
            return f"source {direction}, number {direction}"
        column = "folded_topic" if self.column == "topic" else self.column
        return f"{column} {direction} NULLS LAST, source, number"


BY_DATE = Sorting("date")


def count_stories(database: sqlite3.Connection, search: Search) -> int:
    where, values = search.condition()
    return int(
        database.execute(f"SELECT count(*) FROM stories WHERE {where}", values).fetchone()[0]
    )


def find_all(database: sqlite3.Connection, search: Search, order: Sorting) -> Iterator[PlacedStory]:
    where, values = search.condition()
    found = database.execute(
        f"SELECT key FROM stories WHERE {where} ORDER BY {order.sql()}", values
    )
    return (read_story(database, key) for [key] in found.fetchall())


def find_page(
    database: sqlite3.Connection, search: Search, order: Sorting, first: int, rows: int
) -> tuple[int, list[PlacedStory]]:
    """How many stories match, and `rows` of them. A connection can be asked this once."""
    where, values = search.condition()
    counted = f"stories WHERE {where}"
    if search.words():
        # Kept, so that counting and sorting don't each search the words again.
        database.execute("CREATE TEMP TABLE found (key INTEGER PRIMARY KEY)")
        database.execute(f"INSERT INTO found SELECT key FROM {counted}", values)
        counted, where, values = "found", "key IN found", ()
    [total] = database.execute(f"SELECT count(*) FROM {counted}", values).fetchone()
    query = f"SELECT key FROM stories WHERE {where} ORDER BY {order.sql()} LIMIT ? OFFSET ?"
    keys = database.execute(query, [*values, rows, first]).fetchall()
    return total, [read_story(database, key) for [key] in keys]


def find_recording(database: sqlite3.Connection, source: str) -> tuple[Path, str, float]:
    """Where it was last seen, its digest, and its duration."""
    query = "SELECT path, digest, duration FROM recordings WHERE source = ?"
    path, digest, duration = database.execute(query, [source]).fetchone()
    return Path(os.fsdecode(path)), digest, duration or 0


def find_sources(database: sqlite3.Connection, search: Search) -> list[str]:
    where, values = search.condition()
    query = f"SELECT DISTINCT source FROM stories WHERE {where} ORDER BY source"
    return [source for [source] in database.execute(query, values)]
