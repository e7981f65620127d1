"""From each character's chances of opening, continuing or closing a name to whole names."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

KINDS = ("people", "places", "organisations")
FIRST, MIDDLE, LAST, ONLY = ROLES = range(4)
TAGS = 1 + len(KINDS) * len(ROLES)  # tag 0 is for a character outside any name
LONGEST_NAME = 30


class NameSpan(NamedTuple):
    start: int
    end: int
    kind: int
    confidence: float = 1.0


def span_tags(spans: Iterable[NameSpan], length: int) -> np.ndarray:
    tags = np.zeros(length, np.int64)
    for start, end, kind, _ in spans:
        roles = [ONLY] if end - start == 1 else [FIRST, *[MIDDLE] * (end - start - 2), LAST]
        tags[start:end] = 1 + kind * len(ROLES) + np.array(roles)
    return tags


def by_kind_and_role(chances: np.ndarray) -> np.ndarray:
    return chances[:, 1:].reshape(len(chances), len(KINDS), len(ROLES))


def likely_spans(chances: np.ndarray, least: float) -> list[NameSpan]:
    """Names that don't overlap, in order. Each is as sure as its least sure character.

    The kind is chosen afterwards, so that doubt between two kinds doesn't lose a name.
    """
    table = by_kind_and_role(chances)
    roles, kinds = table.sum(1), table.sum(2)
    found = [
        (roles[at, ONLY], at, at + 1) for at in np.flatnonzero(roles[:, ONLY] > least).tolist()
    ]
    for start in np.flatnonzero(roles[:, FIRST] > least).tolist():
        confidence = roles[start, FIRST]
        for place in range(start + 1, min(start + LONGEST_NAME, len(roles))):
            if roles[place, LAST] > least:
                found.append((min(confidence, roles[place, LAST]), start, place + 1))
            confidence = min(confidence, roles[place, MIDDLE])
            if confidence <= least:
                break
    taken, spans = bytearray(len(roles)), []
    for confidence, start, end in sorted(found, reverse=True):
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            spans.append(
                NameSpan(start, end, int(kinds[start:end].sum(0).argmax()), float(confidence))
            )
    return sorted(spans)
