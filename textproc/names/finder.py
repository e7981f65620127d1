"""Lists a story's names, each once and under one kind, as the story spells them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from textproc.names.spans import KINDS, NameSpan, by_kind_and_role, likely_spans
from textproc.names.taggers import tag_states, tag_text, word_features
from textproc.normalise import Normalised

LEAST_CHANCE = 0.3
LEAST_CHANCE_WITHOUT_BERT = 0.5
_CONTEXT = 16  # characters that a tagger needs on either side


@dataclass(frozen=True)
class Names:
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    organisations: tuple[str, ...] = ()


def find_names(
    text: Normalised,
    words: Sequence[str],
    states: np.ndarray | None = None,
    glossary: Collection[str] = (),
) -> Names:
    """`words` join up to the normalised text, and `states` are BERT's for a start of it.

    Words in `glossary` are always names.
    """
    if not words:
        return Names()
    chances, read = _tag(text.text, word_features(words), states)
    spans = [
        span
        for span in likely_spans(chances, LEAST_CHANCE)
        if span.start < read or span.confidence > LEAST_CHANCE_WITHOUT_BERT
    ]
    listed = _glossary_spans(words, glossary, chances)
    return _listed_once(text, sorted(listed + _beside(spans, listed, len(chances))), read)


def _tag(text: str, features: np.ndarray, states: np.ndarray | None) -> tuple[np.ndarray, int]:
    """Each character's chances, and how many characters have theirs from BERT."""
    if states is None or not len(states):
        return tag_text(text, features), 0
    opening = tag_states(states, features[: len(states)])
    if len(states) == len(text):
        return opening, len(text)
    # An opening that stops in mid-clause may stop inside a name.
    read = max(len(states) - _CONTEXT * text[len(states) - 1].isalnum(), 0)
    first = max(read - _CONTEXT, 0)
    rest = tag_text(text[first:], features[first:])[read - first :]
    return np.vstack([opening[:read], rest]), read


def _glossary_spans(
    words: Sequence[str], glossary: Collection[str], chances: np.ndarray
) -> list[NameSpan]:
    """A glossary doesn't give kinds, so each name takes its likeliest."""
    if not glossary:
        return []
    kinds = by_kind_and_role(chances).sum(2)
    return [
        NameSpan(end - len(word), end, int(kinds[end - len(word) : end].sum(0).argmax()))
        for word, end in zip(words, accumulate(map(len, words)), strict=True)
        if word in glossary
    ]


def _beside(spans: list[NameSpan], listed: list[NameSpan], length: int) -> list[NameSpan]:
    """Those that cut no glossary name. An organisation's name may hold a whole one."""
    inside = np.zeros(length + 1, bool)
    for span in listed:
        inside[span.start + 1 : span.end] = True
    return [span for span in spans if not inside[span.start] and not inside[span.end]]


def _listed_once(text: Normalised, spans: list[NameSpan], read: int) -> Names:
    """A name's mentions vote for its kind, and those that BERT read count most."""
    spellings: dict[str, str] = {}
    votes: dict[str, list[float]] = {}
    for start, end, kind, confidence in spans:
        name = text.text[start:end]
        if "\n" not in name and any(map(str.isalpha, name)):
            spellings.setdefault(name, text.source(start, end).strip())
            votes.setdefault(name, [0.0] * len(KINDS))[kind] += confidence * (
                1 + 3 * (start < read)
            )
    found: list[list[str]] = [[] for _ in KINDS]
    for name, counts in votes.items():
        found[counts.index(max(counts))].append(name)
    return Names(*(tuple(map(spellings.__getitem__, _without_initials(own))) for own in found))


def _without_initials(names: list[str]) -> list[str]:
    """美 beside 美国, or a surname beside the whole name, adds nothing."""
    in_longer = {character for name in names if len(name) > 1 for character in name}
    return [name for name in names if name not in in_longer]
