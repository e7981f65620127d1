"""Changes that a spreadsheet makes by itself on saving. None of them is a person's edit."""

import codecs
import math
import re
from pathlib import Path

from speech2title.errors import unreadable
from speech2title.inputs.dates import date_in_cell

LOST_CHARACTERS = (
    "saving turned characters that its encoding lacks into ?; "
    "make the edits in a fresh copy, and save that as “CSV UTF-8” or XLSX"
)
_LOST = "?\ufffd"
_CODE = re.compile(r"[\d\s.,:/%Ee+-]+")
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_NUMBERS = re.compile("|".join([r"\d+", *_MONTHS]))
_SAMPLE_BYTES = 1 << 20


def holds_any_character(file: Path) -> bool:
    """Whether the file is in a form of Unicode, in which a question mark was typed as one."""
    if file.suffix.lower() not in (".csv", ".tsv", ".txt"):
        return True
    try:
        with file.open("rb") as stream:
            start = stream.read(_SAMPLE_BYTES)
    except OSError as error:
        raise unreadable(file, error) from error
    is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return is_utf16 or "\ufffd" not in start.decode(errors="replace")[:-1]


def has_lost_characters(cell: str, original: str, is_unicode: bool) -> bool:
    """For a cell that differs from what was exported."""
    marks = sum(map(cell.count, _LOST)) - sum(map(original.count, _LOST))
    if marks > 0 and (not is_unicode or "??" in cell or "\ufffd" in cell):
        return True
    if len(cell) != len(original):
        return False
    swaps = [(new, old) for new, old in zip(cell, original, strict=True) if new != old]
    if any(new in _LOST and old.isalnum() and not old.isascii() for new, old in swaps):
        return True
    # The older encodings also write a look-alike in place of a sign that they lack.
    signs = [not (new.isalnum() or old.isalnum() or old.isascii()) for new, old in swaps]
    return not is_unicode and bool(signs) and all(signs)


def is_retyped(cell: str, original: str) -> bool:
    """Whether a code such as 007 or 1-2 came back as a number or a date."""
    if not _CODE.fullmatch(original) or cell == original:
        return False
    try:
        # A long number is shown, and so saved, with only its first digits.
        return math.isclose(float(cell), float(original), rel_tol=1e-2 * ("E" in cell.upper()))
    except ValueError:
        parts = _numbers(original)
        return len(parts) > 1 and len(_numbers(cell)) > 1 and set(parts) <= set(_numbers(cell))


def date_readings(cell: str) -> set[str]:
    """Each date that a spreadsheet may show so. It gives a month alone its first day."""
    dates = {date for order in (True, False) if (date := date_in_cell(cell, order))}
    if found := re.fullmatch(r"([A-Z][a-z]{2})-(\d\d)", cell):
        months = [f"{_MONTHS.index(found[1]) + 1:02}"] if found[1] in _MONTHS else []
        dates |= {f"{century}{found[2]}-{month}" for century in (19, 20) for month in months}
    if found := re.fullmatch(r"(\d\d?)[/.](\d\d?)[/.](\d\d)", cell):
        full = (f"{found[1]}/{found[2]}/{century}{found[3]}" for century in (19, 20))
        dates |= {date for text in full for date in date_readings(text)}
    return dates | {date[:7] for date in dates if date[7:] == "-01"}


def _numbers(text: str) -> list[int]:
    found = _NUMBERS.findall(text[:40])
    return [_MONTHS.index(part) + 1 if part in _MONTHS else int(part) for part in found]
