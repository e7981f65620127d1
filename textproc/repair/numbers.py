"""Write a recogniser's numbers as an editor would, and mend or flag those that it misheard."""

import re
from decimal import Decimal
from statistics import fmean
from typing import NamedTuple

from lm.scoring import LanguageModel
from textproc.normalise import normalise
from textproc.numbers import number_rewrites, spell_ordinals
from textproc.words import Segmenter

IMPOSSIBLE = "there is no such date or time as {}; listen to check"
MENDED = "{} was heard, and written as {}; listen to check"

_SPELLED = "零一二两三四五六七八九十百千"
_ALONE = f"(?<![0-9.{_SPELLED}第])"
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_LATER_MONTH = "(?:1[0-2]|[2-9]|十[一二]?|[二三四五六七八九])"
# The same value, written as Whisper does and as editors do.
_RESTYLED = (
    (f"[0-9]+%之(?=[0-9{_SPELLED}])", "百分之"),
    (r"(?<=[0-9%]) +(?=[\u4e00-\u9fff%])|(?<=[\u4e00-\u9fff]) +(?=[0-9])", ""),
    ("(?<=[0-9])点(?=[0-9]+(?:[万亿%倍级]|个百分点))", "."),
)
# The five-year plans and the party's congresses are names, and so are in words.
_SET_NAME = re.compile(
    f"{_ALONE}(?:1[1-6]5(?=规划|时期|期间|以来|开局|收官)|1[1-6](?=五(?![0-9{_SPELLED}]))"
    "|(?:(?<=党的)|(?<=中共))[12][0-9](?=大)|[12][0-9](?=大(?:以来|报告|精神)))"
)
# The 至 of 1至9月 is lost, or taken for a word that sounds like it.
_MONTH_RANGE = re.compile(
    f"{_ALONE}1(1[0-2]|[3-9])月(?![龄饼大0-9])|{_ALONE}[1一][直之治制致只支]({_LATER_MONTH})月"
)
_RANGE_START = re.compile(f"{_ALONE}[一二两三四五六七八九十]{{1,3}}(?=[至到][0-9])")
_PERCENT_RANGE = re.compile(
    f"(?<=%[至到])(?:{_NUMBER}|[{_SPELLED}点]+)(?=[，。；、的]|之间|左右)"
    f"|(?<![0-9.年月日])(?P<first>{_NUMBER})(?=[至到](?P<last>{_NUMBER})%)"
)
_MIXED_AMOUNT = re.compile(f"{_ALONE}([0-9]{{1,4}})万([1-9][0-9]{{2,3}}|[1-9]千)(?![0-9.万亿年百])")
_LONG_AMOUNT = re.compile(r"(?<![0-9.a-zA-Z])[1-9][0-9]{0,7}0000(?=[多余]?(?:[元人吨亩]|[美欧]元))")
# Editors use digits before these. Before other words, only from eleven on.
_MEASURES = re.compile(
    "[多余]?(?:个百分点|[万亿]+[多余]?[元美欧人吨亩]|平方|立方|公[里斤顷]|千[米瓦]|摄氏度|[美欧港]元)"
    f"|月(?:份|[0-9{_SPELLED}]{{1,3}}[日号])"
)
_COUNTED = re.compile(
    "[多余]?(?:[万亿年岁名人家个所座项件起户例架艘辆台吨亩元米天倍]|周年|小时|分钟)"
)
_LUNAR = re.compile(f"(?:[农阴]历|[正腊]月)[{_SPELLED}月]*$")

# 二十亿 and 二十一 differ only in a tone.
_LOST_HUNDRED_MILLION = re.compile(
    r"(?<![0-9.,])([0-9]{0,3}[1-9])1(元|[美欧港日]元|英镑|人民币|立方米|千瓦时|人次|[吨斤])"
)
_SAMPLE_AMOUNTS = (2, 3, 5, 10, 20, 30, 50, 100)
_LEAST_GAIN = 1.3  # in the trigram's log10 probability
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_DATE = re.compile(r"(?<![0-9.])([0-9]{1,9})月(?![龄饼大])(?:([0-9]{1,9})[日号])?")
_CLOCK = re.compile(r"(?<![0-9.小])([0-9]{1,9})[时点]([0-9]{1,9})分")


class Written(NamedTuple):
    text: str
    warnings: tuple[str, ...] = ()


