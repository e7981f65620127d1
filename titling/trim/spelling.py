"""Writes units with the story's own characters, in full or abbreviated as titles do."""

from textproc.language import join_words
from titling.story import AnalysedStory
from titling.trim.units import Role, Unit

Units = tuple[Unit, ...]


class TitleSpeller:
    def __init__(self, story: AnalysedStory) -> None:
        self._story = story
        self._abbreviations = story.model.trim.abbreviations
        self._spelt: dict[tuple[Units, bool, str], str] = {}

    def may_abbreviate(self, unit: Unit) -> bool:
        return unit.text in self._abbreviations and unit.text not in self._story.segmenter.names

    def word(self, unit: Unit) -> str:
        return self._story.text.source(unit.first, unit.stop)

    def spell(self, units: Units, abbreviated: bool = False, then: str = "") -> str:
        """`then` is the word that will follow, on which the last unit's short form depends."""
        key = units, abbreviated, then
        if key not in self._spelt:
            words = self._short_words(units, then) if abbreviated else map(self.word, units)
            self._spelt[key] = join_words(words, self._story.model.language)
        return self._spelt[key]

    def _short_words(self, units: Units, then: str) -> list[str]:
        following = [*(unit.text for unit in units[1:]), then]
        # After a noun it may be the tail of a longer name, and in a list it would stand out.
        free = [True, *(unit.role not in (Role.NOUN, Role.COORDINATOR) for unit in units)]
        return [
            self._short(unit, after) if is_free and after != "、" else self.word(unit)
            for unit, after, is_free in zip(units, following, free, strict=False)
        ]

    def _short(self, unit: Unit, following: str) -> str:
        spelt = self.word(unit)
        if not self.may_abbreviate(unit) or len(spelt) != len(unit.text):
            return spelt
        found = self._abbreviations[unit.text]
        if found.followers and following[:2] not in found.followers:
            return spelt
        return "".join(spelt[unit.text.index(character)] for character in found.short)
