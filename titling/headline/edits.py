"""The cuts that leave a statement true. Learned weights later choose among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate

from textproc.tags import PERSON, PLACE, word_kind
from titling.headline.grammar import Grammar
from titling.headline.units import NOMINAL, Role, Unit

_LONGEST_CUT = 14
_AFTER_A_TIED_DAY = frozenset("起 至 以来 前 后 开始 的 为止 止 是 之前 以后 以前".split())
_BEFORE_A_TIED_DAY = frozenset("至 到 是 为 截至 截止 从 自 在 于 比 较 的".split())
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
        self.guards_before = [0, *accumulate(unit.guards for unit in units)]

    def _light(self, a: int) -> Iterator[tuple[int, Cut]]:
        text, role = self.texts[a], self.roles[a]
        opens = all(earlier in (Role.DAY, Role.CONNECTIVE) for earlier in self.roles[:a])
        joins_nouns = (
            role == Role.DE and self.roles[a - 1] in NOMINAL and self.roles[a + 1] in NOMINAL
        )
        is_light = text in self.grammar.light and (a < self.first_negation or role != Role.NUMBER)
        after_subject = role == Role.CONNECTIVE and text in ("并", "同时", "且", "并且")
        if is_light or joins_nouns or (role == Role.CONNECTIVE and opens) or after_subject:
            yield a + 1, Cut.LIGHT
        day = a + (text in ("于", "在"))
        tied = self.texts[day + 1] in _AFTER_A_TIED_DAY or self.texts[a - 1] in _BEFORE_A_TIED_DAY
        is_last = day + 1 == self.size and not self.grammar.spaced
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
        if not (after_verb or opens) or (a and self.texts[a - 1] == "由"):
            return
        for b in range(a + 2, min(self.size, a + 2 * _LONGEST_CUT)):
            if self.texts[b - 1] in _MAIN_CLAUSE_WORDS:
                return
            if self.roles[b - 1] == Role.DE and self.roles[b] in NOMINAL | {Role.PERIOD}:
                yield b, Cut.RELATIVE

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
            if self._is_role(b - 1) and is_person(self.units[b]) and len(self.texts[b]) > 1:
                yield b, Cut.APPOSITION

    def _modifier(self, a: int) -> Iterator[tuple[int, Cut]]:
        inner = self.roles[a - 1] in NOMINAL | {Role.PERIOD}
        for b in range(a + 1, min(self.size, a + 5)):
            if self.roles[b - 1] not in NOMINAL or (inner and self._is_role(b - 1)):
                return
            whole = min(len(self.texts[b]), len(self.texts[b - 1]), len(self.texts[a])) > 1
            whole = whole and (not inner or len(self.texts[a - 1]) > 1)
            if whole and self.roles[b] in NOMINAL and not self._is_role(b):
                yield b, Cut.INNER_MODIFIER if inner else Cut.MODIFIER

    def cuts(self, a: int) -> dict[int, Cut]:
        finders = [self._light]
        if not self.grammar.spaced:
            finders.append(self._apposition)
            if not self.exact:
                finders += [self._place, self._item, self._relative, self._modifier]
        found: dict[int, Cut] = {}
        for finder in finders:
            for b, cut in finder(a):
                if self.guards_before[a] == self.guards_before[b]:
                    found.setdefault(b, cut)
        return found

    def ends(self) -> list[int]:
        """The statement's end, and where a second verb phrase or an afterthought begins."""
        found = [self.size]
        if self.first_negation < self.size or self.grammar.pivots.intersection(self.texts):
            return found
        for place in range(self.size - 1, self.first_verb + 1, -1):
            if self.units[place].guards or self.roles[place] == Role.DE:
                break
            if self.grammar.spaced:
                is_extra = self.roles[place] in (Role.PREPOSITION, Role.COORDINATOR)
                is_extra = is_extra and self.texts[place] not in ("of", "to", "than")
            else:
                is_extra = self.texts[place] in ("并", "并且", "且", "以")
            if is_extra:
                found.append(place)
        return found


def find_edits(units: list[Unit], grammar: Grammar) -> Edits:
    finder = _Finder(units, grammar)
    jumps: list[dict[int, Cut]] = [{} for _ in range(len(units) + 1)]
    for a in reversed(range(len(units))):
        direct = finder.cuts(a)
        jumps[a] = dict(direct)
        for b, cut in direct.items():
            for c, further in jumps[b].items():
                # Two bold cuts in a row could take a whole noun phrase away.
                if min(cut, further) <= Cut.PLACE:
                    jumps[a].setdefault(c, max(cut, further))
    return Edits(jumps, finder.ends())
