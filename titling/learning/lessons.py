"""Turns held-out stories into rows and answers for `headline`'s forests."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from textproc.normalise import normalise
from titling.headline.choice import Choice
from titling.headline.compose import possible_joins
from titling.headline.edits import find_edits
from titling.headline.evidence import Evidence
from titling.headline.units import Unit
from titling.learning.noise import as_heard
from titling.model import Model
from titling.storage import Parts
from titling.titler import Titler
from titling.tokens import CLAUSE_MARKS, story_body

Lesson = tuple[np.ndarray, np.ndarray]  # rows and their answers
_HEARD_EVERY = 5
_WITHOUT_SIGNALS_EVERY = 11  # so that the forests also serve a corpus too small to give any
_EARLY_UNITS = 50
_LATER_SHARE = 0.35
_LEAST_MATCH = 0.5


@dataclass(frozen=True)
class Pupil:
    """A held-out story."""

    number: int
    text: str
    title: str


@dataclass(frozen=True)
class Options:
    """A story's candidate titles, and how each compares with the editor's."""

    rows: np.ndarray
    readability: np.ndarray
    lengths: np.ndarray
    f1: np.ndarray
    pair_f1: np.ndarray


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalise(text)))


def _f1(ours: Counter[str], theirs: Counter[str]) -> float:
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def _pairs(letters: str) -> Counter[str]:
    return Counter(map(str.__add__, f"^{letters}", f"{letters}$"))


def _read(parts: Parts, pupils: list[Pupil]) -> Iterator[tuple[Pupil, Evidence]]:
    titler = Titler(Model(parts))
    for pupil in pupils:
        heard = pupil.number % _HEARD_EVERY == 0 and titler.model.language == "zh"
        story = titler.read(as_heard(story_body(pupil.text), pupil.number) if heard else pupil.text)
        evidence = Evidence(story, use_signals=pupil.number % _WITHOUT_SIGNALS_EVERY != 0)
        if evidence.units:
            yield pupil, evidence


def _matching_units(evidence: Evidence, title: str) -> list[Unit]:
    """The title's units in the sentences that it was made from, where editing can be seen."""
    by_sentence: dict[int, list[Unit]] = defaultdict(list)
    for clause in evidence.clauses:
        by_sentence[clause.sentence] += [
            unit for unit in clause.units if unit.words and evidence.letters[unit.index] in title
        ]
    found = [len("".join({evidence.letters[u.index] for u in us})) for us in by_sentence.values()]
    least = max(_LEAST_MATCH * len(title), 0.8 * max(found))
    return [
        u for us, size in zip(by_sentence.values(), found, strict=True) if size >= least for u in us
    ]


def _edit_lessons(evidence: Evidence, title: str) -> dict[str, Lesson]:
    whole = _letters(title)
    marks = CLAUSE_MARKS - {" ", "."} if evidence.grammar.spaced else CLAUSE_MARKS - {"."}
    pieces = "".join(" " if c in marks else c * c.isalnum() for c in normalise(title)).split()
    units, letters = _matching_units(evidence, whole), evidence.letters
    rows, kept = evidence.rows[[unit.index for unit in units]], {unit.index for unit in units}
    after_speaker = [_letters(normalise(title).replace("称", ":").partition(":")[2]), whole]
    opens = [any(start.startswith(letters[u.index]) for start in after_speaker) for u in units]
    closes = [any(piece.endswith(letters[u.index]) for piece in pieces) for u in units]
    joins = [
        (us, a, b, cut)
        for statement in evidence.statements
        if sum(unit.index in kept for unit in statement.units) > 1
        for us, a, b, cut in possible_joins(
            statement, find_edits(statement.units, evidence.grammar)
        )
        if us[a - 1].index in kept and us[b].index in kept
    ]
    joined = [letters[us[a - 1].index] + letters[us[b].index] in whole for us, a, b, _ in joins]
    return {
        "opens": (rows, np.array(opens)),
        "closes": (rows, np.array(closes)),
        "joins": (evidence.join_rows(joins), np.array(joined)),
    }


def _keep_lesson(evidence: Evidence, title: str, seed: int) -> Lesson:
    """A whole word in the title counts fully, and stray characters of it count for less."""
    whole, spaced = _letters(title), evidence.grammar.spaced
    words = set(evidence.story.segmenter.cut(normalise(title)))
    answers = [
        float(unit.head in words) if spaced
        else 1.0 if letters and letters in whole
        else 0.85 * sum(letter in whole for letter in letters) / max(len(letters), 1)
        for unit, letters in zip(evidence.units, evidence.letters, strict=True)
    ]  # fmt: skip
    chosen = np.random.default_rng(seed).random(len(answers)) < _LATER_SHARE
    chosen[:_EARLY_UNITS] = True
    return evidence.rows[chosen], np.array(answers)[chosen]


def unit_lessons(parts: Parts, pupils: list[Pupil]) -> dict[str, list[Lesson]]:
    lessons = defaultdict(list)
    for pupil, evidence in _read(parts, pupils):
        lessons["keep"].append(_keep_lesson(evidence, pupil.title, pupil.number))
        for name, lesson in _edit_lessons(evidence, pupil.title).items():
            if len(lesson[1]):
                lessons[name].append(lesson)
    return dict(lessons)


def title_options(parts: Parts, pupils: list[Pupil]) -> list[Options]:
    found = []
    for pupil, evidence in _read(parts, pupils):
        choice, title = Choice.of(evidence), _letters(pupil.title)
        if choice.candidates:
            texts = [candidate.text for candidate in choice.candidates]
            ours = list(map(_letters, texts))
            f1 = np.array([_f1(Counter(letters), Counter(title)) for letters in ours])
            pair_f1 = np.array([_f1(_pairs(letters), _pairs(title)) for letters in ours])
            lengths = np.array(list(map(len, texts)))
            found.append(Options(choice.rows, choice.readability, lengths, f1, pair_f1))
    return found
