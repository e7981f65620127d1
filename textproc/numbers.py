"""Finds spelled-out numbers, so that 百分之五 and 5% meet."""

import re
from collections.abc import Iterator
from functools import lru_cache

_DIGIT = "零〇一二两三四五六七八九"
_DIGIT_VALUES = str.maketrans(_DIGIT, "00122" + "3456789")
# 万 and 亿 stay as written, as they do in print: 3.5万.
_WHOLE = f"[{_DIGIT}十][{_DIGIT}十百千]{{0,8}}"
_NUMBER = f"{_WHOLE}(?:点[{_DIGIT}]{{1,4}})?"

UNITS = (
    "个百分点|平方公里|平方千米|立方米|平方米|摄氏度|千瓦时|人民币|周年|周岁|小时|分钟|公里|千米|公斤|"
    "公顷|千瓦|美元|欧元|英镑|日元|港元|人次|架次|季度|世纪|年代|月份|个月|"
    "[年月日号天时秒岁名人位个家所座项件起场次届期轮批条艘架辆台部份户例枚支只种类级度倍米吨亩元国省市]"
)

# A numeral counts only where its neighbours show it to be one: 三亚 and 十分 are words.
_SPELLED = re.compile(
    f"(?=[百十0-9{_DIGIT}])(?:"  # lets the search skip most characters at once
    f"百分之(?P<percent>{_NUMBER}|百|[0-9]+(?:\\.[0-9]+)?)"
    f"|(?<![{_DIGIT}十百千0-9几数上])(?:"
    f"(?<=第)(?P<ordinal>{_WHOLE})"
    f"|(?P<year>[一二][{_DIGIT}]{{3}})(?=年|[^{_DIGIT}十百千])"
    f"|(?!一[^{_DIGIT}十百千万亿点月]|两[^百千万亿点])"
    f"(?P<counted>{_NUMBER})(?=[万亿]|[多余]?(?:{UNITS}))"
    f"|(?<=月)(?P<day>一)(?=[日号]))"
    r"|(?<![0-9.])(?<![0-9],)(?P<grouped>[0-9]{1,3}(?:,[0-9]{3})+)(?![0-9]))"
)
_SMALL_ORDINAL = re.compile(
    "(?<=第)(?:1[0-9]|[1-9])(?=[届批期轮集])|(?<=第)(?:[1-4][0-9]|[1-9])(?=次)"
    "|(?<![0-9.第])1[0-9](?=届)"
)


@lru_cache(maxsize=50_000)
def _digits(spelled: str) -> str | None:
    whole, point, fraction = spelled.partition("点")
    if whole == "百":
        return "100"
    if set(whole) & set("十百千"):
        if re.search("[一二两三四五六七八九]{2}", whole):
            return None  # 十四五 is a name, 三四十 a range
        import cn2an

        try:
            whole = str(int(cn2an.cn2an(whole.replace("〇", "零"), "normal")))
        except (ValueError, KeyError):
            return None
    elif 1 < len(whole) < 4 and not set(whole) & set("零〇") and whole[0] not in "0123456789":
        return None  # 三四个 is a range
    return (whole + ("." if point else "") + fraction).translate(_DIGIT_VALUES)


def number_rewrites(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield (start, end, digits) for each number in Simplified text that isn't plain digits."""
    for match in _SPELLED.finditer(text):
        kind = match.lastgroup or ""
        found = match[kind]
        digits = found.replace(",", "") if kind == "grouped" else _digits(found)
        if digits:
            yield match.start(), match.end(), digits + ("%" if kind == "percent" else "")


def spell_ordinals(text: str) -> str:
    """Whisper writes 第14届 where editors write 第十四届. They use digits for larger ordinals."""
    from cn2an import an2cn

    return _SMALL_ORDINAL.sub(lambda number: an2cn(number[0]), text)
