"""Finds the clauses of a sentence that lack only a subject which an earlier one gave."""

from dataclasses import dataclass, field
from itertools import dropwhile

from textproc.tags import part_of_speech
from titling.trim.clauses import Clause, subject_of
from titling.trim.grammar import Grammar
from titling.trim.units import NAMING, NOMINAL, Role, Unit

_AFTER_A_SUBJECT = ("是", "将", "已", "已经", "正", "正在", "于", "被", "明天", "又", "也")
_VERBAL_TAGS = ("v", "i", "d", "ad")
_MEANS = frozenset(
    {"使用", "利用", "运用", "依托", "带着"}
)  # such a clause waits for what was done with it
_PURPOSES = ("为", "为了")
_BEFORE_A_VERB = ("于", "在", "对", "向", "同", "与", "被", "因", "由")


@dataclass
class Sharing:
    """By clause number."""

    borrowers: dict[int, tuple[list[Unit], list[Unit]]] = field(default_factory=dict)
    bare: set[int] = field(default_factory=set)


def _without_connectives(clause: Clause) -> list[Unit]:
    return list(dropwhile(lambda unit: unit.role == Role.CONNECTIVE, clause.units))


def _bare_subject(clause: Clause, following: Unit, grammar: Grammar) -> list[Unit]:
    """The clause if it is one noun phrase: 展览, or 正在举行的展览."""
    units = _without_connectives(clause)
    roles = [unit.role for unit in units]
    if not units or clause.mark not in (",", "") or roles[-1] not in NAMING | {Role.DAY}:
        return []
    is_adverbial = roles[0] == Role.PREPOSITION or units[0].text in grammar.leading_in
    if (is_adverbial and units[0].text != "由") or grammar.dangling.search(units[-1].text):
        return []
    head = len(roles) - roles[::-1].index(Role.DE) if Role.DE in roles else 0
    is_awaited = following.role == Role.DAY or following.text in _AFTER_A_SUBJECT
    if is_awaited and head and not subject_of(units) and part_of_speech(units[-1].head) != "v":
        return units
    # With a subject and a verb of its own before its 的, it is more likely a whole clause.
    is_clause = Role.VERB in roles[: max(head - 2, 0)] and subject_of(units)
    if is_clause or not set(roles[head:]) <= NOMINAL | {Role.PERIOD, Role.DAY, Role.COORDINATOR}:
        return []
    is_named = not {Role.NAME, Role.QUOTED}.isdisjoint(roles[head:])
    may_have_verb = any(part_of_speech(unit.head) in _VERBAL_TAGS for unit in units[head:])
    return units if is_awaited or (is_named and not may_have_verb) else []


def _lent_subject(clause: Clause, subject: list[Unit], grammar: Grammar) -> list[Unit]:
    """The subject, if a next clause without one surely shares it, and not this one's object."""
    rest = [unit for unit in clause.units if subject and unit.first > subject[-1].first]
    verbs = [unit.text for unit in rest if unit.role == Role.VERB]
    if rest and rest[0].role == Role.PREPOSITION and rest[0].text in _PURPOSES and verbs:
        return subject
    if any(unit.guards for unit in clause.units) or grammar.pivots.intersection(verbs):
        return []
    return subject if verbs and verbs[0] in grammar.instrumental else []


def _predicate(clause: Clause, grammar: Grammar, after_bare: bool) -> list[Unit]:
    """The clause from its date or verb on, if it has no subject."""
    units = _without_connectives(clause)
    opening = next((unit for unit in units if unit.role not in (Role.DAY, Role.PERIOD)), None)
    verb = next((unit for unit in units if unit.role == Role.VERB), None)
    if opening is None or verb is None:
        return []
    if not after_bare and {opening.text, verb.text} & grammar.impersonal:
        return []
    if opening.role == Role.ADJECTIVE and units.index(verb) == units.index(opening) + 1:
        return units  # 成功发射
    prepositions = _BEFORE_A_VERB if after_bare else _BEFORE_A_VERB[:1]
    return units if opening.role in (Role.VERB, Role.ADVERB) or opening.text in prepositions else []


def shared_subjects(clauses: list[Clause], grammar: Grammar) -> Sharing:
    sharing, lent, is_bare = Sharing(), list[Unit](), False
    previous: list[Unit] = []
    for clause, following in zip(clauses, [*clauses[1:], clauses[-1]], strict=True):
        if lent and (predicate := _predicate(clause, grammar, is_bare)):
            sharing.borrowers[clause.number] = lent, predicate
            if is_bare or _MEANS.intersection(unit.text for unit in previous):
                sharing.bare.add(clause.number - 1)
            lent, is_bare = _lent_subject(clause, lent, grammar), False
        else:
            bare = _bare_subject(clause, following.units[0], grammar)
            lent = bare or _lent_subject(clause, subject_of(clause.units), grammar)
            is_bare = bool(bare)
        previous = clause.units
    return sharing
