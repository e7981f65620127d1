"""The user's names: repaired where they were misheard, and always spelled as given."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from lm.scoring import LanguageModel
from textproc.conversion import convert
from textproc.normalise import normalise
from textproc.script import Script, to_simplified, to_traditional
from textproc.sounds import SoundIndex, distance, readings
from textproc.tags import PERSON, is_name, word_kind
from textproc.words import Segmenter

FUNCTION_WORDS = frozenset("是的了在和与及至到余也都将对从把被等就")
# A stretch stays if the trigram finds it at most this much less likely, in log10, than an unknown
# word in its place. A writer chose its characters, whereas a recogniser only guessed at them.
_ORDINARY_IF_WRITTEN, _ORDINARY_IF_HEARD = -6.0, -5.0
_CONTEXT = 6  # characters

Match = tuple[int, str]  # where a name starts, and the name as given


class Glossary:
    def __init__(
        self, names: Iterable[str], news: Callable[[], LanguageModel] | None = None
    ) -> None:
        """`news` gives the trigram, by which well-known names and common wording are left alone."""
        self._news = news
        self.names = tuple(dict.fromkeys(filter(None, map(str.strip, names))))
        self._simplified = {to_simplified(name): name for name in self.names}
        traditional = {to_traditional(name): name for name in self.names}
        self._spellings = traditional | self._simplified | {name: name for name in self.names}
        self._lengths: dict[str, set[int]] = {}
        for spelling in self._spellings:
            self._lengths.setdefault(spelling[0], set()).add(len(spelling))

    def find(self, text: str) -> list[Match]:
        """The names that stand in the text in either script, the longest where they overlap."""
        simplified = to_simplified(text)
        found = [
            (start, name)
            for version in dict.fromkeys([text, simplified])
            for start, character in enumerate(version)
            for length in self._lengths.get(character, ())
            if (name := self._spellings.get(version[start : start + length]))
        ]
        return _without_overlaps(sorted(found, key=lambda match: -len(match[1])))

    def repair(self, text: str, is_heard: bool = True) -> str:
        """Put each name in the place of its same-sounding misspellings. The length is kept."""
        present, simplified = self.find(text), to_simplified(text)
        misheard = [
            (start, name)
            for start, name in self._misheard(simplified, present)
            if not self._is_ordinary(simplified, start, start + len(name), is_heard)
        ]
        longest_first = sorted(present + misheard, key=lambda match: -len(match[1]))
        return _write(text, _without_overlaps(longest_first))

    def in_script(self, text: str, script: Script) -> str:
        """Convert the text, but leave the names as given."""
        return _write(convert(text, script), self.find(text))

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex(name for name in self._simplified if len(name) > 1)

    def _is_ordinary(self, text: str, start: int, end: int, is_heard: bool) -> bool:
        if self._news is None:
            return False
        model, cut = self._news(), Segmenter().cut
        before = re.split(r"\W", text[max(start - _CONTEXT, 0) : start])[-1]
        stretch, after = text[start:end], re.split(r"\W", text[end : end + _CONTEXT])[0]
        if is_heard and cut(stretch) == [stretch] and word_kind(stretch) == PERSON:
            return False  # a recogniser writes the best-known name of that sound

        def words(part: str) -> list[str]:
            """Unknown words are spelled out, since the model gives them all one score."""
            return [word if word in model else " ".join(word) for word in cut(normalise(part))]

        as_name = model.score([*words(before), "<unk>", *words(after)], bos=False, eos=False)
        gain = model.score(words(before + stretch + after), bos=False, eos=False) - as_name
        return gain > (_ORDINARY_IF_HEARD if is_heard else _ORDINARY_IF_WRITTEN)

    def _misheard(self, text: str, present: list[Match]) -> Iterator[Match]:
        import rjieba

        # Without its guesses, jieba gives dictionary words and single characters only.
        edges = {0, *accumulate(map(len, rjieba.cut(text, False)))}
        taken = {(start, len(name)) for start, name in present}
        for start in range(len(text)):
            fits: dict[int, list[tuple[int, str]]] = {}
            for name in self._index.starting_at(text, start):
                misfit = _misfit(name, text, start, edges)
                if misfit is not None and (start, len(name)) not in taken:
                    fits.setdefault(len(name), []).append((misfit, name))
            for best, *others in map(sorted, fits.values()):
                if not others or others[0][0] > best[0]:  # between two equal names, don't guess
                    yield start, self._simplified[best[1]]


def _misfit(name: str, text: str, start: int, edges: set[int]) -> int | None:
    """How unlike the name the text is here, or None if it is more likely ordinary words.

    The shorter the name, the more often other words sound like it, so the closer they must be.
    """
    end = start + len(name)
    heard = text[start:end]
    changes = [(old, new) for old, new in zip(heard, name, strict=True) if old != new]
    misfit = sum(1 + distance(old, new) for old, new in changes)
    if start not in edges or end not in edges:  # it would cut a word in two
        return misfit if misfit <= 2 * (len(name) - 3) else None
    if len(name) <= 3 and all(old in FUNCTION_WORDS for old, _ in changes):
        return None
    if edges.isdisjoint(range(start + 1, end)):  # it would replace a dictionary word
        is_plain = all(readings(old)[:1] == readings(new)[:1] for old, new in changes)
        return (
            misfit
            if is_name(heard) and (is_plain or len(name) > 2) and misfit <= len(name)
            else None
        )
    return misfit if misfit <= 3 * len(name) - 4 else None


def _without_overlaps(matches: list[Match]) -> list[Match]:
    """Earlier matches win."""
    kept, covered = [], set[int]()
    for start, name in matches:
        if covered.isdisjoint(span := range(start, start + len(name))):
            covered.update(span)
            kept.append((start, name))
    return kept


def _write(text: str, matches: list[Match]) -> str:
    characters = list(text)
    for start, name in matches:
        characters[start : start + len(name)] = name
    return "".join(characters)
