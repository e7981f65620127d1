"""Undo what editors and typewriter habits do to a story: hard wraps and full-width letters."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise

_COLOUR_CODE = "\x1b\\[[0-9;]{0,20}m"
_INVISIBLE = re.compile(
    f"{_COLOUR_CODE}|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u2060\ufeff\ud800-\udfff]"
)
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ％]+|(?<=[0-9０-９])．(?=[0-9０-９])|\u00a0")
_SENTENCE_END = re.compile("[。！？!?….][”’」』）)\"']*$")
_WRAP_WIDTHS = range(12, 201)
_WRAPPED_SHARE = 0.7


def tidy_label(text: str) -> str:
    """A title, topic or name, on one line."""
    return " ".join(re.split(r"[\n\t]+", _tidy_characters(text).strip()))


def tidy_story(text: str) -> str:
    """A story with one paragraph a line."""
    lines = [line.strip() for line in _tidy_characters(text).strip().split("\n")]
    broken = _wrapped_lines(lines) if len(lines) > 1 else set()
    paragraphs: list[list[str]] = []
    for number, line in enumerate(lines):
        if number - 1 in broken:
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
    return "\n".join(map(join_text, paragraphs))


def join_text(parts: Iterable[str]) -> str:
    """Join with spaces where a language has them, and with nothing in Chinese."""
    joined: list[str] = []
    for part in filter(None, parts):
        if joined and _needs_space(joined[-1], part):
            joined.append(" ")
        joined.append(part)
    return "".join(joined)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def display_width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def _needs_space(left: str, right: str) -> bool:
    if display_width(left[-1]) == 2:  # most Chinese text ends here, which is quick to tell
        return False
    edges = left[-12:] + right[:12]
    if display_width(edges) == len(edges):
        return True
    # A Chinese line is wrapped at any character, even inside a number.
    return all(edge.isascii() and edge.isalpha() for edge in (left[-1], right[0]))


def _tidy_characters(text: str) -> str:
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    text = _WIDE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def _wrapped_lines(lines: list[str]) -> set[int]:
    """The lines that end only because they reached the margin."""
    if max(map(len, lines)) not in _WRAP_WIDTHS:
        return set()
    unfinished = {
        number
        for number, (line, following) in enumerate(pairwise(lines))
        if line and following and not ends_sentence(line)
    }
    if not unfinished:
        return set()
    # Some programs wrap by characters, others by columns.
    options = (_full_lines(lines, len), _full_lines(lines, display_width))
    full = max(options, key=lambda full: len(full & unfinished))
    return full if len(full & unfinished) >= _WRAPPED_SHARE * len(unfinished) else set()


def _full_lines(lines: list[str], width: Callable[[str], int]) -> set[int]:
    margin = max(map(width, lines))
    full = set()
    for number, (line, following) in enumerate(pairwise(lines)):
        next_word = re.match("[!-~]*.?", following)
        if line and following and next_word and width(line + next_word[0]) + 2 > margin:
            full.add(number)
    return full
