"""What keeps a run of units from reading as a headline."""

from collections.abc import Sequence

from titling.trim.grammar import Grammar
from titling.trim.units import NAMING, NOMINAL, Role, Unit

_NO_END = (Role.DE, Role.PREPOSITION, Role.CONNECTIVE, Role.COORDINATOR)
_NO_START = (Role.DE, Role.PARTICLE, Role.CONNECTIVE, Role.COORDINATOR)


def main_verb(units: Sequence[Unit]) -> int | None:
    """The place of the first verb that doesn't merely describe a noun through 的."""
    for place, unit in enumerate(units):
        describes = place + 1 < len(units) and units[place + 1].role == Role.DE
        if unit.role == Role.VERB and not describes:
            return place
    return None


def has_subject(units: Sequence[Unit]) -> bool:
    opening = next((unit for unit in units if unit.role not in (Role.DAY, Role.PERIOD)), units[0])
    before_verb = units[: main_verb(units)]
    return opening.role in NOMINAL and any(unit.role in NAMING for unit in before_verb)


def is_broken(units: Sequence[Unit], grammar: Grammar) -> bool:
    """Whether it starts or stops in the middle of something."""
    last = units[-1]
    return (
        last.role in _NO_END
        or units[0].role in _NO_START
        or (units[0].text.isdigit() and any(unit.text == "、" for unit in units[1:2]))
        or any(unit.text in grammar.saying for unit in (units[0], last))
        or last.text in grammar.adverbs
        or (last.role != Role.QUOTED and bool(grammar.dangling.search(last.text)))
    )


def points_outside(units: Sequence[Unit], grammar: Grammar) -> bool:
    """Whether it has a 他 or a 该 that a reader of the title alone can't follow."""
    return any(unit.role != Role.NAME and grammar.pointer.match(unit.text) for unit in units)


def is_subordinate(units: Sequence[Unit], grammar: Grammar) -> bool:
    """Whether it stops after its 因为, 为了 or 不仅, before the point."""
    if units[0].text in grammar.leading_in:
        return True
    for place, unit in enumerate(units):
        verbs = sum(later.role == Role.VERB for later in units[place:])
        is_purpose = unit.text in ("为", "为了") and main_verb(units) == place + 1
        if unit.text == "因" or is_purpose:
            is_list = any(later.role == Role.COORDINATOR for later in units[place:])
            return (verbs < 2 or is_list) and units[-1].role != Role.VERB
        if unit.text in grammar.causes:
            return True
    return False


def lacks_its_message(units: Sequence[Unit], grammar: Grammar) -> bool:
    """Whether it stops at who was told, before what."""
    place = next((i for i, unit in enumerate(units) if unit.text in grammar.telling), None)
    if place is None or place != main_verb(units):
        return False
    rest = units[place + 1 :]
    return main_verb(rest) is None or any(unit.role == Role.DE for unit in rest[-3:])


def has_relative_day(units: Sequence[Unit]) -> bool:
    return any(unit.role == Role.DAY and not unit.text[0].isdigit() for unit in units)
