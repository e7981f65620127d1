"""The changes that are worth weighing: words that sound like the text, and others' suggestions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product

from textproc.repair.heard_text import Change
from textproc.script import HAN
from textproc.sounds import UNLIKE, SoundIndex, distance, is_near

FEWEST_STORIES, FEWEST_STORIES_SINGLE = 5, 1000  # for a word, or one character, to be proposed
_MOST_CHANGED, _FURTHEST_SOUND = 2, 3
_ALL_HAN = re.compile(f"[{HAN}]{{1,6}}")
# A language model would only pick the commoner of these, and a wrong number is a false fact.
_NUMERALS = frozenset("零一二两三四五六七八九十百千万亿")
_NEVER_SWAPPED = (frozenset("他她它"), frozenset("的地得"), frozenset("作做"), _NUMERALS)
_IN_A_NUMBER = _NUMERALS | frozenset("0123456789第")


class Proposer:
    def __init__(self, word_counts: Mapping[str, int]) -> None:
        self._counts = word_counts

    def like_sounding(self, text: str, starts: Iterable[int]) -> Iterator[Change]:
        """Each puts a known word at one of the starts."""
        for start in starts:
            for word in self._index.starting_at(text, start):
                change = tuple((i, new) for i, new in enumerate(word, start) if new != text[i])
                if 0 < len(change) <= _MOST_CHANGED:
                    apart = sum(distance(text[place], new) for place, new in change)
                    is_close = apart <= min(len(word), _FURTHEST_SOUND)
                    if is_close and _is_allowed(text, change, len(word) > 1):
                        yield change

    def suggested(self, text: str, suggestions: Mapping[int, Iterable[str]]) -> Iterator[Change]:
        """The suggested characters that sound near enough, alone and in pairs that make a word."""
        near = {
            place: [new for new in found if new != text[place] and is_near(text[place], new)]
            for place, found in suggestions.items()
        }
        for place, found in near.items():
            for new in found:
                if _is_allowed(text, change := ((place, new),), False):
                    yield change
            for pair in product(found, near.get(place + 1, ())):
                both = tuple(enumerate(pair, place))
                if "".join(pair) in self._counts and _is_allowed(text, both, True):
                    yield both

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex(
            word
            for word, stories in self._counts.items()
            if stories >= (FEWEST_STORIES if len(word) > 1 else FEWEST_STORIES_SINGLE)
            and _ALL_HAN.fullmatch(word)
        )


def sound_features(text: str, change: Change) -> dict[str, float]:
    distances = [distance(text[place], new) for place, new in change]
    return {
        "characters_changed": len(change),
        "tones_changed": distances.count(1),
        "sounds_blurred": distances.count(2),
        "sounds_unlike": distances.count(UNLIKE),
    }


def _is_allowed(text: str, change: Change, makes_word: bool) -> bool:
    """A lone numeral may come or go only to make a word, as in 一托 for 依托."""
    for place, new in change:
        pair, beside = {text[place], new}, {text[place - 1 : place], text[place + 1 : place + 2]}
        if any(pair <= group for group in _NEVER_SWAPPED):
            return False
        if pair & _NUMERALS and (beside & _IN_A_NUMBER or not makes_word):
            return False
    return True