def write_numbers(text: str, model: LanguageModel, segmenter: Segmenter) -> Written:
    """For one Simplified sentence. A number whose value was guessed at gets a warning."""
    warnings = []

    def mended(heard: re.Match[str], written: str) -> str:
        if written != heard[0]:
            warnings.append(MENDED.format(heard[0], written))
        return written

    def month_range(heard: re.Match[str]) -> str:
        is_split_word = not _starts_word(text, heard.start(), segmenter)
        return mended(heard, heard[0] if is_split_word else f"1至{_digits(heard[1] or heard[2])}月")

    def amount(heard: re.Match[str]) -> str:
        is_large = _gain_of_hundred_millions(heard, model, segmenter) >= _LEAST_GAIN
        return mended(heard, f"{heard[1]}0亿{heard[2]}" if is_large else heard[0])

    text = _in_editors_style(_MONTH_RANGE.sub(month_range, text), segmenter)
    text = _LOST_HUNDRED_MILLION.sub(amount, text)
    return Written(text, (*warnings, *map(IMPOSSIBLE.format, _impossible(text))))


def _in_editors_style(text: str, segmenter: Segmenter) -> str:
    for pattern, restyled in _RESTYLED:
        text = re.sub(pattern, restyled, text)
    for start, end, digits in reversed(list(number_rewrites(text))):
        if _takes_digits(text[:start][-8:], text[start:end], digits, text[end:][:9]):
            text = text[:start] + digits + text[end:]
    text = _RANGE_START.sub(
        lambda low: _digits(low[0]) if _starts_word(low.string, low.start(), segmenter) else low[0],
        text,
    )
    text = _PERCENT_RANGE.sub(_with_percent_sign, text)
    text = _LONG_AMOUNT.sub(lambda found: _short_amount(int(found[0])), text)
    text = _MIXED_AMOUNT.sub(_one_amount, text)
    return spell_ordinals(_SET_NAME.sub(lambda name: _spelled(name[0]), text))


def _takes_digits(before: str, spelled: str, digits: str, after: str) -> bool:
    if before.endswith("第") or spelled == "百分之百" or _LUNAR.search(before):
        return False
    if before.endswith(("万", "亿")) or re.match(f"[万亿]+[{_SPELLED}]", after):
        return False  # a part of a longer number
    if "." in digits and "%" not in digits:
        return not after.startswith(("分", "十"))  # 八点零五分 is a time of day
    if "%" in digits or "," in spelled or _MEASURES.match(after):
        return True
    if after.startswith(("日", "号")):
        return before.endswith("月") or int(digits) > 10
    if after.startswith("月"):
        return bool(re.search(f"年$|[0-9{_SPELLED}][至到]$", before))
    is_round = spelled in ("一百", "一千") and not after.startswith(("多", "余", "万", "亿"))
    return int(digits) > 10 and not is_round and bool(_COUNTED.match(after))


def _digits(spelled: str) -> str:
    """As it is, if it is no one number."""
    found = normalise(f"百分之{spelled}")
    return found[:-1] if found.endswith("%") else spelled


def _spelled(digits: str) -> str:
    from cn2an import an2cn

    return "".join(an2cn(part) for part in (digits[:2], digits[2:]) if part)


def _with_percent_sign(bound: re.Match[str]) -> str:
    """Speech says 百分之 once for both ends of a range."""
    digits = _digits(bound[0])
    is_range = not bound["first"] or float(bound["first"]) < float(bound["last"])
    return f"{digits}%" if is_range and digits[-1].isdigit() else bound[0]


def _short_amount(value: int) -> str:
    unit, size = ("亿", 10**8) if value >= 10**8 else ("万", 10**4)
    return f"{Decimal(value) / size:f}{unit}"


def _one_amount(found: re.Match[str]) -> str:
    value = int(found[1]) * 10**4 + int(found[2].replace("千", "000"))
    is_exact = value % 1000 or found.string[found.end() :].startswith(("多", "余"))
    return str(value) if is_exact else _short_amount(value)


def _starts_word(text: str, place: int, segmenter: Segmenter) -> bool:
    """The 一 of 统一 or 万一 is no number."""
    return not place or len(segmenter.tokens(text[max(place - 3, 0) : place + 1])[-1]) == 1


def _gain_of_hundred_millions(
    amount: re.Match[str], model: LanguageModel, segmenter: Segmenter
) -> float:
    """How much likelier the news is to put some 亿 here than a plain number."""
    left = segmenter.cut(normalise(re.split(r"\W", amount.string[: amount.start()])[-1][-10:]))

    def fit(number: str) -> float:
        """Less what the amount scores anywhere, since the news is full of large sums."""
        alone = model.score([number, amount[2]], bos=False, eos=False)
        return model.score([*left, number, amount[2]], bos=False, eos=False) - alone

    return fmean(fit(f"{n}亿") - fit(str(n)) for n in _SAMPLE_AMOUNTS)


def _impossible(text: str) -> list[str]:
    dates = [
        date[0]
        for date in _DATE.finditer(text)
        if not 1 <= int(date[1]) <= 12
        or not 1 <= int(date[2] or 1) <= _DAYS_IN_MONTH[int(date[1]) - 1]
    ]
    return dates + [t[0] for t in _CLOCK.finditer(text) if int(t[1]) > 24 or int(t[2]) > 59]
