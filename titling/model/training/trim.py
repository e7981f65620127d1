"""Fits `trim` on stories held out from the counts, which it meets as it will new ones."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from textproc.script import detect_script
from titling.model.loaded import Model
from titling.model.model_folder import Parts
from titling.model.training.calibration import calibration_line
from titling.model.training.corpus import SegmentedCorpus
from titling.model.training.forests import write_forest
from titling.model.training.pairs import Pairs
from titling.model.training.papers import Papers
from titling.model.training.trim_examples import (
    ScoredCandidates,
    TrainingRows,
    TrainingStory,
    scored_candidates,
    unit_training_rows,
)
from titling.model.training.word_statistics import write_word_statistics
from titling.title import Example, OnProgress
from titling.trim.scorers import TrimScorers
from titling.workers import in_workers

Result = TypeVar("Result")
Stage = tuple[str, float, float]  # its name, and the share of training done at its start and end

FEWEST_TO_START_AFRESH = 8000
MOST_HELD_OUT = 24_000
_HELD_OUT_SHARE = 0.4
_UNITS_STAGE = ("Learning which words belong in a title", 0.4, 0.6)
_TITLES_STAGE = ("Learning to rank titles", 0.65, 0.8)
_BATCH = 600
_LENGTH_BONUSES = np.linspace(-0.04, 0.04, 41)


def _held_out(examples: Sequence[Example], pairs: Pairs, size: int) -> np.ndarray:
    """Places among the pairs, favouring the rarer kinds of story so that each is learned."""
    kinds = [
        (detect_script(examples[row].text[:100]), len(examples[row].text) > 300, topic)
        for row, topic in zip(pairs.rows.tolist(), pairs.topics.tolist(), strict=True)
    ]
    sizes = Counter(kinds)
    weights = np.array([sizes[kind] ** -0.35 for kind in kinds])
    return np.random.default_rng(0).choice(
        len(pairs), size, replace=False, p=weights / weights.sum()
    )


def _house_style(examples: Sequence[Example], signals: bool) -> dict[str, Any]:
    """Lengths are given for Simplified and other text, and then for Traditional."""
    lengths = defaultdict(list)
    for example in examples:
        if example.title:
            lengths[detect_script(example.title) == "traditional"].append(len(example.title))
    every = lengths[False] + lengths[True]
    by_script = [own if len(own) >= 50 else every for own in (lengths[False], lengths[True])]
    return {
        "signals": signals,
        "lengths": [round(float(np.mean(own)), 1) for own in by_script],
        "longest": [round(max(np.quantile(own, 0.92), 1.4 * np.mean(own))) for own in by_script],
        "length_bonus": 0.0,
        "calibration": [1.0, 0.0],
    }


@dataclass
class _Trainer:
    parts: Parts
    style: dict[str, Any]
    base: Model | None
    jobs: int | None
    report: OnProgress

    def write_style(self) -> None:
        self.parts.write_bytes("headline/style.json", json.dumps(self.style).encode())

    def _in_batches(
        self,
        task: Callable[[Parts, list[TrainingStory]], Result],
        held_out: list[TrainingStory],
        stage: Stage,
    ) -> Iterator[Result]:
        name, start, end = stage
        self.report(name, start)
        batches = [(self.parts, held_out[s : s + _BATCH]) for s in range(0, len(held_out), _BATCH)]
        results = in_workers(task, batches, self.jobs if len(batches) > 1 else 1)
        for done, result in enumerate(results, 1):
            self.report(name, start + (end - start) * done / len(batches))
            yield result

    def _fit(self, name: str, training_rows: list[TrainingRows]) -> None:
        base = self.base.trim.forest_text(name) if self.base else b""
        write_forest(self.parts, name, training_rows, base, self.jobs)

    def learn_units(self, held_out: list[TrainingStory]) -> None:
        training_rows: dict[str, list[TrainingRows]] = defaultdict(list)
        for batch in self._in_batches(unit_training_rows, held_out, _UNITS_STAGE):
            for name, some in batch.items():
                training_rows[name] += some
        for name in ("keep", "opens", "closes", "joins"):
            self._fit(name, training_rows.pop(name, []))

    def learn_titles(self, held_out: list[TrainingStory]) -> None:
        stories = list(
            chain.from_iterable(self._in_batches(scored_candidates, held_out, _TITLES_STAGE))
        )
        step = 8 if len(stories) > 400 else 2
        dev, taught = stories[::step], [o for place, o in enumerate(stories) if place % step]
        # Character pairs reward an editor's word order, which character F1 can't see.
        merits = [0.7 * options.f1 + 0.3 * options.pair_f1 for options in taught]
        self._fit("ranker", [(o.rows, m - m.mean()) for o, m in zip(taught, merits, strict=True)])
        weights = TrimScorers(self.parts)
        scores = {id(o): weights.predict("ranker", o.rows) + o.readability for o in stories}
        tops = [(o, np.argsort(-scores[id(o)], kind="stable")[:4]) for o in taught]
        self._fit("confidence", [(o.rows[top], o.f1[top]) for o, top in tops])
        if self.base and stories:
            self._match_length(stories, scores)
        if dev:
            bonus = self.style["length_bonus"]
            best = [(o, np.argmax(scores[id(o)] + bonus * o.lengths)) for o in dev]
            expected = weights.predict("confidence", np.array([o.rows[place] for o, place in best]))
            scored = np.array([o.f1[place] for o, place in best])
            self.style["calibration"] = calibration_line(expected, scored)
        self.write_style()

    def _match_length(self, stories: list[ScoredCandidates], scores: dict[int, np.ndarray]) -> None:
        """Lean the default model's ranker towards titles as long as this house's."""

        def distance(bonus: float) -> tuple[float, float]:
            chosen = [o.lengths[np.argmax(scores[id(o)] + bonus * o.lengths)] for o in stories]
            return round(abs(np.mean(chosen) - np.mean(self.style["lengths"]))), abs(bonus)

        self.style["length_bonus"] = round(float(min(_LENGTH_BONUSES, key=distance)), 4)


def copy_trim(base: Model, parts: Parts) -> None:
    for name in base.parts.checksums or ():
        if name.startswith("headline/"):
            parts.write_bytes(name, base.parts.read_bytes(name))


def write_trim(
    papers: Papers,
    words: SegmentedCorpus,
    pairs: Pairs,
    default: Model | None,
    jobs: int | None,
    report: OnProgress,
) -> None:
    """A small corpus starts from the `default` model's weights, if that knows its language."""
    parts, examples = papers.parts, papers.examples
    base = default if len(pairs) < FEWEST_TO_START_AFRESH else None
    trainer = _Trainer(parts, _house_style(examples, signals=base is None), base, jobs, report)
    report("Counting how words are used in titles", 0.33)
    if base:
        places = _held_out(examples, pairs, len(pairs))
        copy_trim(base, parts)
    else:
        places = _held_out(examples, pairs, min(MOST_HELD_OUT, round(_HELD_OUT_SHARE * len(pairs))))
        counted = pairs.where(~np.isin(np.arange(len(pairs)), places))
        papers.write_signals(counted)
        write_word_statistics(parts, words, counted.rows)
    trainer.write_style()
    rows = pairs.rows[places].tolist()
    held_out = [
        TrainingStory(n, examples[row].text, examples[row].title or "")
        for n, row in enumerate(rows)
    ]
    split = len(held_out) * 7 // 10 if len(held_out) >= 200 or not base else 0
    trainer.learn_units(held_out[:split])
    trainer.learn_titles(held_out[split:])
    if not base:
        write_word_statistics(parts, words, pairs.rows)
