"""How Chinese characters sound, for finding the ones that a recogniser confuses."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import islice, product
from typing import NamedTuple

_TONE_MARKS = "\u0304\u0301\u030c\u0300"
# Distinctions that many speakers don't make: zh/z, ch/c, sh/s, n/l, -ing/-in, -eng/-en.
_BLURS = re.compile(r"(?<=[zcs])h|(?<=[ie]n)g")
# Other characters' further syllables are archaic or rare, and would only add false matches.
_POLYPHONES = frozenset(
    "长行重乐调率省传朝都还会降角觉了模便曾差参藏弹地得的给和解卡壳校系血折着似宿厦属盛圈区"
    "朴仇单查露落绿薄称畜恶吓轧粘什识塞蚌秘柏莎奇娜那勒伽堡泊脉削剥辟幢匙钥吁颤嚼咳弄牟尉蔚番纤莞"
)
_MOST_PRONUNCIATIONS = 16
UNLIKE = 3


class Pronunciation(NamedTuple):
    syllable: str
    tone: str
    blurred: str


@cache
def readings(character: str) -> tuple[Pronunciation, ...]:
    """The commonest first; none for what isn't a Chinese character."""
    from pypinyin.pinyin_dict import pinyin_dict

    listed = pinyin_dict.get(ord(character), "").split(",")[:3]
    every = [_parse(marked) for marked in listed if marked]
    return tuple(r for r in every if character in _POLYPHONES or r.syllable == every[0].syllable)


@cache
def sounds(character: str) -> tuple[str, ...]:
    """The character's blurred syllables, or else the character itself."""
    return tuple(dict.fromkeys(reading.blurred for reading in readings(character))) or (character,)


@cache
def distance(first: str, second: str) -> int:
    """0 for homophones, 1 if the tone differs, 2 if only blurred sounds agree, 3 if unlike."""
    return min(
        (
            2 if one.syllable != other.syllable else int(one.tone != other.tone)
            for one in readings(first)
            for other in readings(second)
            if one.blurred == other.blurred
        ),
        default=UNLIKE,
    )


def is_near(first: str, second: str) -> bool:
    """Whether two characters' blurred syllables are at most a letter apart, as pai and pan are."""
    from rapidfuzz.distance import Levenshtein

    return len(second) == 1 and any(
        Levenshtein.distance(one.blurred, other.blurred) <= 1
        for one in readings(first)
        for other in readings(second)
    )


@cache
def _parse(marked: str) -> Pronunciation:
    letters = unicodedata.normalize("NFD", marked)
    syllable = "".join(letter for letter in letters if letter not in _TONE_MARKS)
    tone = "".join(letter for letter in letters if letter in _TONE_MARKS)
    return Pronunciation(syllable, tone, re.sub("^n(?=.)", "l", _BLURS.sub("", syllable)))


class SoundIndex:
    """Finds the words that a stretch of text could have been, by sound alone."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[str, list[str]] = {}
        self._prefixes: set[str] = set()
        for word in words:
            for syllables in islice(product(*map(sounds, word)), _MOST_PRONUNCIATIONS):
                self._words.setdefault(" ".join(syllables), []).append(word)
        for key in self._words:
            while (key := key.rpartition(" ")[0]) and key not in self._prefixes:
                self._prefixes.add(key)

    def starting_at(self, text: str, start: int) -> list[str]:
        """The words that sound like the text from `start` on, shorter ones first."""
        found: list[str] = []
        prefixes = [""]
        for position in range(start, len(text)):
            keys = [prefix + sound for prefix in prefixes for sound in sounds(text[position])]
            found += [word for key in keys for word in self._words.get(key, ())]
            prefixes = [f"{key} " for key in keys if key in self._prefixes]
            if not prefixes:
                break
        return list(dict.fromkeys(found))
