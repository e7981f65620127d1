"""Dates in paths, tags and table cells, as ISO strings: 2025-03-01, or 2025-03 for a month."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import PurePath

_YEAR = r"(?<!\d)((?:19|20)\d\d)"
# Taiwan counts years from 1912. Without 民國, only years since 1949 are taken, which keeps
# 25年3月 from being 1936; and without 年, only three digits, since 76-03-12 may be 1976.
_REPUBLIC_EPOCH = 1911
_SPELLED_YEAR = r"(?<!\d)((?:19|20)\d\d|1[0-2]\d|0?(?:3[89]|[4-9]\d))\s*年"
_REPUBLIC_YEAR = r"民[國国]\s*(\d{1,3})\s*[年._/-]"
_DIGITS_YEAR = r"(?<!\d)(?<!\d\.)(?<!\bP)(1[01]\d|0[4-9]\d)"  # P1010203 is a camera's count
_DAY_PATTERNS = (
    re.compile(_SPELLED_YEAR + r"\s*/?(\d\d?)\s*月\s*/?(\d\d?)(?!\d)"),
    re.compile(_YEAR + r"[-_./ ](\d\d?)[-_./ ](\d\d?)(?!\d)"),
    re.compile(_YEAR + r"[-_/]?(\d\d)/?(\d\d)(?:\d{4}|\d{6})?(?!\d)"),
    re.compile(_REPUBLIC_YEAR + r"\s*/?(\d\d?)\s*[月._/-]\s*/?(\d\d?)(?!\d)"),
    re.compile(r"民[國国]\s*(\d{2,3})(\d\d)(\d\d)(?!\d)"),
    re.compile(_DIGITS_YEAR + r"[-_.](\d\d?)[-_.](\d\d?)(?!\d)"),
    re.compile(r"(?<![\d.])(1[01]\d)/(\d\d)/?(\d\d)(?!\d)"),
    re.compile(_DIGITS_YEAR + r"(\d\d)(\d\d)(?!\d)"),
)
_MONTH_PATTERNS = (
    re.compile(_SPELLED_YEAR + r"\s*/?(\d\d?)\s*月(?!\d)"),
    re.compile(_REPUBLIC_YEAR + r"\s*/?(\d\d?)(?![\d年]|[月._-]\d)"),
    re.compile(_YEAR + r"[-_.](\d\d)(?![-_.]?\d(?!gp|g2))"),
    re.compile(_YEAR + r"/(\d\d)(?=/|$)"),  # a folder: 2025/03.wav may be the third tape
    re.compile(r"(?<!\d)(19[4-9]\d|20[23]\d)(\d\d)(?=/|$)"),
)
_NUMERALS = re.compile("[〇○零一二三四五六七八九十廿卅百元]+(?=[年月日號号])")
_DIGITS = str.maketrans("〇○零一二三四五六七八九元", "0001234567891")
_UNIVERSAL_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(?=\s*(?:Z|UTC|[+-]00:?00))")
# The time of China, Taiwan, Hong Kong and Singapore. The machine's own zone would let the same
# archive get other dates on a server.
_BROADCAST_OFFSET = dt.timedelta(hours=8)
_REPUBLIC_CELL = re.compile(r"(1[01]\d)/(\d\d?)/(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-./](\d\d?)[-./]((?:19|20)\d\d)(?!\d)")
_SPELLED = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_EXCEL_DAY = re.compile(r"([2-5]\d{4})(\.\d+)?")
_EXCEL_EPOCH = dt.date(1899, 12, 30)
# In order of trust: creation_time is often only the day the file was converted.
_DATE_TAGS = ("date", "origination_date", "tdrc", "title", "comment", "creation_time")


def find_date(text: str, patterns: Iterable[re.Pattern[str]] = _DAY_PATTERNS) -> str | None:
    """The first real date in `text` that is written year first."""
    text = unicodedata.normalize("NFKC", text)
    if "年" in text:
        text = _NUMERALS.sub(lambda match: _in_digits(match[0]), text)
    for pattern in patterns:
        for match in pattern.finditer(text):
            year, month, *day = map(int, match.groups())
            year += _REPUBLIC_EPOCH if year < _REPUBLIC_EPOCH - 1000 else 0
            if date := _iso(year, month, *day or [1]):
                return date if day else date[:7]
    return None


def _in_digits(numeral: str) -> str:
    """For years, months and days: 二〇二五, 一百一十四, 七十六, 廿三."""
    digits = numeral.replace("廿", "二十").replace("卅", "三十").translate(_DIGITS)
    counted = re.fullmatch(r"(?:(\d)百)?(?:(\d?)(十))?0?(\d?)", digits)
    if digits.isdigit() or not counted:
        return digits
    tens = int(counted[2] or 1) if counted[3] else 0
    return str(100 * int(counted[1] or 0) + 10 * tens + int(counted[4] or 0))


def date_in_path(path: PurePath) -> str | None:
    """The date nearest the file: in its name, in a folder's, or spread over 2025/03/01.

    A month alone counts only where there is no day.
    """
    endings = ["/".join(path.parts[first:]) for first in reversed(range(len(path.parts)))]
    dates = (
        find_date(text, forms) for forms in (_DAY_PATTERNS, _MONTH_PATTERNS) for text in endings
    )
    return next(filter(None, dates), None)


def date_in_tags(tags: Mapping[str, str], month: str | None = None) -> str | None:
    """With `month`, which is known already, only a day of that month is taken."""
    values = {name.lower(): _in_broadcast_time(value) for name, value in tags.items()}
    dates = [find_date(values.get(name, "")) for name in _DATE_TAGS]
    month = month or (
        None if any(dates[:-1]) else find_date(values.get("date", ""), _MONTH_PATTERNS)
    )
    # Cameras and converters without a clock write the start of their system's time.
    real = (date for date in dates if date and date not in ("1970-01-01", "1904-01-01"))
    return next((date for date in real if date.startswith(month or "")), month)


def _in_broadcast_time(value: str) -> str:
    """The morning news of the 2nd is recorded on the 1st by universal time."""
    found = _UNIVERSAL_TIME.search(value)
    try:
        return str(dt.datetime.fromisoformat(found[0]) + _BROADCAST_OFFSET) if found else value
    except (ValueError, OverflowError):
        return value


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
    if match := _REPUBLIC_CELL.match(cell):
        return _iso(int(match[1]) + _REPUBLIC_EPOCH, int(match[2]), int(match[3]))
    if match := _EXCEL_DAY.fullmatch(cell):
        return (_EXCEL_EPOCH + dt.timedelta(int(match[1]))).isoformat()
    return find_date(cell) or _spelled_date(cell) or find_date(cell, _MONTH_PATTERNS)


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
