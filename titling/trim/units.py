"""Groups a story's tokens into units that a title keeps or drops whole.

A unit is a word, a name, a number with its measure word, a date, or a quoted term.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from textproc.numbers import UNITS
from textproc.tags import PERSON, PLACE, is_name, part_of_speech, word_kind
from textproc.words import is_word
from titling.tokens import CLAUSE_MARKS, TokenisedText
from titling.trim.grammar import Grammar
from titling.trim.scorers import VERB_STATISTIC, TrimScorers

MOST_TOKENS = 220  # titles come from a story's opening; later words only add to the counts
_BRACKETS = {"(": ")", "[": "]", "【": "】", "<": ">"}
_QUOTES = {"《": "》", "“": "”", "‘": "’", '"': '"', "〈": "〉"}
_LONGEST_QUOTED = {"《": 45, "〈": 45}
_LONGEST_TERM = 30
_JOINERS = frozenset("·-—–~/+&.:×•")
_MEASURE_WORD = re.compile(f"[多余]?(?:{UNITS})|[多余万亿]")
_TIME_SPAN = re.compile("[0-9][年月]|季度|半年")


class Role(IntEnum):
    NOUN = 0
    NAME = 1
    QUOTED = 2
    NUMBER = 3
    ADJECTIVE = 4
    PERIOD = 5
    DAY = 6
    VERB = 7
    ADVERB = 8
    PREPOSITION = 9
    CONNECTIVE = 10
    COORDINATOR = 11
    DE = 12
    PARTICLE = 13
    BREAK = 14


NAMING = frozenset({Role.NOUN, Role.NAME, Role.QUOTED})
NOMINAL = NAMING | {Role.NUMBER, Role.ADJECTIVE}


@dataclass(slots=True, eq=False)
class Unit:
    first: int  # tokens
    stop: int
    text: str
    words: list[str]
    head: str
    row: int  # of the head's statistics
    role: Role = Role.NOUN
    negates: bool = False
    hedges: bool = False
    index: int = -1  # among the story's units that are no break

    @property
    def guards(self) -> bool:
        return self.negates or self.hedges


class _Word(NamedTuple):
    """What is known of a word by itself. Kept, since most words come again and again."""

    row: int
    role: Role
    negates: bool
    hedges: bool
    name_piece: bool
    stray: bool  # a lone character, which beside a name is usually part of it
    binds: bool  # whether any next word could belong to it


@lru_cache(maxsize=40_000)
def _word(word: str, grammar: Grammar, weights: TrimScorers) -> _Word:
    row = weights.row(word)
    role = _role(word, float(weights.statistics[row, VERB_STATISTIC]), grammar)
    is_chinese = word >= "\u3400" and word not in grammar.prefixes
    name_piece = is_chinese and (
        (role == Role.NAME and word_kind(word) == PERSON) or not weights.knows(word)
    )
    stray = (
        is_chinese and len(word) == 1 and role in NOMINAL and part_of_speech(word)[0] in "nzjgkeo"
    )
    plain = not (role == Role.NAME and len(word) > 2)
    negates, hedges = (plain and bool(p.search(word)) for p in (grammar.negation, grammar.hedge))
    hedges = hedges or word in grammar.stances  # without its 指控, an accusation would be a fact
    binds = name_piece or stray or not is_chinese or role in (Role.NAME, Role.NUMBER)
    return _Word(row, role, negates, hedges, name_piece, stray, binds)


class _Grouper:
    def __init__(self, text: TokenisedText, grammar: Grammar, weights: TrimScorers) -> None:
        self.tokens, self.grammar, self.weights = text.tokens, grammar, weights
        self.size = len(self.tokens)
        self.days = {}
        limit = text.starts[MOST_TOKENS] + 200 if self.size > MOST_TOKENS else 1 << 30
        for match in grammar.day.finditer(text.normalised.text, 0, limit):
            first, stop = (bisect_left(text.starts, place) for place in match.span())
            last_end = text.starts[stop - 1] + len(self.tokens[stop - 1])
            if first < stop and (text.starts[first], last_end) == match.span():
                self.days[first] = stop

    def closing(self, start: int, closer: str, longest: int) -> int | None:
        """The token after the closing mark, if that comes soon enough."""
        length = 0
        for place in range(start + 1, self.size):
            if self.tokens[place] == closer:
                return place + 1
            length += len(self.tokens[place])
            if length > longest or self.tokens[place] in "\n。":
                break
        return None

    def quoted_end(self, start: int) -> int | None:
        opener = self.tokens[start]
        stop = self.closing(start, _QUOTES[opener], _LONGEST_QUOTED.get(opener, _LONGEST_TERM))
        if stop is None or not any(map(is_word, self.tokens[start:stop])):
            return None
        is_speech = opener not in _LONGEST_QUOTED and (
            self.tokens[stop - 2] in CLAUSE_MARKS or (start and self.tokens[start - 1] in ":")
        )
        return None if is_speech else stop

    def word(self, word: str) -> _Word:
        return _word(word, self.grammar, self.weights)

    def _binds(self, left: str, right: str) -> bool:
        if left[0].isdigit() or (left in "多余" and _MEASURE_WORD.match(right)):
            return (
                bool(_MEASURE_WORD.match(right))
                or right[0].isdigit()
                or part_of_speech(right) in "qm"
            )
        if right in self.grammar.suffixes and len(left) > 1:
            return self.word(left).role in (Role.NOUN, Role.NAME, Role.VERB)
        if left in self.grammar.prefixes:
            return right[0].isdigit() or part_of_speech(right)[0] in "nmqj" or left in "第副"
        if left.isascii() and right.isascii():
            return True
        one, other = self.word(left), self.word(right)
        if (one.name_piece and (other.name_piece or other.stray)) or (
            one.stray and other.name_piece
        ):
            return True
        return word_kind(left) == PLACE and right in "省市县区州镇乡村国港湾岛河江湖山邦"

    def word_end(self, start: int) -> int:
        stop = start + 1
        while stop < self.size and stop not in self.days:
            left, right = self.tokens[stop - 1], self.tokens[stop]
            after = self.tokens[stop + 1] if stop + 1 < self.size else "。"
            is_range = right in "至到比" and after[0].isdigit() and self.tokens[start][0].isdigit()
            if (right in _JOINERS - CLAUSE_MARKS or is_range) and is_word(after):
                stop += 2
            elif (is_word(right) and self._binds(left, right)) or right in "℃°+":
                stop += 1
            else:
                break
        return stop

    def unit(self, first: int, stop: int, role: Role | None = None) -> Unit:
        tokens = self.tokens[first:stop]
        words = [token for token in tokens if is_word(token)]
        numbers = [word for word in words if word[0].isdigit()]
        head, text = max(numbers or words or tokens, key=len), "".join(tokens)
        if role is not None:
            return Unit(first, stop, text, words, head, self.word(head).row, role)
        known = list(map(self.word, words))
        role = Role.NAME if any(word.role == Role.NAME for word in known) else Role.NOUN
        if numbers:
            role = Role.PERIOD if _TIME_SPAN.search(text) else Role.NUMBER
        negates = any(word.negates for word in known)
        hedges = not numbers and any(word.hedges for word in known)
        return Unit(first, stop, text, words, head, self.word(head).row, role, negates, hedges)

    def word_unit(self, start: int) -> Unit:
        token = self.tokens[start]
        word, following = (
            self.word(token),
            self.tokens[start + 1] if start + 1 < self.size else "。",
        )
        may_go_on = word.binds or following in _JOINERS or following in self.grammar.suffixes
        stop = self.word_end(start) if may_go_on else start + 1
        if stop > start + 1:
            return self.unit(start, stop)
        return Unit(
            start, stop, token, [token], token, word.row, word.role, word.negates, word.hedges
        )

    def next_unit(self, start: int) -> tuple[Unit | None, int]:
        token = self.tokens[start]
        if start in self.days:
            return self.unit(start, self.days[start], Role.DAY), self.days[start]
        if is_word(token):
            unit = self.word_unit(start)
            return unit, unit.stop
        if token in _BRACKETS and (stop := self.closing(start, _BRACKETS[token], 60)):
            aside = self.unit(start, stop)
            return (aside if aside.guards and len(aside.text) < 9 else None), stop
        if token in _QUOTES and (stop := self.quoted_end(start)):
            return self.unit(start, stop, Role.QUOTED), stop
        if token in "$£€-±" and self._signs_a_number(start):
            stop = self.word_end(start + 1)
            return self.unit(start, stop), stop
        role = Role.COORDINATOR if token == "、" else Role.BREAK
        return self.unit(start, start + 1, role), start + 1

    def _signs_a_number(self, place: int) -> bool:
        return place + 1 < self.size and self.tokens[place + 1][0].isdigit()


def _closed_role(text: str, grammar: Grammar) -> Role | None:
    for words, role in (
        (grammar.coordinators, Role.COORDINATOR),
        (grammar.connectives, Role.CONNECTIVE),
        (grammar.prepositions, Role.PREPOSITION),
        (grammar.adverbs, Role.ADVERB),
        (grammar.verbs, Role.VERB),
        (grammar.nouns, Role.NOUN),
        (("的",), Role.DE),
    ):
        if text in words:
            return role
    return None


_TAG_ROLES = {
    "d": Role.ADVERB,
    "p": Role.PREPOSITION,
    "c": Role.CONNECTIVE,
    "u": Role.PARTICLE,
    "y": Role.PARTICLE,
    "m": Role.NUMBER,
    "t": Role.PERIOD,
    "a": Role.ADJECTIVE,
    "b": Role.ADJECTIVE,
}
# How verb-like its company must be for a word to count as a verb, by its dictionary tag.
_VERB_LIKENESS = {"v": 0.025, "vn": 0.1, "l": 0.08, "i": 0.08, "eng": 0.2, "n": 0.17}


def _role(word: str, verbness: float, grammar: Grammar) -> Role:
    if (role := _closed_role(word, grammar)) is not None:
        return role
    if is_name(word) and verbness < 0.3:
        return Role.NAME
    tag = part_of_speech(word)
    if tag[0] in _TAG_ROLES:
        return Role.ADVERB if tag[0] == "a" and verbness > 0.12 else _TAG_ROLES[tag[0]]
    return Role.VERB if verbness >= _VERB_LIKENESS.get(tag, 0.17) else Role.NOUN


def _fit_to_context(unit: Unit, previous: Unit) -> None:
    is_serial = (
        previous.role == Role.DAY and previous.text[-1] == "号" and "月" not in previous.text
    )
    if is_serial and unit.role in (Role.NOUN, Role.NUMBER) and part_of_speech(unit.head)[0] != "v":
        previous.role = Role.NUMBER
    elif previous.text == "为" and unit.role == Role.NUMBER:
        previous.role = Role.VERB
    elif unit.role == Role.VERB and previous.role == Role.DE:
        unit.role = Role.NOUN
    elif unit.role == Role.NOUN and previous.role in (Role.DAY, Role.ADVERB):
        unit.role = Role.VERB if part_of_speech(unit.head)[0] in "vil" else Role.NOUN


def find_units(text: TokenisedText, grammar: Grammar, weights: TrimScorers) -> list[Unit]:
    """The units of the story's opening, up to the end of a clause. Asides are left out."""
    grouper, units, place = _Grouper(text, grammar, weights), list[Unit](), 0
    while place < min(grouper.size, 2 * MOST_TOKENS):
        unit, place = grouper.next_unit(place)
        if unit is None:
            continue
        if units:
            _fit_to_context(unit, units[-1])
        units.append(unit)
        if unit.role == Role.BREAK and place >= MOST_TOKENS:
            break
    return units
