"""How many of a search's stories, and how much air time, each month, topic or name has."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from speech2title.page.variants import folded
from speech2title.search.conditions import Search
from speech2title.search.query import NAME_FIELDS

CountBy = Literal["month", "topic", "subject", "person", "place", "organisation"]
_OWN_VALUES = {
    "month": "CASE WHEN length(date) >= 7 THEN substr(date, 1, 7) END",
    "topic": "nullif(topic, '')",
}


class Count(NamedTuple):
    value: str | None
    """None for the stories that have no month, or no topic."""
    stories: int
    seconds: float

    def record(self, by: CountBy) -> dict[str, object]:
        return {by: self.value, "stories": self.stories, "seconds": self.seconds}


def count_by(database: sqlite3.Connection, search: Search, by: CountBy) -> list[Count]:
    """Months in order, and anything else with the most stories first."""
    where, values = search.condition()
    if by in _OWN_VALUES:
        query = f"SELECT {_OWN_VALUES[by]}, count(*), total(seconds) FROM stories WHERE {where}"
        counts = _merged(database.execute(f"{query} GROUP BY 1", values))
    else:
        query = f"""SELECT key, seconds, label FROM labels JOIN stories USING (key)
            WHERE field = ? AND key IN (SELECT key FROM stories WHERE {where}) ORDER BY key"""
        shown = cache(lambda name: search.aliases.of(name)[0] if by in NAME_FIELDS else name)
        counts = _merged(_once_a_story(database.execute(query, [by, *values]), shown))
    return sorted(counts, key=lambda c: (not c.value, by != "month" and -c.stories, c.value))


def _once_a_story(
    rows: Iterable[tuple[int, float, str]], shown: Callable[[str], str]
) -> Iterable[Count]:
    """A story that has two names of one thing counts once for it."""
    for (_, seconds), own in groupby(rows, lambda row: (row[0], row[1])):
        names = {folded(shown(label)): shown(label) for _, _, label in own}
        yield from (Count(name, 1, seconds) for name in names.values())


def _merged(counts: Iterable[tuple[str | None, int, float]]) -> list[Count]:
    """Values that differ only in script are one, under the spelling that is used most."""
    spellings = defaultdict[str, Counter[str | None]](Counter)
    times = defaultdict[str, float](float)
    for value, stories, seconds in counts:
        key = folded(value or "")
        spellings[key][value] += stories
        times[key] += seconds
    return [
        Count(own.most_common(1)[0][0], own.total(), round(times[key], 2))
        for key, own in spellings.items()
    ]
