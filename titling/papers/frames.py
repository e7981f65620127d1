"""Frames: title patterns such as `<place>发生<number>级地震`, which stand in for titles."""

from collections.abc import Container, Iterable
from functools import lru_cache

from textproc.tags import WORD, word_kind

WORD_SLOT = f"<{WORD}>"


def is_slot(term: str) -> bool:
    return term[0] == "<"


@lru_cache(maxsize=200_000)
def slot_of(term: str) -> str:
    """The kind of slot that a term fits."""
    if is_slot(term):
        return term
    kinds = [kind for kind in map(word_kind, term.split(" ")) if kind != WORD]
    return f"<{kinds[0]}>" if kinds else WORD_SLOT


def frame_of(terms: Iterable[str], common: Container[str]) -> tuple[str, ...]:
    """Turn names, places, numbers and terms outside `common` into slots."""
    return tuple(
        term if term in common and slot_of(term) == WORD_SLOT else slot_of(term) for term in terms
    )
