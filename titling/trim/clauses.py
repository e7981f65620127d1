"""Cuts units into clauses, and finds each clause's subject."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lm.scoring import LanguageModel
from textproc.punctuation import break_gain
from titling.trim.grammar import Grammar
from titling.trim.units import NAMING, NOMINAL, Role, Unit

_SENTENCE_ENDS = frozenset("。!?\n.")
_LONGEST_CLAUSE = 40  # in units; a longer one has lost its commas
_LONGEST_UNPUNCTUATED = 14
_SHORTEST_RESTORED = 3
_LEAST_GAIN = 0.2
_PLAIN_SAYING = ("表示", "认为", "指出", "透露", "强调", "坦言", "直言")
_TYING = {Role.COORDINATOR, Role.DE}
_OPENERS = (Role.DAY, Role.CONNECTIVE)
_SUBJECT_PARTS = NOMINAL | {Role.PERIOD, Role.COORDINATOR, Role.DE, Role.PARTICLE}


@dataclass(slots=True)
class Clause:
    units: list[Unit]
    sentence: int
    paragraph: int
    position: int  # within its sentence
    mark: str  # what ends it; empty if nothing does
    quoted: bool
    number: int = 0

    @property
    def text(self) -> str:
        return "".join(unit.text for unit in self.units)


def subject_of(units: list[Unit]) -> list[Unit]:
    """The noun phrase that opens a clause, after any date or connective."""
    start = next((i for i, unit in enumerate(units) if unit.role not in _OPENERS), len(units))
    stop = start
    while stop < len(units) and units[stop].role in _SUBJECT_PARTS:
        stop += 1
    subject = units[start:stop]
    is_noun_phrase = any(unit.role in NAMING for unit in subject)
    return subject if is_noun_phrase and subject[0].role != Role.COORDINATOR else []


def _gain_before(units: list[Unit], place: int, model: LanguageModel) -> float:
    left = [word for unit in units[place - 2 : place] for word in unit.words]
    right = [word for unit in units[place : place + 2] for word in unit.words]
    return break_gain(left, right, left + right, model)


def _restored(units: list[Unit], model: LanguageModel) -> Iterator[list[Unit]]:
    """Cut where the news trigram expects punctuation, the likeliest places first."""
    places = range(_SHORTEST_RESTORED, len(units) - _SHORTEST_RESTORED + 1)
    tied = {p for p in places if units[p - 1].guards or {units[p - 1].role, units[p].role} & _TYING}
    gains = {p: _gain_before(units, p, model) for p in places if p not in tied}
    cuts = [0, len(units)]
    for place in sorted(gains, key=lambda place: -gains[place]):
        before = max(cut for cut in cuts if cut < place)
        after = min(cut for cut in cuts if cut > place)
        wanted = gains[place] > _LEAST_GAIN or after - before > _LONGEST_CLAUSE
        if wanted and min(place - before, after - place) >= _SHORTEST_RESTORED:
            cuts.append(place)
    cuts.sort()
    return (units[start:stop] for start, stop in itertools.pairwise(cuts))


def _after_saying(units: list[Unit], grammar: Grammar) -> int | None:
    """Where reported speech begins, if no comma sets it off."""
    for place, unit in enumerate(units[1:-2], 1):
        if unit.text not in grammar.saying:
            continue
        rest = units[place + 1 :]
        about = any(earlier.text in ("对", "向", "被", "来", "是") for earlier in units[:place])
        is_plain = unit.text[-1] in "称说" or unit.text in _PLAIN_SAYING
        has_verb = any(later.role == Role.VERB for later in rest)
        opens_well = rest[0].role not in (Role.DE, Role.PARTICLE) and rest[0].text != "为"
        if is_plain and has_verb and opens_well and not about and not units[place - 1].guards:
            return place + 1
    return None


def _pieces(
    run: list[Unit], longest: int, grammar: Grammar, news_lm: Callable[[], LanguageModel]
) -> Iterator[list[Unit]]:
    for piece in _restored(run, news_lm()) if len(run) > longest else [run]:
        place = _after_saying(piece, grammar)
        yield from [piece] if place is None else [piece[:place], piece[place:]]


def find_clauses(
    units: list[Unit], grammar: Grammar, news_lm: Callable[[], LanguageModel]
) -> list[Clause]:
    """`news_lm` is called only for text that lacks punctuation."""
    clauses: list[Clause] = []
    sentence = paragraph = position = start = 0
    quoted, punctuated = False, any(unit.text in ",。." for unit in units)
    longest = _LONGEST_CLAUSE if punctuated else _LONGEST_UNPUNCTUATED
    for stop in range(len(units) + 1):
        if stop < len(units) and units[stop].role != Role.BREAK:
            continue
        mark = units[stop].text if stop < len(units) else "。"
        if stop > start:
            for piece in _pieces(units[start:stop], longest, grammar, news_lm):
                clauses.append(
                    Clause(piece, sentence, paragraph, position, "", quoted, len(clauses))
                )
                position += 1
            clauses[-1].mark = mark
        quoted = {"“": True, "”": False, "\n": False, '"': not quoted}.get(mark, quoted)
        if mark in _SENTENCE_ENDS and position:
            sentence, position = sentence + 1, 0
        paragraph += mark == "\n"
        start = stop + 1
    return clauses
