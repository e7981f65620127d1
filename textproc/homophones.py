"""Weigh one proposed change of spelling: is the word what was said, and the text a mishearing?

The weights are log-odds, from a logistic regression on whisper-small's transcripts of development
recordings and on clean development text, where no change is right.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from lm.scoring import LanguageModel
from textproc.sounds import distance
from textproc.tags import is_name
from textproc.words import Segmenter, is_word

PRIOR = -3.5  # changes about one character in 3,000 of clean text
WEIGHTS = {
    "gain": 0.25,  # in the language model's log10 probability
    "gain_spelled_out": 0.45,  # the same, with unknown words scored character by character
    "known_pairs": 1.3,  # that the new word makes with its neighbours
    "known_triple": 0.65,
    "characters_kept": 1.45,
    "characters_changed": 0.25,
    "single_character": -0.3,
    "tones_changed": -1.8,
    "sounds_blurred": -2.3,
    "said_elsewhere": 1.0,  # in the same recording
    "commonness": -0.3,  # the gains overrate common words
    "spoils_unknown_word": 1.15,
    "spoils_dictionary_word": -1.95,
    "commonness_spoiled": 0.55,  # Whisper prefers common words; a rare one was really heard
    "spoils_name": -1.1,
}
LEAST_GAIN, MOST_GAIN = 0.5, 7.0
FURTHEST_SOUND = 2


@dataclass(frozen=True)
class Knowledge:
    model: LanguageModel
    segmenter: Segmenter
    counts: Mapping[str, int]
    said: frozenset[str]


class ScoredClause:
    """A normalised clause as the segmenter and the language model see it."""

    def __init__(self, text: str, knowledge: Knowledge) -> None:
        self.text = text
        self._knowledge = knowledge
        self._tokens = knowledge.segmenter.tokens(text)
        self._words = list(filter(is_word, self._tokens))

    def odds_of(self, start: int, word: str) -> float:
        """The log-odds that `word` belongs at `start`, in place of what is there."""
        changed = [i for i, new in enumerate(word, start) if new != self.text[i]]
        distances = [distance(self.text[i], word[i - start]) for i in changed]
        if not 0 < len(changed) <= 2 or sum(distances) > min(len(word), FURTHEST_SOUND):
            return -math.inf
        spoiled = _long_words_at(self._token_at, changed)
        spoils_name = any(map(is_name, spoiled))
        if spoils_name and is_name(word):  # sound can't tell two names apart
            return -math.inf
        other = ScoredClause(
            self.text[:start] + word + self.text[start + len(word) :], self._knowledge
        )
        gain = other._score_spelled_out - self._score_spelled_out
        if gain < LEAST_GAIN or other._token_at[start] != word:
            return -math.inf
        evidence = {
            "gain": min(other._score - self._score, MOST_GAIN),
            "gain_spelled_out": min(gain, MOST_GAIN),
            "characters_kept": min(len(word) - len(changed), 2),
            "characters_changed": len(changed),
            "tones_changed": distances.count(1),
            "sounds_blurred": distances.count(2),
            "spoils_name": spoils_name,
            **other._support(start, word),
            **self._damage(changed, spoiled),
        }
        return PRIOR + sum(weight * evidence[name] for name, weight in WEIGHTS.items())

    def _support(self, start: int, word: str) -> dict[str, float]:
        """What speaks for the word that stands at `start`."""
        ends = accumulate(map(len, self._tokens))
        number = sum(is_word(t) for t, end in zip(self._tokens, ends, strict=True) if end <= start)
        scores = list(self._knowledge.model.kenlm.full_scores(" ".join(self._words)))
        (_, before, _), (_, after, _) = scores[number : number + 2]
        is_first, is_last = number == 0, number == len(self._words) - 1
        return {
            "known_pairs": (before > 1 and not is_first) + (after > 1 and not is_last),
            "known_triple": max(before, after) > 2,
            "single_character": len(word) == 1,
            "said_elsewhere": len(word) > 1 and word in self._knowledge.said,
            "commonness": math.log10(self._knowledge.counts[word]),
        }

    def _damage(self, changed: list[int], spoiled: set[str]) -> dict[str, float]:
        """What speaks for the characters that would be changed."""
        listed = _long_words_at(self._dictionary_word_at, changed)
        stories = max((self._knowledge.counts.get(word, 0) for word in listed), default=0)
        return {
            "spoils_unknown_word": any(word not in self._knowledge.model for word in spoiled),
            "spoils_dictionary_word": bool(listed),
            "commonness_spoiled": math.log10(1 + stories),
        }

    @cached_property
    def _token_at(self) -> list[str]:
        return [token for token in self._tokens for _ in token]

    @cached_property
    def _dictionary_word_at(self) -> list[str]:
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


def _long_words_at(word_at: list[str], positions: list[int]) -> set[str]:
    return {word_at[position] for position in positions if len(word_at[position]) > 1}
