"""What is asked for, as a condition of SQL on the index's stories."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from speech2title.page.variants import folded
from speech2title.search.aliases import Aliases
from speech2title.search.doubt import DOUBTFUL_ABOVE
from speech2title.search.query import NAME_FIELDS, AllOf, AnyOf, Not, Query, Term, sought_terms
from speech2title.search.tokens import list_tokens, tokens

_COLUMNS = {"": "title text", "name": " ".join(NAME_FIELDS)}
_LISTS = (*NAME_FIELDS, "name", "subject")
_SPOKEN = ("", "title", "text", "summary", "name", *NAME_FIELDS)
_UNREVIEWED = {
    "unreviewed": "unreviewed = 1",
    "doubtful": f"unreviewed = 1 AND doubt > {DOUBTFUL_ABOVE}",
}


class Condition(NamedTuple):
    sql: str
    """Never NULL, so that it can be negated. Users' text is only ever in `values`."""
    values: Sequence[str] = ()


@dataclass(frozen=True)
class Search:
    query: Query = field(default=AllOf(()))
    aliases: Aliases = field(default_factory=Aliases)
    only_titles: bool = False
    folder: str = ""
    since: str = ""
    until: str = ""
    source: str = ""

    def condition(self) -> Condition:
        # "0" follows "/", so these bounds hold exactly the names within the folder.
        folder = Condition("source > ? AND source < ?", [f"{self.folder}/", f"{self.folder}0"])
        # A date may be a month or a year alone, which counts if any day of it is within the bounds.
        since = Condition("date >= ? OR date IN (?, ?)", [self.since[:n] for n in (10, 7, 4)])
        until = Condition("date <= ?", [f"{self.until}~"])
        source = Condition("source = ?", [self.source])
        given = (self.folder, self.since, self.until, self.source)
        filters = compress((folder, since, until, source), given)
        return _joined("AND", [self._of(self.query), *filters])

    def words(self) -> list[str]:
        """What to mark in the stories that are found."""
        spoken = (term for term in sought_terms(self.query) if term.field in _SPOKEN)
        return list(dict.fromkeys(name for term in spoken for name in self.aliases.of(term.text)))

    def _of(self, query: Query) -> Condition:
        match query:
            case AllOf(parts) | AnyOf(parts):
                return _joined("AND" if isinstance(query, AllOf) else "OR", [*map(self._of, parts)])
            case Not(part):
                inner = self._of(part)
                return Condition(f"NOT ({inner.sql})", inner.values)
            case Term(text, "topic"):
                return Condition("folded_topic IS ?", [folded(text)])
            case Term(text, "date"):
                return Condition("date NOT NULL AND date >= ? AND date < ?", [text, f"{text}~"])
            case Term(text, "status") if text in _UNREVIEWED:
                return Condition(_UNREVIEWED[text])
            case Term(text, "status"):
                return Condition("status = ?", [text])
            case Term(text, "source"):
                named = "SELECT source FROM recordings WHERE instr(folded_source, ?)"
                return Condition(f"source IN ({named})", [folded(text)])
        return self.has_words(query)

    def has_words(self, term: Term) -> Condition:
        return Condition("key IN (SELECT rowid FROM words(?))", [self._match(term)])

    def _match(self, term: Term) -> str:
        name = term.field or "title" * self.only_titles
        is_whole = term.is_quoted and name in _LISTS
        spellings = (
            list_tokens([s]) if is_whole else tokens(s) for s in self.aliases.of(term.text)
        )
        phrases = " OR ".join(f'"{spelling}"' for spelling in spellings)
        return f"{{{_COLUMNS.get(name, name)}}}: ({phrases})"


def narrowed(query: Query, **fields: str | None) -> AllOf:
    """The query, with a further term for each of the fields that has a value."""
    return AllOf((query, *(Term(value, name) for name, value in fields.items() if value)))


def _joined(operator: str, parts: Sequence[Condition]) -> Condition:
    sql = f" {operator} ".join(f"({part.sql})" for part in parts)
    return Condition(sql or "1", [value for part in parts for value in part.values])
