"""What the news trigram and the dictionary make of a change to one clause."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from lm.scoring import LanguageModel
from textproc.repair.heard_text import Change
from textproc.tags import is_name
from textproc.words import Segmenter, is_word

_MOST_GAIN = 7.0
_FAMOUS_STORIES = 50


@dataclass(frozen=True)
class Knowledge:
    model: LanguageModel
    segmenter: Segmenter
    counts: Mapping[str, int]
    said: Mapping[str, int]
    """How often each word occurs in the recording."""


class ScoredClause:
    """A normalised clause as the segmenter and the language model see it."""

    def __init__(self, text: str, knowledge: Knowledge) -> None:
        self.text = text
        self._knowledge = knowledge
        self._tokens = knowledge.segmenter.tokens(text)
        self._words = list(filter(is_word, self._tokens))

    def changed(self, change: Change) -> "ScoredClause":
        characters = list(self.text)
        for place, character in change:
            characters[place] = character
        return ScoredClause("".join(characters), self._knowledge)

    def features(
        self, change: Change, least_gain: float, is_doubted: bool
    ) -> dict[str, float] | None:
        """None if the change gains too little, or turns a name into another without cause."""
        other, places = self.changed(change), [place for place, _ in change]
        gain = other._score_spelled_out - self._score_spelled_out
        if gain < least_gain:
            return None
        word, spoiled = other._token_at[places[0]], _long_words_at(self._token_at, places)
        spoils_name = any(map(is_name, spoiled))
        renames = spoils_name and len(word) > 1 and is_name(word)
        if renames and not self._may_rename(spoiled, word, is_doubted):
            return None
        return {
            "gain": max(min(other._score - self._score, _MOST_GAIN), -_MOST_GAIN),
            "gain_spelled_out": min(gain, _MOST_GAIN),
            "characters_kept": min(max(len(word) - len(change), 0), 2),
            "spoils_name": spoils_name,
            **other._support(places[0]),
            **self._damage(places, spoiled),
        }

    def _may_rename(self, old: set[str], new: str, is_doubted: bool) -> bool:
        """Sound can't tell two names apart, and most names are too rare for the trigram to know."""
        counts = self._knowledge.counts
        is_famous = len(new) > 2 and counts.get(new, 0) >= _FAMOUS_STORIES
        has_cause = is_doubted or is_famous or new in self._knowledge.said
        return has_cause and not old <= counts.keys()

    def _support(self, place: int) -> dict[str, float]:
        """What speaks for the word that stands at the place."""
        word, ends = self._token_at[place], accumulate(map(len, self._tokens))
        number = sum(is_word(t) for t, end in zip(self._tokens, ends, strict=True) if end <= place)
        scores = list(self._knowledge.model.kenlm.full_scores(" ".join(self._words)))
        (_, before, _), (_, after, _) = scores[number : number + 2]
        is_first, is_last = number == 0, number == len(self._words) - 1
        return {
            "known_pairs": (before > 1 and not is_first) + (after > 1 and not is_last),
            "known_triple": max(before, after) > 2,
            "single_character": len(word) == 1,
            "makes_unknown_word": word not in self._knowledge.counts,
            "said_elsewhere": len(word) > 1 and word in self._knowledge.said,
            "commonness": math.log10(self._knowledge.counts.get(word, 1)),
        }

    def _damage(self, places: list[int], spoiled: set[str]) -> dict[str, float]:
        """What speaks for the characters that would be changed."""
        listed = _long_words_at(self.dictionary_word_at, places)
        stories = max((self._knowledge.counts.get(word, 0) for word in listed), default=0)
        return {
            "spoils_unknown_word": any(word not in self._knowledge.model for word in spoiled),
            "spoils_dictionary_word": bool(listed),
            "spoils_repeated_word": any(self._knowledge.said.get(w, 0) > 1 for w in spoiled),
            "commonness_spoiled": math.log10(1 + stories),
        }

    @cached_property
    def _token_at(self) -> list[str]:
        return [token for token in self._tokens for _ in token]

    @cached_property
    def dictionary_word_at(self) -> list[str]:
        import rjieba

        return [word for word in rjieba.cut(self.text, False) for _ in word]

    @cached_property
    def _score(self) -> float:
        """The model gives every unknown word one score, so long ones pay more here."""
        model = self._knowledge.model
        unknown = sum(len(w) - 1 for w in self._words if w not in model and not w.isascii())
        return model.score(self._words) - unknown

    @cached_property
    def _score_spelled_out(self) -> float:
        model = self._knowledge.model
        return model.score(
            [w if w in model or w[0].isascii() else " ".join(w) for w in self._words]
        )


def _long_words_at(word_at: list[str], places: list[int]) -> set[str]:
    return {word_at[place] for place in places if len(word_at[place]) > 1}
