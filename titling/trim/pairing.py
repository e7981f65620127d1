"""When a second phrase may follow a first, as in 大桥通车 过江只需十分钟."""

from collections.abc import Sequence
from enum import IntEnum

from titling.trim.checks import has_subject, is_subordinate, main_verb, points_outside
from titling.trim.clauses import Clause, subject_of
from titling.trim.compose import Compression
from titling.trim.grammar import Grammar
from titling.trim.units import Role, Unit

_SHORTEST = 4
_MOST_SHARED = 0.34


class Link(IntEnum):
    """Why the second phrase is true in its new place."""

    NONE = 0
    NEXT = 1  # it follows the first in the story too
    SAME_SUBJECT = 2  # no other subject comes between them
    AIM = 3  # it gives the purpose of what the story reports
    OWN_SUBJECT = 4


def _gives_a_figure(units: Sequence[Unit]) -> bool:
    """全长三公里 needs no verb."""
    return units[0].role == Role.NOUN and units[-1].role == Role.NUMBER


def as_second(phrase: Compression, grammar: Grammar) -> Compression | None:
    """The phrase, less any opening 为了, if it can be a title's second half at all."""
    units = phrase.units
    while len(units) > 2 and units[0].text in grammar.purposes and units[0].role != Role.ADVERB:
        if units[1].text not in grammar.aims:
            break
        units = units[1:]
    usable = (
        not phrase.statement.borrowed
        and units[0].role != Role.PREPOSITION
        and (main_verb(units) is not None or _gives_a_figure(units))
        and sum(len(unit.text) for unit in units) >= _SHORTEST
        and not points_outside(units, grammar)
        and not is_subordinate(units, grammar)
    )
    return phrase._replace(units=units) if usable else None


def _is_aim(phrase: Compression, grammar: Grammar) -> bool:
    opening = next((unit for unit in phrase.units if unit.text not in grammar.purposes), None)
    is_general = not any(unit.role == Role.NUMBER for unit in phrase.units)
    return opening is not None and opening.text in grammar.aims and is_general


def link(first: Compression, second: Compression, clauses: list[Clause], grammar: Grammar) -> Link:
    one, other = first.statement.clause, second.statement.clause
    used = set("".join(unit.text for unit in first.units))
    letters = "".join(unit.text for unit in second.units)
    if one is other or sum(letter in used for letter in letters) > _MOST_SHARED * len(letters):
        return Link.NONE
    if main_verb(second.units) is None and other.number != one.number + 1:
        return Link.NONE
    same_voice = first.statement.claim is second.statement.claim
    if same_voice and one.sentence == other.sentence and one.number < other.number:
        between = clauses[one.number + 1 : other.number]
        if not between:
            return Link.NEXT if first.units[-1] is one.units[-1] else Link.NONE
        interrupted = any(subject_of(c.units) or any(u.guards for u in c.units) for c in between)
        if not interrupted and not any(unit.role == Role.NUMBER for unit in second.units):
            return Link.SAME_SUBJECT
    is_attributed = second.statement.claim and not same_voice
    near = is_attributed or one.sentence == other.sentence
    if near and _is_aim(second, grammar) and not any(unit.negates for unit in first.units):
        return Link.AIM
    # Out of its place, a figure could be read as the first phrase's.
    measures = any(grammar.measure.search(unit.text) for unit in second.units)
    stands_alone = is_attributed or (
        has_subject(second.units) and second.units[0].role != Role.NUMBER
    )
    return Link.OWN_SUBJECT if stands_alone and not measures else Link.NONE
