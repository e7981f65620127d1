"""Negations that govern a whole clause, as in 没有发现该公司偷税. The text must be normalised.

The clause reads as a plain statement without them, so nothing in its own words gives a warning.
"""

import re
from collections.abc import Iterator

_NOT = "(?<!不得)(?:没有?|未|不|无法?)(?:能|曾|会|敢|任何|证据|迹象|理由|可以|足以)*"
# These need a clause, so a comma after one is only a breath or the end of a caption.
_UNFINISHED = f"{_NOT}(?:发现|查出|认为|表明|显示|意味着|代表着?)"
# These may also end a sentence that named their matter first: 原因尚未确定。
_EITHER = f"{_NOT}(?:认定|证明|证实|确定|确认|承认|相信|说过)|(?<![不可能法容未没有])否认"
_GOVERNED = re.compile(rf"(?:{_UNFINISHED}[, ]?|{_EITHER})(?!的)([^,。;!?\s]+)")
_ENDS_UNFINISHED = re.compile(f"{_UNFINISHED}$")
_ENDS_EITHER_WAY = re.compile(f"(?:{_EITHER})$")
_ANY_NEGATION = re.compile("[不没未无非否]|谣|捏造")
_FEWEST_TAKEN = 4


def awaits_clause(text: str) -> bool:
    return bool(_ENDS_UNFINISHED.search(text))


def may_await_clause(text: str) -> bool:
    return bool(_ENDS_EITHER_WAY.search(text))


def negated_clauses(text: str) -> Iterator[range]:
    return (range(*match.span(1)) for match in _GOVERNED.finditer(text))


def loses_negation(title: str, places: list[int], story: str) -> bool:
    """Whether a title, taken from those places in the story, states such a clause as a fact."""
    for clause in negated_clauses(story):
        own = "".join(c for c, place in zip(title, places, strict=True) if place not in clause)
        if len(title) - len(own) >= _FEWEST_TAKEN and not _ANY_NEGATION.search(own):
            return True
    return False
