"""Turns held-out stories into rows and answers for `trim`'s forests."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from textproc.normalise import normalise
from titling.model.loaded import Model
from titling.model.model_folder import Parts
from titling.model.training.noise import as_heard
from titling.titler import Titler
from titling.tokens import CLAUSE_MARKS, story_body
from titling.trim.choice import TrimCandidates
from titling.trim.compose import possible_joins
from titling.trim.edits import find_edits
from titling.trim.features import StoryFeatures
from titling.trim.units import Unit

TrainingRows = tuple[np.ndarray, np.ndarray]  # rows and their answers
_HEARD_EVERY = 5
_WITHOUT_SIGNALS_EVERY = 11  # so that the forests also serve a corpus too small to give any
_EARLY_UNITS = 50
_LATER_SHARE = 0.35
_LEAST_MATCH = 0.5


@dataclass(frozen=True)
class TrainingStory:
    """A held-out story."""

    number: int
    text: str
    title: str


@dataclass(frozen=True)
class ScoredCandidates:
    """A story's candidate titles, and how each compares with the editor's."""

    rows: np.ndarray
    readability: np.ndarray
    lengths: np.ndarray
    f1: np.ndarray
    pair_f1: np.ndarray


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalise(text)))


def overlap_f1(ours: Counter[str], theirs: Counter[str]) -> float:
    return 2 * (ours & theirs).total() / max(ours.total() + theirs.total(), 1)


def _pairs(letters: str) -> Counter[str]:
    return Counter(map(str.__add__, f"^{letters}", f"{letters}$"))


def _read(
    parts: Parts, held_out: list[TrainingStory]
) -> Iterator[tuple[TrainingStory, StoryFeatures]]:
    titler = Titler(Model(parts))
    for example in held_out:
        heard = example.number % _HEARD_EVERY == 0
        story = titler.read(
            as_heard(story_body(example.text), example.number) if heard else example.text
        )
        features = StoryFeatures(story, use_signals=example.number % _WITHOUT_SIGNALS_EVERY != 0)
        if features.units:
            yield example, features


def _matching_units(features: StoryFeatures, title: str) -> list[Unit]:
    """The title's units in the sentences that it was made from, where editing can be seen."""
    by_sentence: dict[int, list[Unit]] = defaultdict(list)
    for clause in features.clauses:
        by_sentence[clause.sentence] += [
            unit for unit in clause.units if unit.words and features.letters[unit.index] in title
        ]
    found = [len("".join({features.letters[u.index] for u in us})) for us in by_sentence.values()]
    least = max(_LEAST_MATCH * len(title), 0.8 * max(found))
    return [
        u for us, size in zip(by_sentence.values(), found, strict=True) if size >= least for u in us
    ]


def _edit_training_rows(features: StoryFeatures, title: str) -> dict[str, TrainingRows]:
    whole = _letters(title)
    marks = CLAUSE_MARKS - {"."}
    pieces = "".join(" " if c in marks else c * c.isalnum() for c in normalise(title)).split()
    units, letters = _matching_units(features, whole), features.letters
    rows, kept = features.rows[[unit.index for unit in units]], {unit.index for unit in units}
    after_speaker = [_letters(normalise(title).replace("称", ":").partition(":")[2]), whole]
    opens = [any(start.startswith(letters[u.index]) for start in after_speaker) for u in units]
    closes = [any(piece.endswith(letters[u.index]) for piece in pieces) for u in units]
    joins = [
        (us, a, b, cut)
        for statement in features.statements
        if sum(unit.index in kept for unit in statement.units) > 1
        for us, a, b, cut in possible_joins(
            statement, find_edits(statement.units, features.grammar)
        )
        if us[a - 1].index in kept and us[b].index in kept
    ]
    joined = [letters[us[a - 1].index] + letters[us[b].index] in whole for us, a, b, _ in joins]
    return {
        "opens": (rows, np.array(opens)),
        "closes": (rows, np.array(closes)),
        "joins": (features.join_rows(joins), np.array(joined)),
    }


def _keep_training_rows(features: StoryFeatures, title: str, seed: int) -> TrainingRows:
    """A whole word in the title counts fully, and stray characters of it count for less."""
    whole = _letters(title)
    answers = [
        1.0 if letters and letters in whole
        else 0.85 * sum(letter in whole for letter in letters) / max(len(letters), 1)
        for letters in features.letters
    ]  # fmt: skip
    chosen = np.random.default_rng(seed).random(len(answers)) < _LATER_SHARE
    chosen[:_EARLY_UNITS] = True
    return features.rows[chosen], np.array(answers)[chosen]


def unit_training_rows(
    parts: Parts, held_out: list[TrainingStory]
) -> dict[str, list[TrainingRows]]:
    training_rows = defaultdict(list)
    for example, features in _read(parts, held_out):
        training_rows["keep"].append(_keep_training_rows(features, example.title, example.number))
        for name, some in _edit_training_rows(features, example.title).items():
            if len(some[1]):
                training_rows[name].append(some)
    return dict(training_rows)


def scored_candidates(parts: Parts, held_out: list[TrainingStory]) -> list[ScoredCandidates]:
    found = []
    for example, features in _read(parts, held_out):
        trimmed, title = TrimCandidates.of(features), _letters(example.title)
        if trimmed.candidates:
            texts = [candidate.text for candidate in trimmed.candidates]
            ours = list(map(_letters, texts))
            f1 = np.array([overlap_f1(Counter(letters), Counter(title)) for letters in ours])
            pair_f1 = np.array([overlap_f1(_pairs(letters), _pairs(title)) for letters in ours])
            lengths = np.array(list(map(len, texts)))
            found.append(ScoredCandidates(trimmed.rows, trimmed.readability, lengths, f1, pair_f1))
    return found
