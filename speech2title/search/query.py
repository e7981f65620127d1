"""The query language: words, "phrases", OR, -word, (groups) and field:value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from speech2title.errors import UsageError
from speech2title.exports import one_line

NAME_FIELDS = ("person", "place", "organisation")
FIELDS = (
    *("title", "text", "summary", *NAME_FIELDS, "name", "subject", "topic"),
    *("metadata", "source", "date", "status"),
)
STATUSES = ("unreviewed", "doubtful", "machine", "accepted", "corrected")
DATE = r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?"
LONGEST_QUERY = 500

_DEEPEST_GROUP = 10
_MOST_TERMS = 50
_SHOWN_CHARACTERS = 20
_OTHER_SPELLINGS = {"organization": "organisation", "org": "organisation"}
# A Chinese keyboard types the wide colon and the curly quotation marks.
_FIELD = re.compile(rf"([a-z]+):|({'|'.join((*FIELDS, *_OTHER_SPELLINGS))})：", re.I | re.A)
_PHRASE = re.compile(r'["“”]((?:[^"“”]|"")*+)["“”]')
_WORD = re.compile(r'[^\s()"“”]*')


@dataclass(frozen=True)
class Term:
    text: str
    field: str = ""
    is_quoted: bool = False


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Query", ...]


Query = Term | Not | AllOf | AnyOf


class _Token(NamedTuple):
    position: int
    value: Term | str
    """A string is an operator, a bracket, or empty for the end."""


def parse(text: str) -> AllOf:
    """OR binds closer than a space does. An empty query matches every story."""
    if len(text) > LONGEST_QUERY:
        raise _malformed(text, LONGEST_QUERY, "it is too long")
    tokens = list(_tokens(text))
    terms = [token for token in tokens if isinstance(token.value, Term)]
    if len(terms) > _MOST_TERMS:
        raise _malformed(text, terms[_MOST_TERMS].position, "it is too long")
    return _Parser(text, tokens).whole()


def sought_terms(query: Query) -> Iterator[Term]:
    """Those that are not excluded."""
    if isinstance(query, Term):
        yield query
    elif not isinstance(query, Not):
        for part in query.parts:
            yield from sought_terms(part)


def _tokens(text: str) -> Iterator[_Token]:
    position = 0
    while position < len(text):
        start, character = position, text[position]
        if character.isspace():
            position += 1
        elif character in "()-":
            position += 1
            if character == "-" and not text[position : position + 1].strip():
                raise _malformed(text, start, "nothing follows the minus sign")
            yield _Token(start, "NOT" if character == "-" else character)
        else:
            term, position = _term(text, start)
            is_operator = term == Term(term.text) and term.text in ("OR", "AND", "NOT")
            yield _Token(start, term.text if is_operator else term)
    yield _Token(len(text), "")


def _term(text: str, start: int) -> tuple[Term, int]:
    field, position = "", start
    if named := _FIELD.match(text, start):
        field, position = (named[1] or named[2]).lower(), named.end()
        field = _OTHER_SPELLINGS.get(field, field)
        if field not in FIELDS:
            raise _malformed(text, start, f"there is no such field (use {', '.join(FIELDS)})")
    is_quoted = text.startswith(('"', "“", "”"), position)
    found = (_PHRASE if is_quoted else _WORD).match(text, position)
    if not found:
        raise _malformed(text, position, "the quotation mark is never closed")
    value = " ".join((found[1].replace('""', '"') if is_quoted else found[0]).split())
    if not value:
        raise _malformed(text, position, "a word is missing")
    if field == "date" and not re.fullmatch(DATE, value):
        raise _malformed(text, position, "a date should be like 2025, 2025-03 or 2025-03-01")
    if field == "status" and value not in STATUSES:
        raise _malformed(text, position, f"there is no such status (use {', '.join(STATUSES)})")
    return Term(value, field, is_quoted), found.end()


class _Parser:
    def __init__(self, text: str, tokens: list[_Token]) -> None:
        self._text = text
        self._ahead = tokens[::-1]

    def whole(self) -> AllOf:
        query = self._all_of(0)
        if self._ahead[-1].value:
            raise _malformed(self._text, self._ahead[-1].position, "the bracket was never opened")
        return query

    def _all_of(self, depth: int) -> AllOf:
        parts: list[Query] = []
        while self._ahead[-1].value not in ("", ")"):
            if parts:
                self._takes("AND")
            parts.append(self._any_of(depth))
        return AllOf(tuple(parts))

    def _any_of(self, depth: int) -> Query:
        parts = [self._one(depth)]
        while self._takes("OR"):
            parts.append(self._one(depth))
        return AnyOf(tuple(parts)) if parts[1:] else parts[0]

    def _one(self, depth: int) -> Query:
        position, value = self._ahead.pop()
        if isinstance(value, Term):
            return value
        if depth == _DEEPEST_GROUP:
            raise _malformed(self._text, position, "it is nested too deeply")
        if value == "NOT":
            return Not(self._one(depth + 1))
        if value != "(" or self._ahead[-1].value == ")":
            raise _malformed(self._text, position + (value == "("), "a word is missing")
        group = self._all_of(depth + 1)
        if not self._takes(")"):
            raise _malformed(self._text, position, "the bracket is never closed")
        return group

    def _takes(self, operator: str) -> bool:
        return self._ahead[-1].value == operator and bool(self._ahead.pop())


def _malformed(text: str, position: int, cause: str) -> UsageError:
    before, after = text[:position], text[position:]
    before = "…" * (len(before) > _SHOWN_CHARACTERS) + before[-_SHOWN_CHARACTERS:]
    after = after[:_SHOWN_CHARACTERS] + "…" * (len(after) > _SHOWN_CHARACTERS)
    place = one_line(f"{before}▶{after}")
    return UsageError(f"the query is wrong at character {position + 1}, {place}: {cause}")
