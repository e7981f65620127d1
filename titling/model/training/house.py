"""Learns an archive's lengths and wording for `headline`. The heads themselves stay as shipped."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from textproc.normalise import normalise
from textproc.script import Script
from titling.excerpt import labelled_body, opening
from titling.headline.chooser import shipped_chooser, weigh
from titling.headline.features import Features, letters
from titling.headline.house import FILE, LENGTH_COST, House, groups
from titling.headline.pool import Pool
from titling.model.loaded import Model
from titling.model.model_folder import Parts
from titling.model.training.calibration import calibration_line
from titling.model.training.trim_examples import overlap_f1
from titling.title import Example, OnProgress, TitleSettings, TrainSettings
from titling.titler import Titler
from titling.workers import in_workers

FEWEST_FOR_BERT, MOST_FOR_BERT = 50, 600
_MOST_COUNTED = 20_000
_FEWEST_STORIES, _SMOOTHING = 3, 6.0
_RIDGE = 150.0  # as many stories as it takes to outweigh the shipped chooser


@dataclass(frozen=True)
class _Scored:
    """A story's candidates, and the F1 of each against the editor's title."""

    script: Script | None
    titles: list[str]
    features: list[Features]
    f1: np.ndarray


class _Wording:
    """How often each character and pair goes from a story's opening into its title."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._seen: Counter[str] = Counter()
        self._kept: Counter[str] = Counter()
        for seen, kept in map(self._groups, examples):
            self._seen.update(seen)
            self._kept.update(kept)
        totals = [
            [sum(n for g, n in c.items() if len(g) == size) for size in (1, 2)]
            for c in (self._kept, self._seen)
        ]
        self._usual = np.divide(totals[0], np.maximum(totals[1], 1))

    @staticmethod
    def _groups(example: Example) -> tuple[set[str], set[str]]:
        seen = groups(normalise(opening(labelled_body(example.text))))
        return seen, seen & groups(normalise(example.title or ""))

    def _excess(self, group: str, seen: int, kept: int) -> float:
        if seen < _FEWEST_STORIES:
            return 0.0
        return round((kept - seen * self._usual[len(group) - 1]) / (seen + _SMOOTHING), 2)

    def table(self) -> dict[str, float]:
        every = ((g, self._excess(g, self._seen[g], self._kept[g])) for g in sorted(self._seen))
        return {group: excess for group, excess in every if excess}

    def without(self, example: Example) -> dict[str, float]:
        """The table as a story meets it that has not been counted."""
        seen, kept = self._groups(example)
        return {g: self._excess(g, self._seen[g] - 1, self._kept[g] - (g in kept)) for g in seen}


def _score(parts: Parts, bert: Path, examples: list[Example]) -> list[_Scored]:
    titler, found = Titler(Model(parts), TitleSettings(bert=bert), threads=1), []
    for example in examples:
        story, wanted = titler.read(example.text), Counter(letters(normalise(example.title or "")))
        pool = Pool.of(story) if story.has_bert else Pool([], [], None)
        titles = [candidate.draft.text for candidate in pool.candidates]
        f1 = np.array([overlap_f1(Counter(letters(title)), wanted) for title in titles])
        found.append(_Scored(story.script, titles, pool.features, f1))
    return found


def _fit_weights(stories: list[_Scored]) -> dict[str, float]:
    """Ridge regression on what the shipped chooser gets wrong within each story."""
    names, shipped = list(stories[0].features[0]), shipped_chooser().f1
    tables = [np.array([[row[name] for name in names] for row in s.features]) for s in stories]
    errors = [s.f1 - [weigh(shipped, row) for row in s.features] for s in stories]
    rows = np.vstack([(t - t.mean(0)) / len(t) ** 0.5 for t in tables])
    answers = np.concatenate([(e - e.mean()) / len(e) ** 0.5 for e in errors])
    spread = np.sqrt((rows**2).sum(0) / len(stories)) + 1e-3
    rows = rows / spread
    weights = np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(len(names)), rows.T @ answers)
    return {name: round(w, 4) for name, w in zip(names, (weights / spread).tolist(), strict=True)}


def _calibrated(house: House, stories: list[_Scored]) -> House:
    chooser, expected, scored = shipped_chooser(), [], []
    for story in stories:
        guesses = [(chooser.guess(row), weigh(house.weights, row), row) for row in story.features]
        best = np.argmax(
            [g.merit + own - LENGTH_COST * row["house_length_gap"] for g, own, row in guesses]
        )
        expected.append(guesses[best][0].f1 + guesses[best][1])
        scored.append(story.f1[best])
    return replace(house, calibration=calibration_line(np.array(expected), np.array(scored)))


def _write(parts: Parts, house: House) -> None:
    parts.pack(FILE, json.dumps(asdict(house), ensure_ascii=False).encode(errors="replace"))


def write_house(
    parts: Parts, examples: Sequence[Example], settings: TrainSettings, report: OnProgress
) -> None:
    """Without BERT, or with few stories, only the lengths are learned."""
    house = House(tuple(Model(parts).trim.style["lengths"]))
    _write(parts, house)
    titled = [
        example for example in examples if letters(example.title or "") and letters(example.text)
    ]
    if settings.bert is None or len(titled) < FEWEST_FOR_BERT:
        return
    counted = [titled[n] for n in np.random.default_rng(0).permutation(len(titled))[:_MOST_COUNTED]]
    wording, read, stories = _Wording(counted), counted[:MOST_FOR_BERT], []
    size = -(-len(read) // 8)
    tasks = [
        (parts, settings.bert, read[start : start + size]) for start in range(0, len(read), size)
    ]
    results = chain.from_iterable(in_workers(_score, tasks, settings.jobs))
    for done, (example, story) in enumerate(zip(read, results, strict=True)):
        report("Learning the house style with BERT", 0.9 + 0.09 * done / len(read))
        own = replace(house, wording=wording.without(example))
        for title, row in zip(story.titles, story.features, strict=True):
            row |= own.features(title, story.script)
        stories += [story] if story.titles else []
    if stories:
        house = replace(house, wording=wording.table(), weights=_fit_weights(stories))
        _write(parts, _calibrated(house, stories))
