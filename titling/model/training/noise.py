"""Makes written stories look like a recogniser's output, for training on both."""

import random
import re
from collections import defaultdict
from functools import cache

from textproc.script import to_simplified

_SILENT_MARKS = re.compile('[“”‘’「」『』《》（）()"]')
_LOST_COMMA, _COMMA_AS_STOP, _STOP_AS_COMMA, _HOMOPHONE = 0.2, 0.1, 0.2, 0.03
_FALSE_COMMA = 0.004  # for each character, of those that repair leaves


@cache
def homophones() -> dict[str, list[str]]:
    from pypinyin import lazy_pinyin

    rows, cells = range(0xB0, 0xD7), range(0xA1, 0xFF)  # GB 2312's common characters
    characters = [bytes([row, cell]).decode("gb2312") for row in rows for cell in cells]
    by_sound = defaultdict(list)
    for character, sound in zip(characters, lazy_pinyin(characters), strict=True):
        by_sound[sound].append(character)
    return {character: alike for alike in by_sound.values() for character in alike}


def as_heard(text: str, seed: int) -> str:
    """Without quotation marks or paragraphs, with unreliable punctuation and some homophones.

    Numbers need no such care: normalisation gives both of their forms the same words.
    """
    chance, heard = random.Random(seed), []
    for character in _SILENT_MARKS.sub("", to_simplified(text)).replace("\n", ""):
        draw = chance.random()
        if character in "，,、；：":
            lost = draw < (0.6 if character == "、" else _LOST_COMMA)
            character = "" if lost else "。" if draw > 1 - _COMMA_AS_STOP else "，"
        elif character in "。！":
            character = "，" if draw < _STOP_AS_COMMA else "。"
        elif draw > 1 - _FALSE_COMMA:
            character += "，"
        elif draw < _HOMOPHONE:
            character = chance.choice(homophones().get(character, [character]))
        heard.append(character)
    return "".join(heard)
