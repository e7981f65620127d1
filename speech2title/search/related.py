"""Stories from other days that share a story's rarer names and keywords."""

import math
import sqlite3
from collections import defaultdict
from typing import NamedTuple

from speech2title.page.variants import folded
from speech2title.records import Story
from speech2title.search.aliases import Aliases
from speech2title.search.conditions import Search
from speech2title.search.query import Term
from speech2title.search.rows import PlacedStory, read_story

_MOST_WORDS = 12
_LEAST_SHARED = 2
# A word that more stories have tells little about any of them, and is slow to follow.
_MOST_STORIES_A_WORD = 2000
_SHOWN = 5


class Related(NamedTuple):
    placed: PlacedStory
    shared: list[str]


def related_stories(database: sqlite3.Connection, story: Story, aliases: Aliases) -> list[Related]:
    """The best first. Each shared word counts by its inverse document frequency."""
    [total] = database.execute("SELECT count(*) FROM stories").fetchone()
    scores, shared = defaultdict[int, float](float), defaultdict[int, list[str]](list)
    for word in _words_of(story, aliases):
        where, values = Search(Term(word), aliases).condition()
        query = f"SELECT key, source, date FROM stories WHERE {where} LIMIT {_MOST_STORIES_A_WORD}"
        rows = database.execute(query, values).fetchall()
        for key, source, date in rows if len(rows) < _MOST_STORIES_A_WORD else ():
            # With no date to go by, another file stands for another day.
            if date != story.date if story.date else source != story.source:
                scores[key] += math.log(1 + total / len(rows))
                shared[key].append(word)
    alike = (key for key, words in shared.items() if len(words) >= _LEAST_SHARED)
    best = sorted(alike, key=lambda key: (-scores[key], key))[:_SHOWN]
    return [Related(read_story(database, key), shared[key]) for key in best]


def _words_of(story: Story, aliases: Aliases) -> list[str]:
    """Without those that stand inside another, which would count the same match twice."""
    every = (*story.people, *story.organisations, *story.keywords, *story.places)
    words = {folded(aliases.of(word)[0]): word for word in every if len(word) > 1}
    own = (word for key, word in words.items() if sum(key in other for other in words) == 1)
    return list(own)[:_MOST_WORDS]
