"""The figures from which the ranker judges a whole title."""

import numpy as np

from titling.trim.candidates import Builder, Candidate
from titling.trim.checks import has_subject, main_verb
from titling.trim.compose import Compression
from titling.trim.units import Role

_COUNTED_ROLES = (
    Role.NAME,
    Role.NUMBER,
    Role.VERB,
    Role.DE,
    Role.DAY,
    Role.PREPOSITION,
    Role.ADVERB,
)


def _phrase_figures(phrase: Compression, builder: Builder) -> list[float]:
    chances, statement, units = builder.chances, phrase.statement, phrase.units
    words = [word for unit in units for word in builder.features.lm_words[unit.index]]
    keep = [chances.keep[unit.index] for unit in units]
    dropped = [chances.keep[unit.index] for unit in statement.units if unit not in units]
    verb = main_verb(units)
    edges = [chances.opens.get(units[0].index, -1), chances.closes[units[-1].index], keep[0]]
    cuts = [min(phrase.joins, default=1), len(phrase.joins), phrase.boldest]
    fluency = builder.features.weights.title_lm.score(words) / (len(words) + 1)
    content = [sum(keep) / len(keep), min(keep), max(dropped, default=0), len(units)]
    syntax = [has_subject(units), -1 if verb is None else keep[verb], statement.borrowed]
    origin = [statement.clause.number, statement.clause.sentence, statement.may_be_claim]
    return [*edges, *cuts, fluency, *content, *syntax, *origin]


def _form_figures(c: Candidate, builder: Builder) -> list[float]:
    keep, units, size = builder.chances.keep, c.units, len(c.text)
    roles = [unit.role for unit in units]
    density = sum(len(unit.text) * keep[unit.index] for unit in units) / size
    speaker = [c.speaker[0].role, keep[c.speaker[0].index]] if c.speaker else [-1, -1]
    shape = [c.failed_checks, c.abbreviated, c.link, len(c.label), c.second_speaker is not None]
    voice = [len(c.speaker), c.said.isalnum(), *speaker]
    wording = [size, len(set(c.text)) / size, density, *map(roles.count, _COUNTED_ROLES)]
    return [*shape, *voice, *wording]


def candidate_rows(candidates: list[Candidate], builder: Builder) -> np.ndarray:
    features, keep = builder.features, builder.chances.keep
    phrases = {id(phrase): phrase for c in candidates for phrase in c.phrases}
    figures = {key: _phrase_figures(phrase, builder) for key, phrase in phrases.items()}
    likely = {u.text: keep[u.index] for u in sorted(features.units, key=lambda u: keep[u.index])}
    top = list(likely)[-6:]
    mass = sum(len(text) * chance for text, chance in likely.items() if chance > 0.25)
    best = max(candidate.expected for candidate in candidates)
    story = [mass, builder.chances.threshold, *features.story_figures]
    rows = []
    for c in candidates:
        texts = {unit.text for unit in c.units}
        covered = sum(likely[text] for text in top if text in texts)
        overlap = [c.overlap, c.overlap / len(c.text), c.overlap / (mass + 1), covered]
        first, *rest = (figures[id(phrase)] for phrase in c.phrases)
        second = rest[0] if rest else [np.nan] * len(first)
        own = [c.expected, c.expected - best, *overlap, *_form_figures(c, builder)]
        rows.append([*own, *first, *second, *story])
    return np.array(rows, np.float32)
