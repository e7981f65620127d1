"""The changes proposed for one heard text, with the features of each."""

import re
from collections.abc import Iterable, Iterator

from textproc.repair.changes import sound_features
from textproc.repair.guesses import Guesses
from textproc.repair.heard_text import Change, HeardText
from textproc.repair.scorer import Features
from textproc.repair.wording import Knowledge, ScoredClause
from textproc.sounds import readings

# In the trigram's log10 probability. Less will do if Whisper or BERT made the suggestion.
LEAST_GAIN, LEAST_GAIN_IF_SUGGESTED = 0.3, -2.5
_CLAUSE = re.compile(r"[^,。!?;:\s]{1,60}")
_SURE = 0.9  # a dictionary word stays if Whisper is so sure of a character and its neighbours
_REACH = 3  # characters, within which one change bears on another


class Proposals:
    def __init__(self, heard_text: HeardText, knowledge: Knowledge) -> None:
        self.heard_text = heard_text
        self.guesses: Guesses | None = None
        self._starts: dict[int, int] = {}  # from each place to its clause's first
        self._clauses: dict[int, ScoredClause] = {}
        for match in _CLAUSE.finditer(heard_text.text):
            self._starts |= dict.fromkeys(range(*match.span()), match.start())
            self._clauses[match.start()] = ScoredClause(match[0], knowledge)
        self.open_places = set(filter(self._is_open, self._starts))
        self._features: dict[Change, dict[str, float]] = {}

    def add(self, changes: Iterable[Change], least_gain: float) -> None:
        for change in dict.fromkeys(changes):
            if change in self._features or not self._may_make(change):
                continue
            clause, own = self._in_clause(change)
            if features := clause.features(own, least_gain, self._is_doubted(change)):
                features |= sound_features(self.heard_text.text, change)
                if self.heard_text.heard:
                    features |= self.heard_text.whisper_features(change)
                self._features[change] = features

    def weighed(self) -> Iterator[tuple[Change, Features]]:
        for change, features in self._features.items():
            yield change, features | self.guesses.features(change) if self.guesses else features

    def accept(self, change: Change) -> None:
        """Make the change, and weigh those near it again."""
        clause, own = self._in_clause(change)
        self._clauses[self._starts[change[0][0]]] = clause.changed(own)
        self.open_places -= {place for place, _ in change}
        reach = range(change[0][0] - _REACH, change[-1][0] + _REACH + 1)
        near = [other for other in self._features if any(place in reach for place, _ in other)]
        for other in near:
            del self._features[other]
        self.add(near, LEAST_GAIN_IF_SUGGESTED)

    def _in_clause(self, change: Change) -> tuple[ScoredClause, Change]:
        start = self._starts[change[0][0]]
        return self._clauses[start], tuple((place - start, new) for place, new in change)

    def _is_doubted(self, change: Change) -> bool:
        heard_text = self.heard_text
        return bool(heard_text.heard) and any(heard_text.sureness(i) < _SURE for i, _ in change)

    def _may_make(self, change: Change) -> bool:
        is_open = all(place in self.open_places for place, _ in change)
        return is_open and self._starts[change[0][0]] == self._starts[change[-1][0]]

    def _is_open(self, place: int) -> bool:
        heard_text, start = self.heard_text, self._starts[place]
        if place in heard_text.locked or not readings(heard_text.text[place]):
            return False
        near = range(max(place - 1, 0), min(place + 2, len(heard_text.text)))
        is_sure = heard_text.heard and min(map(heard_text.sureness, near)) >= _SURE
        return not is_sure or len(self._clauses[start].dictionary_word_at[place - start]) == 1
