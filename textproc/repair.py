"""Repair a recogniser's homophones (稳不增长 for 稳步增长) with pinyin and the news model."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from lm.scoring import LanguageModel
from textproc.glossary import Glossary
from textproc.homophones import Knowledge, ScoredClause
from textproc.normalise import align, normalise
from textproc.script import HAN
from textproc.sounds import SoundIndex
from textproc.words import Segmenter

FEWEST_STORIES, FEWEST_STORIES_SINGLE = 5, 1000  # for a word, or one character, to be proposed
CLAUSE = re.compile(r"[^，。！？；：,!?;:\s]{1,60}")
ALL_HAN = re.compile(f"[{HAN}]{{1,6}}")
# A language model would only pick the commoner of these, and a wrong number is a false fact.
FIXED = frozenset("他她它的地得零一二两三四五六七八九十百千万亿")


class HomophoneRepair:
    def __init__(
        self, language_model: LanguageModel, segmenter: Segmenter, word_counts: Mapping[str, int]
    ) -> None:
        self._model = language_model
        self._segmenter = segmenter
        self._counts = word_counts

    def repair(self, sentences: Sequence[str], glossary: Glossary | None = None) -> list[str]:
        """Repair one recording's sentences, in Simplified. Lengths and glossary names are kept."""
        said = frozenset(w for text in sentences for w in self._segmenter.cut(normalise(text)))
        knowledge = Knowledge(self._model, self._segmenter, self._counts, said)
        return [self._repair_sentence(text, knowledge, glossary) for text in sentences]

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex(
            word
            for word, stories in self._counts.items()
            if stories >= (FEWEST_STORIES if len(word) > 1 else FEWEST_STORIES_SINGLE)
            and ALL_HAN.fullmatch(word)
        )

    def _repair_sentence(self, text: str, knowledge: Knowledge, glossary: Glossary | None) -> str:
        names = glossary.find(text) if glossary else []
        kept = {start + offset for start, name in names for offset in range(len(name))}
        characters = list(text)
        for match in CLAUSE.finditer(text):
            aligned = align(match[0])
            origins = [match.start() + origin for origin in aligned.origins]
            locked = {
                position
                for position, character in enumerate(aligned.text)
                if origins[position] in kept or text[origins[position]] != character
            }
            for position, character in self._corrections(aligned.text, knowledge, locked):
                characters[origins[position]] = character
        return "".join(characters)

    def _corrections(
        self, text: str, knowledge: Knowledge, locked: set[int]
    ) -> Iterator[tuple[int, str]]:
        """The surest change first, since it is context for the next."""
        while best := max(self._changes(ScoredClause(text, knowledge), locked), default=None):
            _, start, word = best
            yield from ((i, new) for i, new in enumerate(word, start) if new != text[i])
            locked = locked.union(range(start, start + len(word)))
            text = text[:start] + word + text[start + len(word) :]

    def _changes(self, clause: ScoredClause, locked: set[int]) -> Iterator[tuple[float, int, str]]:
        """Each change that is likelier right than wrong: its odds, its start and its word."""
        text = clause.text
        for start in range(len(text)):
            for word in self._index.starting_at(text, start):
                is_allowed = all(
                    new == text[i] or not (i in locked or new in FIXED or text[i] in FIXED)
                    for i, new in enumerate(word, start)
                )
                if is_allowed and (odds := clause.odds_of(start, word)) > 0:
                    yield odds, start, word
