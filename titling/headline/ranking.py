"""The figures from which the ranker judges a whole title."""

from math import log

import numpy as np

from titling.headline.candidates import Builder, Candidate
from titling.headline.compose import Phrase
from titling.headline.faults import has_relative_day, has_subject, main_verb
from titling.headline.units import Role

_PHRASE_FIGURES = 17
_COUNTED_ROLES = (
    Role.NAME,
    Role.NUMBER,
    Role.VERB,
    Role.DE,
    Role.DAY,
    Role.PREPOSITION,
    Role.ADVERB,
)


def _phrase_figures(phrase: Phrase, builder: Builder) -> list[float]:
    chances, statement, units = builder.chances, phrase.statement, phrase.units
    words = [word for unit in units for word in builder.evidence.lm_words[unit.index]]
    keep = [chances.keep[unit.index] for unit in units]
    dropped = [chances.keep[unit.index] for unit in statement.units if unit not in units]
    verb = main_verb(units)
    return [
        chances.opens.get(units[0].index, -1), chances.closes[units[-1].index], min(phrase.joins, default=1),
        len(phrase.joins), phrase.boldest, builder.evidence.weights.title_lm.score(words) / (len(words) + 1),
        sum(keep) / len(keep), min(keep), max(dropped, default=0), len(units), has_subject(units),
        -1 if verb is None else keep[verb], statement.clause.number, statement.clause.sentence,
        statement.borrowed, statement.doubtful, keep[0],
    ]  # fmt: skip


def candidate_rows(candidates: list[Candidate], builder: Builder) -> np.ndarray:
    evidence, keep = builder.evidence, builder.chances.keep
    phrases = {id(phrase): phrase for c in candidates for phrase in c.phrases}
    figures = {key: _phrase_figures(phrase, builder) for key, phrase in phrases.items()}
    likely = {u.text: keep[u.index] for u in sorted(evidence.units, key=lambda u: keep[u.index])}
    top = list(likely)[-6:]
    mass = sum(len(text) * chance for text, chance in likely.items() if chance > 0.25)
    best = max(candidate.expected for candidate in candidates)
    rows = []
    for c in candidates:
        units = c.units
        roles, texts = [unit.role for unit in units], {unit.text for unit in units}
        second = figures[id(c.phrases[1])] if len(c.phrases) > 1 else [np.nan] * _PHRASE_FIGURES
        speaker = (
            [evidence.rows[c.speaker[0].index, 0], keep[c.speaker[0].index]]
            if c.speaker
            else [-1, -1]
        )
        rows.append([
            c.expected, c.expected - best, c.overlap, c.overlap / len(c.text), c.overlap / (mass + 1),
            len(c.text), len(set(c.text)) / len(c.text), sum(likely[text] for text in top if text in texts),
            c.faults, c.abbreviated, c.link, len(c.label), c.second_speaker is not None, sum(len(u.text) * keep[u.index] for u in units) / len(c.text), len(c.speaker), c.said.isalnum(), *speaker,
            *map(roles.count, _COUNTED_ROLES), *figures[id(c.phrases[0])], *second,
            mass, builder.chances.threshold, *evidence.story_figures,
        ])  # fmt: skip
    return np.array(rows, np.float32)


def readability(candidate: Candidate, builder: Builder) -> float:
    """What a reader minds and character F1 doesn't, in points of F1."""
    chances, phrases = builder.chances, candidate.phrases
    opening = 1.0 if candidate.speaker else chances.opens[phrases[0].units[0].index]
    closing = min(chances.closes[phrase.units[-1].index] for phrase in phrases)
    joins = sum(log(join) for phrase in phrases for join in phrase.joins)
    return (
        0.015 * log(min(opening, 0.4) + 1e-3)
        + 0.015 * log(min(closing, 0.4) + 1e-3)
        + 0.004 * joins
        - 0.08 * candidate.faults
        - 0.03 * any(has_relative_day(phrase.units) for phrase in phrases)
        - 0.03 * any(phrase.statement.doubtful for phrase in phrases)
    )
