"""How likely a reader is to reject a title, as untrue or as no headline. Character F1 can't tell.

The weights are log-odds, from a logistic regression on model-labelled candidate titles of
training stories. Three are raised by judgement: 今天 means nothing in a catalogue, a
statement after a quotation may still be its speaker's claim, and a late one leans on what came
before it.
"""

from math import log, log1p

import numpy as np

from titling.trim.candidates import Builder, Candidate
from titling.trim.checks import has_relative_day, has_subject, main_verb
from titling.trim.compose import Compression
from titling.trim.edits import Cut
from titling.trim.pairing import Link
from titling.trim.units import Role

PRIOR = -0.66
WEIGHTS = {
    "opening": -0.52,
    "close": -1.23,
    "joins": -0.28,
    "place_cut": 0.0,
    "relative_cut": 0.81,
    "modifier_cut": 0.48,
    "borrowed": 0.16,
    "may_be_claim": 0.5,
    "lateness": 0.6,
    "unpunctuated": 0.87,
    "ends_sentence": -0.19,
    "named_subject": -0.31,
    "ends_in_description": 0.23,
    "verb": 0.03,
    "wanted": -1.8,
    "least_wanted": -1.24,
    "scraps": 0.15,
    "adverbs": 0.09,
    "length": -0.72,
    "relative_day": 0.5,
    "failed_checks": 1.01,
    "speaker": -0.75,
    "second_speaker": 0.0,
    "label": 0.96,
    "next": -0.69,
    "same_subject": 0.19,
    "aim": 0.65,
    "own_subject": 1.22,
}
_FULL_UNITS = 8
_LIKELY = 0.5  # above this, a likelier opening or close is no safer


def phrase_signs(phrase: Compression, builder: Builder) -> dict[str, float]:
    units, statement, chances = phrase.units, phrase.statement, builder.chances
    clause, verb = statement.clause, main_verb(units)
    keep = [chances.keep[unit.index] for unit in units]
    roles = [unit.role for unit in units]
    return {
        "opening": log(min(chances.opens.get(units[0].index, 0.1), _LIKELY) + 0.01),
        "close": log(min(chances.closes[units[-1].index], _LIKELY) + 0.01),
        "joins": sum(map(log, phrase.joins)),
        "place_cut": phrase.boldest == Cut.PLACE,
        "relative_cut": phrase.boldest == Cut.RELATIVE,
        "modifier_cut": phrase.boldest >= Cut.MODIFIER,
        "borrowed": statement.borrowed > 0,
        "may_be_claim": statement.may_be_claim,
        "lateness": log1p(clause.sentence),
        "unpunctuated": not clause.mark.strip(),
        "ends_sentence": clause.mark == "。",
        "named_subject": has_subject(units)
        and not {Role.NAME, Role.QUOTED}.isdisjoint(roles[:verb]),
        "ends_in_description": Role.DE in roles[-4:],
        "verb": 0 if verb is None else keep[verb],
        "wanted": sum(keep) / len(keep),
        "least_wanted": min(keep),
        "scraps": sum(len(unit.text) == 1 and unit.role == Role.NOUN for unit in units),
        "adverbs": roles.count(Role.ADVERB) + roles.count(Role.CONNECTIVE),
        "length": log(min(len(units), _FULL_UNITS)),
        "relative_day": has_relative_day(units),
    }


def title_signs(candidate: Candidate) -> dict[str, float]:
    return {
        "failed_checks": min(candidate.failed_checks, 3),
        "speaker": bool(candidate.speaker),
        "second_speaker": bool(candidate.second_speaker),
        "label": bool(candidate.label),
        **{link.name.lower(): candidate.link == link for link in Link if link},
    }


def _weigh(signs: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * sign for name, sign in signs.items())


def rejection_chances(candidates: list[Candidate], builder: Builder) -> np.ndarray:
    """For each title, the chance that a reader rejects it."""
    phrases = {id(phrase): phrase for c in candidates for phrase in c.phrases}
    weighed = {key: _weigh(phrase_signs(phrase, builder)) for key, phrase in phrases.items()}
    log_odds = [
        PRIOR + _weigh(title_signs(c)) + sum(weighed[id(phrase)] for phrase in c.phrases)
        for c in candidates
    ]
    return 1 / (1 + np.exp(-np.array(log_odds)))
