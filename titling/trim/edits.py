"""The cuts that leave a statement true. Learned weights later choose among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, takewhile

from textproc.tags import PERSON, PLACE, part_of_speech, word_kind
from titling.trim.grammar import Grammar
from titling.trim.units import NAMING, NOMINAL, Role, Unit

_LONGEST_CUT = 14
_AFTER_A_TIED_DAY = frozenset(
    "起 至 到 及 和 、 以来 前 后 开始 的 为止 止 是 之前 以后 以前".split()
)
_BEFORE_A_TIED_DAY = tuple("至 到 为 截止 从 自 在 于 比 较 的 是 及 和 、".split())
_LOCATIVES = frozenset("上 中 时 期间 里 内 举行的 现场".split())
_MAIN_CLAUSE_WORDS = frozenset("是 可以 能 会 要 就 都 也 还 了 让 使 成为 并 才 却".split())
_PREDICATE = (Role.VERB, Role.ADVERB, Role.PREPOSITION)


class Cut(IntEnum):
    """From the safest to the boldest."""

    LIGHT = 0
    DAY = 1
    APPOSITION = 2  # a role before a name, a name after a role, a country before its town
    PLACE = 3
    ITEM = 4
    RELATIVE = 5
    MODIFIER = 6  # at the start of a noun phrase
    INNER_MODIFIER = 7


@dataclass(frozen=True)
class Edits:
    """Places are indices into the statement's units."""

    jumps: list[dict[int, Cut]]  # jumps[a][b]: units[a:b] can go
    ends: list[int]  # a title can stop before any of these


def is_person(unit: Unit) -> bool:
    return unit.role == Role.NAME and any(word_kind(word) == PERSON for word in unit.words)


def is_place(unit: Unit) -> bool:
    return unit.role == Role.NAME and word_kind(unit.words[0]) == PLACE


def _is_figure(unit: Unit) -> bool:
    return unit.role == Role.NUMBER and unit.text[0] != "第" and any(map(str.isdigit, unit.text))


def _is_scrap(unit: Unit) -> bool:
    """A lone character, which may well be half of a word that the segmenter didn't know."""
    return len(unit.text) == 1 and unit.role in NOMINAL | {Role.PERIOD}


def _describes(unit: Unit) -> bool:
    """Whether it is surely a modifier, and no verb that was taken for a noun, nor a quantity."""
    return unit.role in NOMINAL and part_of_speech(unit.head) not in "vf" and not _is_figure(unit)


