"""Finds the names and numbers in a title that its story lacks."""

import re

from textproc.language import detect_language, is_stop_word
from textproc.normalise import align, normalise
from textproc.numbers import UNITS
from textproc.tags import PERSON, is_name, word_kind
from textproc.words import Segmenter

_QUANTITY = re.compile(f"(?<![0-9.])([0-9]+(?:\\.[0-9]+)?)([多余]?(?:%|[万亿]*))[多余]?({UNITS})?")
_SAME_UNIT = {"号": "日", "月份": "月", "名": "人", "位": "人"}
_ABBREVIATION_GAP = 5


def _quantities(text: str) -> list[tuple[str, str]]:
    return [
        (digits + scale.lstrip("多余"), _SAME_UNIT.get(unit, unit))
        for digits, scale, unit in _QUANTITY.findall(text)
    ]


def _has_name(name: str, story: str) -> bool:
    """A place or body may be shortened (发改委), but a person's name must stand as it is."""
    if name in story:
        return True
    import rjieba

    if word_kind(name) == PERSON and rjieba.has_word(name):
        return False
    # The tagger also takes two words that a title joins (俄称) for an unknown name.
    gap = f"[^,。]{{0,{_ABBREVIATION_GAP}}}?"
    return re.search(gap.join(map(re.escape, name)), story) is not None


def missing_facts(title: str, story: str) -> list[str]:
    """As `unsupported_facts`, for a title and a story that are normalised already."""
    known = set(_quantities(story))
    known |= {(amount, "") for amount, _ in known}
    missing = [a + unit for a, unit in _quantities(title) if (a, unit) not in known]
    for word in Segmenter().cut(title):
        if is_name(word) and not _has_name(word, story):
            missing.append(word)
    return missing


def _missing_foreign_names(title: str, story: str) -> list[str]:
    """Foreign words in Chinese are names. In English, capitals mark them, unless all are."""
    words = re.findall(r"[A-Za-z][A-Za-z0-9]+", title)
    if detect_language(story) != "zh":
        names = [word for word in words[1:] if word[0].isupper()]
        content = [word for word in words[1:] if not is_stop_word(word.lower(), "en")]
        words = names if len(names) < len(content) else []
    return [word for word in words if word.lower() not in story]


def unsupported_facts(title: str, text: str) -> list[str]:
    """The title's names, and numbers with their units, that the story doesn't have."""
    story = align(text).text
    missing = missing_facts(normalise(title), story) + _missing_foreign_names(title, story)
    return list(dict.fromkeys(missing))
