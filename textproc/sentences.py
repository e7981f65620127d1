"""Sentences of written text."""

import re

from textproc.script import HAN

_ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "St", "Inc", "Corp", "Co", "Ltd", "No", "vs")
_NOT_ABBREVIATION = "".join(rf"(?<!\b{word})" for word in _ABBREVIATIONS) + r"(?<!\b[A-Za-z])"
_END = re.compile(rf"(?:[。！？!?]+|\.(?<={_NOT_ABBREVIATION}\.)(?=[\"']?\s))[”’」』）)\"]*|\n")
_FULL_STOPS = tuple('。！？!?.”」"')
_HAN = re.compile(f"[{HAN}，、；：“”（）《》]")
_SHORTEST_WRAP = 12


def _is_wrapped(lines: list[str]) -> bool:
    """Hard-wrapped text has several lines near one width that stop in mid-sentence."""
    width = max(map(len, lines))
    full = [line for line in lines[:-1] if len(line) >= 0.8 * width]
    broken = sum(not line.endswith(_FULL_STOPS) for line in full)
    return width >= _SHORTEST_WRAP and broken > len(full) / 2 and len(full) >= (len(lines) - 1) / 2


def unwrap(text: str) -> str:
    """Join lines that were broken for width alone; paragraphs stay on lines of their own."""
    lines = [line.strip() for line in text.splitlines()]
    filled = [line for line in lines if line]
    if len(filled) < 2 or not _is_wrapped(filled):
        return "\n".join(filled)
    full_width = 0.8 * max(map(len, filled))
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line:
            continue
        if not following or len(line) < full_width:
            pieces.append(line + "\n")
        else:
            in_chinese = _HAN.search(line[-8:] + following[:8])
            pieces.append(line if in_chinese else line + " ")
    return "".join(pieces).strip()


def split_sentences(text: str) -> list[str]:
    """Cut after full stops, question and exclamation marks, and at line ends."""
    ends = [match.end() for match in _END.finditer(text)]
    pieces = (text[a:b].strip() for a, b in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if any(character.isalnum() for character in piece)]
