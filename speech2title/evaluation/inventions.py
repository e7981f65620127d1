"""Counts the names and numbers in a title that its story lacks.

The title methods have a check of their own. This one shares no code with it, so that it can fail.
"""

import re
from contextlib import suppress

from speech2title.evaluation.measures import folded

_NUMERALS = "零〇一二两三四五六七八九十百千"
_NUMBER = f"[0-9]+(?:,[0-9]{{3}})*(?:\\.[0-9]+)?|[{_NUMERALS}]+(?:点[{_NUMERALS}]+)?"
_UNITS = "%年月日号时岁天人名位个家所座项件起场次届期架艘辆台户例米吨亩元倍"
_AMOUNT = re.compile(f"(百分之)?({_NUMBER})[多余]?([万亿]*)[多余]?([{_UNITS}]?)")
_SAME_UNIT = str.maketrans("号名位", "日人人")
_PERSON_TAGS, _OTHER_NAME_TAGS = ("nr", "nrt", "nrfg"), ("ns", "nt")
_LETTERS_AN_INITIAL = 4  # 发改委 stands for 发展和改革委员会


def _value(number: str) -> float | str:
    import cn2an

    with suppress(ValueError, KeyError):
        if number[0].isascii():
            return float(number.replace(",", ""))
        return float(cn2an.cn2an(number.replace("〇", "零"), "smart"))
    return number


def _amounts(text: str) -> dict[tuple[float | str, str, str], str]:
    """Each amount's value, scale and unit, and how it is written."""
    return {
        (_value(found[2]), found[3], "%" if found[1] else found[4].translate(_SAME_UNIT)): found[0]
        for found in _AMOUNT.finditer(text)
    }


def _invented_numbers(title: str, story: str) -> list[str]:
    known = set(_amounts(story))
    known |= {(value, scale, "") for value, scale, _ in known}
    # 一, or a numeral with no unit, is most often part of a word, as in 一起 or 三亚.
    return [
        written
        for amount, written in _amounts(title).items()
        if amount not in known
        and (written[0].isascii() or (amount[2] and amount[0] != 1 and written not in story))
    ]


def _is_shortened(name: str, story: str) -> bool:
    gap = f"\\w{{0,{_LETTERS_AN_INITIAL}}}"
    return re.search(gap.join(map(re.escape, name)), story) is not None


def _invented_names(title: str, story: str) -> list[str]:
    import rjieba

    found = []
    for word, tag in rjieba.tag(title):
        if tag not in _PERSON_TAGS + _OTHER_NAME_TAGS or len(word) < 2 or word in story:
            continue
        if not rjieba.has_word(word):  # a guess, which may be two of the story's words side by side
            is_invented = not set(word) <= set(story)
        else:
            is_invented = tag in _PERSON_TAGS or not _is_shortened(word, story)
        found += [word] * is_invented
    return found


def _invented_latin_names(title: str, story: str) -> list[str]:
    """In Chinese, any Latin word. In English, one with a capital, unless most words have one."""
    words = re.findall(r"[A-Za-z][A-Za-z0-9]+", title)
    if title.isascii():
        long_words = [word for word in words[1:] if len(word) > 3]
        has_capitals_throughout = all(word[0].isupper() for word in long_words)
        words = [] if has_capitals_throughout else [w for w in words[1:] if w[0].isupper()]
    return [word for word in words if word.lower() not in story]


def invented_facts(title: str, text: str) -> list[str]:
    ours, story = folded(title), folded(text)
    found = _invented_numbers(ours, story) + _invented_names(ours, story)
    return list(dict.fromkeys(found + _invented_latin_names(title, story)))
