"""Tell UTF-8, UTF-16, GB18030 and Big5 apart.

General detectors guess badly on a glossary of three names. Here the question is narrower: which
reading of the bytes is made of everyday Chinese characters?
"""

import codecs
import math
import re
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from speech2title.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNMARKED = ("gb18030", "cp950", "big5hkscs", "utf-16-le", "utf-16-be")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_NON_ASCII = re.compile("[^\x00-\x7f]")
_PUNCTUATION = "，。、；：？！“”‘’（）《》〈〉「」『』【】—…·‧％．～－　"
_SAMPLE_CHARACTERS = 2000
_PLAUSIBLE_SHARE = 0.6
_CLEAR_LEAD = 0.25
_CLEAR_ODDS = math.log(20)


def decode(data: bytes | bytearray, source: str) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _decode_known(data, encoding, source)
    if (text := _attempt(data, "utf-8")) is not None:
        return text
    if _is_mostly_utf8(data):
        return _decode_known(data, "utf-8", source)
    if (text := _attempt(data, "cp1252")) and _is_western(text):
        return text
    readings = {text for name in _UNMARKED if (text := _attempt(data, name)) is not None}
    return _likeliest(readings, source)


def _attempt(data: bytes | bytearray, encoding: str) -> str | None:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    # A stray control character is a slip; many mean another encoding, or no text at all.
    start = text[:_SAMPLE_CHARACTERS]
    return text if len(_CONTROL.findall(start)) <= len(start) // 200 else None


def _decode_known(data: bytes | bytearray, encoding: str, source: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{source}: line {line} is not valid {encoding.upper()}, so the file is damaged or "
            "mixes encodings; save it again as UTF-8"
        ) from error


def _is_mostly_utf8(data: bytes | bytearray) -> bool:
    sample = _sample(data[: 1 << 20].decode("utf-8", "replace"))
    return len(sample) >= 10 and sample.count("\ufffd") < len(sample) / 10


def _is_western(text: str) -> bool:
    """Accents and curly quotes stand alone among letters; Chinese bytes come in runs."""
    start = text[:100_000]
    runs = re.findall("[^\x00-\x7f]+", start)
    alone = sum(len(run) == 1 for run in runs)
    return 0 < len(runs) < len(start) / 8 and alone >= 0.9 * len(runs)


def _likeliest(readings: set[str], source: str) -> str:
    shares = {text: _everyday_share(_sample(text)) for text in readings}
    best = max(shares.values(), default=0)
    if best < _PLAUSIBLE_SHARE:
        raise InputError(
            f"{source}: is not text in UTF-8, UTF-16, GB18030 or Big5; save it again as UTF-8"
        )
    close = [text for text in sorted(readings) if shares[text] > best - _CLEAR_LEAD]
    if len(close) == 1:
        return close[0]
    close.sort(key=_commonness, reverse=True)
    # The two Big5 tables differ in a few symbols only, which is no ambiguity.
    rivals = [text for text in close if _hanzi(text) != _hanzi(close[0])]
    if rivals and _commonness(close[0]) - _commonness(rivals[0]) < _CLEAR_ODDS:
        raise InputError(
            f"{source}: too short to tell its encoding (GB18030 or Big5); save it as UTF-8"
        )
    return close[0]


def _sample(text: str) -> str:
    first = _NON_ASCII.search(text)
    start = first.start() if first else 0
    return "".join(_NON_ASCII.findall(text[start : start + 50_000])[:_SAMPLE_CHARACTERS])


def _hanzi(text: str) -> list[str]:
    return re.findall("[\u4e00-\u9fff]", _sample(text))


def _everyday_share(sample: str) -> float:
    return sum(map(_is_everyday, sample)) / len(sample) if sample else 1.0


def _is_everyday(character: str) -> bool:
    """Both national standards list their frequent characters in a block of their own."""
    return (
        character in _PUNCTUATION
        or "！" <= character <= "～"
        or b"\xb0\xa1" <= character.encode("gb2312", "ignore") <= b"\xd7\xf9"
        or b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
    )


def _commonness(text: str) -> float:
    """The log-likelihood of the characters, by their frequency in jieba's dictionary."""
    from textproc.script import to_simplified

    counts = _character_counts()
    total = counts.total()
    sample = to_simplified(_sample(text))
    return sum(math.log((counts[character] + 1) / total) for character in sample)


@cache
def _character_counts() -> Counter[str]:
    spec = find_spec("jieba")
    assert spec and spec.origin
    counts: Counter[str] = Counter(dict.fromkeys(_PUNCTUATION, 100_000))
    for line in Path(spec.origin).with_name("dict.txt").read_text("utf-8").splitlines():
        word, count, _ = line.split(" ")
        if len(count) > 1:
            for character in word:
                counts[character] += int(count)
    return counts
