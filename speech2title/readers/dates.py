"""Dates in paths, tags and table cells, as ISO strings."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import PurePath

_YEAR = r"(?<!\d)((?:19|20)\d\d)"
_PATTERNS = (
    re.compile(_YEAR + r"\s*年\s*/?(\d\d?)\s*月\s*/?(\d\d?)(?!\d)"),
    re.compile(_YEAR + r"[-_./ ](\d\d?)[-_./ ](\d\d?)(?!\d)"),
    re.compile(_YEAR + r"[-_/]?(\d\d)/?(\d\d)(?:\d{4}|\d{6})?(?!\d)"),
)
# Taiwan counts years from 1912.
_REPUBLIC = re.compile(r"(?:民[國国]\s*(\d{2,3})|(?<!\d)(1[01]\d))年(\d\d?)月(\d\d?)")
_REPUBLIC_CELL = re.compile(r"(1[01]\d)[-./](\d\d?)[-./](\d\d?)")
_REPUBLIC_EPOCH = 1911
_YEAR_LAST = re.compile(r"(\d\d?)[-./](\d\d?)[-./]((?:19|20)\d\d)(?!\d)")
_SPELLED = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_EXCEL_DAY = re.compile(r"([2-5]\d{4})(\.\d+)?")
_EXCEL_EPOCH = dt.date(1899, 12, 30)
# In order of trust: creation_time is often only the day the file was converted.
_DATE_TAGS = ("date", "origination_date", "tdrc", "title", "comment", "creation_time")


def find_date(text: str) -> str | None:
    """The first real date in `text` that is written year first."""
    text = unicodedata.normalize("NFKC", text)
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            if date := _iso(*map(int, match.groups())):
                return date
    if found := _REPUBLIC.search(text):
        return _iso(int(found[1] or found[2]) + _REPUBLIC_EPOCH, int(found[3]), int(found[4]))
    return None


def date_in_path(path: PurePath) -> str | None:
    """The date nearest the file: in its name, in a folder's, or spread over 2025/03/01."""
    for first in reversed(range(len(path.parts))):
        if date := find_date("/".join(path.parts[first:])):
            return date
    return None


def date_in_tags(tags: Mapping[str, str]) -> str | None:
    values = {name.lower(): value for name, value in tags.items()}
    dates = (find_date(values.get(name, "")) for name in _DATE_TAGS)
    # Cameras and converters without a clock write the start of Unix time.
    return next((date for date in dates if date and date != "1970-01-01"), None)


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """Whether a column's 01/02/2024 is 1 February; None if its other dates don't settle it."""
    pairs = [(int(m[1]), int(m[2])) for cell in cells if (m := _YEAR_LAST.match(cell))]
    day_first = any(first > 12 for first, _ in pairs)
    month_first = any(second > 12 for _, second in pairs)
    return day_first if day_first != month_first else None


def date_in_cell(cell: str, day_first: bool | None) -> str | None:
    if match := _YEAR_LAST.match(cell):
        first, second, year = map(int, match.groups())
        if day_first is None and first != second:
            return None
        return _iso(year, second, first) if day_first else _iso(year, first, second)
    if match := _REPUBLIC_CELL.fullmatch(cell):
        return _iso(int(match[1]) + _REPUBLIC_EPOCH, int(match[2]), int(match[3]))
    if match := _EXCEL_DAY.fullmatch(cell):
        return (_EXCEL_EPOCH + dt.timedelta(int(match[1]))).isoformat()
    return find_date(cell) or _spelled_date(cell)


def _spelled_date(cell: str) -> str | None:
    words = " ".join(re.split(r"[-,.\s]+", cell)[:3])
    for form in _SPELLED:
        try:
            return dt.datetime.strptime(words, form).date().isoformat()
        except ValueError:
            continue
    return None


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return dt.date(year, month, day).isoformat()
    except ValueError:
        return None
