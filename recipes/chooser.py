"""Fits the chooser, once the other heads are shipped: python -m recipes.chooser DATA WORK."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score

from recipes.faults import Faults
from recipes.labelled import FALSE, UNFIT, corpus_labels
from recipes.reader import Reader
from recipes.shipping import ship_json
from recipes.sources import CorpusStory, held_out
from recipes.truth_examples import is_watched
from speech2title.evaluation.measures import character_f1
from titling.head_files import HEADS
from titling.headline.candidates import Candidate, gather
from titling.headline.chooser import Chooser, Weights, with_verdict
from titling.headline.features import Features, describe
from titling.headline.pool import Pool
from titling.headline.writer import Writer
from titling.model.training.calibration import calibration_line
from titling.trim.choice import Choice

_SCORED_EVERY = 2
Scored = tuple[list[Features], np.ndarray]  # a story's candidates, and the F1 of each


def scored_pool(reader: Reader, story: CorpusStory) -> Scored:
    faults = Faults.drawn(story.id)
    pool = Pool.of(reader.read(faults.in_story(story.text)))
    title = faults.in_words(story.title)
    return pool.features, np.array([character_f1(c.text, title) for c in pool.candidates])


def judged_rows(reader: Reader, data: Path) -> Iterator[tuple[Features, Features, str]]:
    """For titles that the truth check hasn't seen: features without and with it, and the label."""
    for labelled in filter(is_watched, corpus_labels(data, "judged_candidates")):
        story = reader.read(labelled.story.text)
        writer, trimmed = Writer(story.reading), Choice.of_story(story)
        # Among the candidates of today's writer, since some features compare them.
        pool = {candidate.text: candidate for candidate in gather(story, writer, trimmed)}
        for _, title in labelled.titles:
            pool.setdefault(title, Candidate.of(title, writer.excerpt))
        rows = dict(zip(pool, describe(list(pool.values()), story, writer, trimmed), strict=True))
        for verdict, title in labelled.titles:
            yield rows[title], with_verdict(rows[title], story.truth.judge(title)), verdict


def _table(rows: Sequence[Features]) -> np.ndarray:
    return np.array([list(row.values()) for row in rows])


def _named(names: Features, weights: np.ndarray, bias: float) -> Weights:
    return {"bias": round(float(bias), 4)} | dict(
        zip(names, weights.round(4).tolist(), strict=True)
    )


def fit_f1(pools: list[Scored]) -> Weights:
    """Differences within a story decide the choice, so they count for more than its mean does."""
    tables, scores = [_table(rows) for rows, _ in pools], [f1 for _, f1 in pools]
    rows = np.vstack([table - 0.7 * table.mean(0) for table in tables])
    answers = np.concatenate([f1 - 0.7 * f1.mean() for f1 in scores])
    spread = rows.std(0) + 1e-3
    model = Ridge(alpha=300).fit(rows / spread, answers)
    return _named(pools[0][0][0], model.coef_ / spread, model.intercept_ / 0.3)


def fit_chance(name: str, rows: Sequence[Features], answers: Sequence[bool]) -> Weights:
    table = _table(rows)
    # The verdict is a log-odds already, and is shrunk far less than the weak signs are.
    spread = (table.std(0) + 1e-3) / [5 if key.endswith("_odds") else 1 for key in rows[0]]
    centred = (table - table.mean(0)) / spread
    model = LogisticRegression(C=0.02, max_iter=500).fit(centred, answers)
    area = roc_auc_score(answers, model.decision_function(centred))
    print(f"{name}: {np.mean(answers):.1%} of {len(answers)}, ROC AUC {area:.3f} as fitted")
    weights = model.coef_[0] / spread
    return _named(rows[0], weights, model.intercept_[0] - table.mean(0) @ weights)


def fit_chooser(pools: list[Scored], judged: list[tuple[Features, Features, str]]) -> Chooser:
    true = [row for row in judged if row[2] != FALSE]
    is_false, is_unfit = [row[2] == FALSE for row in judged], [row[2] == UNFIT for row in true]
    chooser = Chooser(
        f1=fit_f1(pools),
        false_guess=fit_chance("false, guessed", [row[0] for row in judged], is_false),
        unfit_guess=fit_chance("unfit, guessed", [row[0] for row in true], is_unfit),
        false=fit_chance("false", [row[1] for row in judged], is_false),
        unfit=fit_chance("unfit", [row[1] for row in true], is_unfit),
        calibration=(1, 0),
    )
    best = [
        (max(zip(map(chooser.guess, rows), f1, strict=True), key=lambda p: p[0].merit))
        for rows, f1 in pools
    ]
    expected, scored = np.array([(estimate.f1, f1) for estimate, f1 in best]).T
    return replace(chooser, calibration=calibration_line(expected, scored))


def main(data: Path, work: Path) -> None:
    reader = Reader(work)
    pools = [scored_pool(reader, story) for story in list(held_out(data))[::_SCORED_EVERY]]
    chooser = fit_chooser([pool for pool in pools if pool[0]], list(judged_rows(reader, data)))
    ship_json(HEADS, "chooser.json", asdict(chooser), indent=1)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
