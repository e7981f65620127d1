"""Which language a text is in, and what that means for its words."""

import re
from collections.abc import Iterable

from textproc.script import HAN

LANGUAGE_NAMES = {"zh": "Chinese", "en": "English", "other": "another language"}

ENGLISH_STOP_WORDS = frozenset(
    "a about after all also although am an and any are as at be because been before being between "
    "both but by can could did do does during each for from had has have having he her here him "
    "his how however i if in into is it its itself may me might more most must my of on once only "
    "or other our own said same she should since so some such than that the their them then there "
    "these they this those through to too under until very was we were what when where which while "
    "who whom why will with would you your".split()
)

_SAMPLE_CHARACTERS = 2000
_FEWEST_WORDS_TO_JUDGE = 12


def detect_language(text: str) -> str | None:
    """Return "zh", "en" or "other", or None for text without letters."""
    sample = text[:_SAMPLE_CHARACTERS].lower()
    han = len(re.findall(f"[{HAN}]", sample))
    kana_or_hangul = len(re.findall("[\u3041-\u30fa\uac00-\ud7af]", sample))
    words = re.findall(f"[^\\W\\d_{HAN}]+", sample)
    if kana_or_hangul > han / 4:
        return "other"
    if not han and not words:
        return None
    if han >= len(words):
        return "zh"
    plain = sum(word.isascii() for word in words) / len(words)
    common = sum(word in ENGLISH_STOP_WORDS and len(word) > 1 for word in words) / len(words)
    # Tables of figures are English without its small words.
    too_few = (
        len(words) < _FEWEST_WORDS_TO_JUDGE or len(re.findall(r"\d+", sample)) > len(words) / 4
    )
    return "en" if plain > 0.9 and (common >= 0.1 or too_few) else "other"


def is_stop_word(word: str, language: str) -> bool:
    return language == "en" and word in ENGLISH_STOP_WORDS


def _is_spaced(character: str) -> bool:
    return character.isalnum() and character < "\u2e80"


def join_words(words: Iterable[str], language: str) -> str:
    """Chinese takes a space only where two numbers or foreign words would run together."""
    if language != "zh":
        return " ".join(words)
    text = ""
    for word in words:
        clash = text and word and _is_spaced(text[-1]) and _is_spaced(word[0])
        text += " " + word if clash else word
    return text
