"""Fits the chooser, once the other heads are shipped: python -m recipes.chooser DATA WORK."""

import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score

from recipes.labelled import FALSE, UNFIT, LabelledStory, corpus_labels, judged_candidates
from recipes.mishearing import Mishearing
from recipes.reader import Reader
from recipes.shipping import ship_json
from recipes.sources import CorpusStory, held_out
from recipes.truth_examples import is_watched
from speech2title.evaluation.measures import character_f1
from titling.head_files import HEADS
from titling.headline.candidates import HeadlineCandidate, gather
from titling.headline.chooser import Chooser, Weights
from titling.headline.features import Features, describe
from titling.headline.pool import Pool
from titling.headline.writer import Writer
from titling.model.training.calibration import calibration_line
from titling.trim.choice import TrimCandidates

_SCORED_EVERY = 2
Scored = tuple[list[Features], np.ndarray]  # a story's candidates, and the F1 of each
Judged = tuple[LabelledStory, list[Features]]


def scored_pool(reader: Reader, story: CorpusStory) -> Scored:
    mishearing = Mishearing.drawn(story)
    pool = Pool.of(reader.read(mishearing.in_story(story.text)))
    title = mishearing.in_words(story.title)
    return pool.features, np.array([character_f1(c.text, title) for c in pool.candidates])


def judged_story(reader: Reader, labelled: LabelledStory) -> Judged:
    story = reader.read(labelled.story.text)
    writer, trimmed = Writer(story.reading), TrimCandidates.of_story(story)
    # Among the candidates of today's writer, since some features compare them.
    pool = {candidate.text: candidate for candidate in gather(story, writer, trimmed)}
    for _, title in labelled.titles:
        pool.setdefault(title, HeadlineCandidate.of(title, writer.excerpt))
    rows = dict(zip(pool, describe(list(pool.values()), story, writer, trimmed), strict=True))
    return labelled, [rows[title] for _, title in labelled.titles]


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


def fit_chances(rows: Sequence[Features], labels: Sequence[str], c: float) -> list[Weights]:
    """The chance of being false, and that of being unfit though true."""
    table, given, fitted = _table(rows), np.array(labels), []
    mean, spread = table.mean(0), table.std(0) + 1e-3
    for label, among in ((FALSE, given != ""), (UNFIT, given != FALSE)):
        centred, answers = ((table - mean) / spread)[among], given[among] == label
        model = LogisticRegression(C=c, max_iter=500).fit(centred, answers)
        area = roc_auc_score(answers, model.decision_function(centred))
        print(f"{label} {answers.mean():.1%} of {len(answers)}, ROC AUC {area:.3f} as fitted")
        weights = model.coef_[0] / spread
        fitted.append(_named(rows[0], weights, model.intercept_[0] - mean @ weights))
    return fitted


def _labels(stories: list[Judged]) -> list[str]:
    return [label for labelled, _ in stories for label, _ in labelled.titles]


def _calibrated(chooser: Chooser, pools: list[Scored]) -> Chooser:
    expected, scored = [], []
    for rows, f1 in pools:
        guesses = list(map(chooser.guess, rows))
        best = np.argmax([guess.merit for guess in guesses])
        expected.append(guesses[best].f1)
        scored.append(f1[best])
    return replace(chooser, calibration=calibration_line(np.array(expected), np.array(scored)))


def fit_chooser(reader: Reader, pools: list[Scored], judged: list[Judged]) -> Chooser:
    """The guesses and the truth check are combined on stories that neither has seen."""
    seen, watched = ([each for each in judged if is_watched(each[0]) == w] for w in (False, True))
    guesses = fit_chances([row for _, rows in seen for row in rows], _labels(seen), 0.03)
    chooser, odds = Chooser(fit_f1(pools), *guesses, {}, {}, (1, 0)), []
    for labelled, rows in watched:
        truth = reader.read(labelled.story.text).truth
        verdicts = (truth.judge(title) for _, title in labelled.titles)
        odds += map(chooser.all_odds, rows, verdicts)
    false, unfit = fit_chances(odds, _labels(watched), 1.0)
    return _calibrated(replace(chooser, false=false, unfit=unfit), pools)


def main(data: Path, work: Path) -> None:
    reader = Reader(work)
    pools = [scored_pool(reader, story) for story in list(held_out(data))[::_SCORED_EVERY]]
    seen = [each for each in corpus_labels(data, "judged_candidates") if not is_watched(each)]
    judged = [
        judged_story(reader, each) for each in (*seen, *filter(is_watched, judged_candidates(data)))
    ]
    chooser = fit_chooser(reader, [pool for pool in pools if pool[0]], judged)
    ship_json(HEADS, "chooser.json", asdict(chooser), indent=1)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