class _Finder:
    def __init__(self, units: list[Unit], grammar: Grammar) -> None:
        self.units, self.grammar, self.size = units, grammar, len(units)
        self.roles = [unit.role for unit in units] + [Role.BREAK]  # also found at index -1
        self.texts = [unit.text for unit in units] + ["", ""]
        self.first_verb = next((i for i, r in enumerate(self.roles) if r == Role.VERB), self.size)
        self.first_negation = next((i for i, u in enumerate(units) if u.negates), self.size)
        # Under a negation, a figure or a record, every qualifier is part of the fact.
        measured = any(grammar.measure.search(unit.text) for unit in units)
        self.exact = measured or self.first_negation < self.size
        figures = (i for i, unit in enumerate(units) if i > self.first_verb and _is_figure(unit))
        self.last_figure = max(figures, default=-1)
        self.guards_before = [0, *accumulate(unit.guards for unit in units)]

    def _light(self, a: int) -> Iterator[tuple[int, Cut]]:
        text, role = self.texts[a], self.roles[a]
        opens = all(earlier in (Role.DAY, Role.CONNECTIVE) for earlier in self.roles[:a])
        joins_nouns = (
            role == Role.DE
            and self.roles[a - 1] in NOMINAL
            and self.roles[a + 1] in NOMINAL
            and self.texts.count("的") == 1
            and "对" not in self.texts[:a]
        )
        is_light = text in self.grammar.light and not (self.exact and role == Role.NUMBER)
        # Before a noun these are 正 and 在, or a misheard 一至.
        before_noun = self.roles[a + 1] in NOMINAL or self.roles[a + 1] == Role.PERIOD
        is_light = is_light and not (text in ("正在", "一直") and before_noun)
        is_light = is_light and (a + 1 < self.size or role != Role.ADVERB)
        if is_light or joins_nouns or (role == Role.CONNECTIVE and opens):
            yield a + 1, Cut.LIGHT
        day = a + (text in ("于", "在"))
        tied = self.texts[day + 1] in _AFTER_A_TIED_DAY or self.texts[a - 1].endswith(
            _BEFORE_A_TIED_DAY
        )
        is_last = day + 1 == self.size
        if self.roles[day] == Role.DAY and not (tied or is_last) and a < self.first_negation:
            yield day + 1, Cut.DAY

    def _place(self, a: int) -> Iterator[tuple[int, Cut]]:
        if self.texts[a] not in ("在", "于") or self.roles[a - 1] == Role.VERB:
            return
        for b in range(a + 2, min(self.size, a + _LONGEST_CUT)):
            closed = self.texts[b - 1] in _LOCATIVES
            plain = all(role in NOMINAL for role in self.roles[a + 1 : b])
            plain = plain and not _LOCATIVES.intersection(self.texts[b : b + 6])
            before_verb = self.roles[b] in _PREDICATE and Role.DE not in self.roles[b : b + 2]
            if (closed or plain) and (before_verb or (closed and a == 0)):
                yield b, Cut.PLACE

    def _relative(self, a: int) -> Iterator[tuple[int, Cut]]:
        after_verb = a - 1 == self.first_verb or (
            a - 2 == self.first_verb and self.texts[a - 1] == "了"
        )
        opens = a == 0 or (
            self.roles[a - 1] in (Role.DAY, Role.PREPOSITION) and a <= self.first_verb
        )
        if self.roles[a] == Role.PREPOSITION and not (after_verb or self._may_open(a)):
            return  # its object would become the subject, or join it
        if not (after_verb or opens) or self.texts[a - 1] in ("由", "比", "较"):
            return
        for b in range(a + 2, min(self.size, a + 2 * _LONGEST_CUT)):
            if self.texts[b - 1] in _MAIN_CLAUSE_WORDS:
                return
            is_credit = (
                self.texts[a] == "由" and b > a + 2 and self.roles[b] in NOMINAL | {Role.PERIOD}
            )
            if self.roles[b - 1] == Role.DE and (is_credit or self._stands_alone(b)):
                yield b, Cut.RELATIVE

    def _may_open(self, a: int) -> bool:
        is_first = all(role in (Role.DAY, Role.CONNECTIVE) for role in self.roles[:a])
        return is_first and self.texts[a] in ("由", "在", "于")

    def _stands_alone(self, start: int) -> bool:
        """Whether the noun phrase here still says which thing it is, with nothing before it."""
        phrase = list(takewhile(lambda u: u.role in NOMINAL | {Role.PERIOD}, self.units[start:]))
        named = any(unit.role in (Role.NAME, Role.QUOTED) for unit in phrase)
        return named or (start > self.last_figure and sum(len(u.text) for u in phrase) > 5)

    def _item(self, a: int) -> Iterator[tuple[int, Cut]]:
        if self.texts[a] != "、" or any(role == Role.NUMBER for role in self.roles[a:]):
            return
        for b in range(a + 2, min(self.size, a + _LONGEST_CUT)):
            if self.roles[b - 1] not in NOMINAL and self.texts[b - 1] != "、":
                return
            if self.texts[b] == "等" or (self.texts[b] == "、" and "等" in self.texts[b:]):
                yield b, Cut.ITEM

    def _is_role(self, place: int) -> bool:
        return bool(self.grammar.role.search(self.texts[place]))

    def _apposition(self, a: int) -> Iterator[tuple[int, Cut]]:
        if is_person(self.units[a]) and self._is_role(a - 1) and self.roles[a + 1] not in NOMINAL:
            yield a + 1, Cut.APPOSITION
        if self.roles[a - 1] in NOMINAL | {Role.DE} or self.roles[a] not in NOMINAL:
            return
        nested = len(self.texts[a + 1]) > 1 and all(map(is_place, self.units[a : a + 2]))
        if nested and not self.exact:
            yield a + 1, Cut.MODIFIER
        for b in range(a + 1, min(self.size, a + _LONGEST_CUT)):
            lists_roles = self.texts[b - 1] in ("、", "兼") and self._is_role(b - 2)
            if self.roles[b - 1] not in NOMINAL and not lists_roles:
                return
            if is_person(self.units[b - 1]) and not self._is_role(b - 1):
                return  # 某某代表某某 is two people
            if self._is_role(b - 1) and is_person(self.units[b]) and len(self.texts[b]) > 1:
                yield b, Cut.APPOSITION

    def _modifier(self, a: int) -> Iterator[tuple[int, Cut]]:
        inner = self.roles[a - 1] in NOMINAL | {Role.PERIOD}
        for b in range(a + 1, min(self.size, a + 5)):
            if not _describes(self.units[b - 1]) or (inner and self._is_role(b - 1)):
                return
            whole = min(len(self.texts[b]), len(self.texts[b - 1]), len(self.texts[a])) > 1
            whole = whole and (not inner or len(self.texts[a - 1]) > 1)
            whole = whole and self.roles[b + 1] != Role.DE and a > self.last_figure
            if whole and self.roles[b] in NAMING and not self._is_role(b):
                yield b, Cut.INNER_MODIFIER if inner else Cut.MODIFIER

    def cuts(self, a: int) -> dict[int, Cut]:
        finders = [self._light, self._apposition]
        if not self.exact:
            finders += [self._place, self._item, self._relative, self._modifier]
        found: dict[int, Cut] = {}
        for finder in finders:
            for b, cut in finder(a):
                is_clean = cut <= Cut.DAY or self._is_clean(a, b, cut)
                if is_clean and self.guards_before[a] == self.guards_before[b]:
                    found.setdefault(b, cut)
        return found

    def _is_clean(self, a: int, b: int, cut: Cut) -> bool:
        """Whether both ends of a cut are surely between words, and it leaves no list lopsided."""
        inside, after = self.texts[b - 1], self.units[b : b + 1]
        last = [] if inside in _LOCATIVES else [self.units[b - 1]]
        splits_a_word = any(map(_is_scrap, [*self.units[a - 1 : a], *last, *after]))
        splits_a_name = "·" in inside and self.roles[b] in NOMINAL
        in_list = cut != Cut.ITEM and Role.COORDINATOR in (self.roles[a - 1], self.roles[b])
        is_object = self.roles[a - 1] == Role.PREPOSITION and any(
            part_of_speech(unit.head) == "v" for unit in after
        )
        return not (splits_a_word or splits_a_name or in_list or is_object or inside[-1].isdigit())

    def ends(self) -> list[int]:
        """The statement's end, and where a second verb phrase or an afterthought begins."""
        found = [self.size]
        if self.first_negation < self.size or self.grammar.pivots.intersection(self.texts):
            return found
        for place in range(self.size - 1, self.first_verb + 1, -1):
            if self.units[place].guards or self.roles[place] == Role.DE:
                break
            is_purpose = self.texts[place] == "以" and self.roles[place + 1] == Role.VERB
            if is_purpose or self.texts[place] in ("并", "并且", "且"):
                found.append(place)
        return found


def find_edits(units: list[Unit], grammar: Grammar) -> Edits:
    finder = _Finder(units, grammar)
    jumps: list[dict[int, Cut]] = [{} for _ in range(len(units) + 1)]
    for a in reversed(range(len(units))):
        direct = finder.cuts(a)
        jumps[a] = dict(direct)
        for b, cut in direct.items():
            if cut == Cut.APPOSITION and b < len(units) and is_person(units[b]):
                continue  # with the post gone, the name must stay
            for c, further in jumps[b].items():
                # Two cuts of one kind, or two bold ones, could take a whole noun phrase away.
                if min(cut, further) <= Cut.PLACE and (cut != further or cut == Cut.LIGHT):
                    jumps[a].setdefault(c, max(cut, further))
    return Edits(jumps, finder.ends())
