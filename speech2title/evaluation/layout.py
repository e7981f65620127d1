"""Scores laid out for reading, on the terminal and in the report alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from speech2title.evaluation.scores import Score

MEASURE_NAMES = {"f1": "character F1", "word_f1": "word F1"}

Column = tuple[str, Callable[[Score], str | None]]


@dataclass(frozen=True)
class Table:
    caption: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class CorpusTables:
    """One corpus: a table for each kind of score that it has, and what holds for every method."""

    corpus: str
    tables: list[Table]
    facts: list[str]
    signature: str


def by_corpus(scores: Sequence[Score]) -> dict[str, list[Score]]:
    corpora: dict[str, list[Score]] = {}
    for score in scores:
        corpora.setdefault(score.corpus, []).append(score)
    return corpora


def summarise(scores: Sequence[Score]) -> list[CorpusTables]:
    return [
        CorpusTables(corpus, _tables(group), _facts(group[0]), group[0].signature)
        for corpus, group in by_corpus(scores).items()
    ]


def _number(value: float | None, form: str = ".3f") -> str | None:
    return None if value is None else format(value, form)


def _chance(p: float | None) -> str | None:
    return "<0.001" if p is not None and p < 0.001 else _number(p)


def _with_interval(score: Score, measure: str, value: float | None) -> str | None:
    if score.measure != measure or not score.interval:
        return _number(value)
    return f"{value:.3f} [{score.interval[0]:.3f}, {score.interval[1]:.3f}]"


_TITLES: list[Column] = [
    ("P", lambda s: _number(s.precision)),
    ("R", lambda s: _number(s.recall)),
    ("F1", lambda s: _with_interval(s, "f1", s.f1)),
    ("word F1", lambda s: _with_interval(s, "word_f1", s.word_f1)),
    ("R-2", lambda s: _number(s.rouge_2)),
    ("R-L", lambda s: _number(s.rouge_l)),
    ("unsupported", lambda s: _number(s.unsupported_titles, ",")),
]
_TESTS: list[Column] = [
    ("difference", lambda s: _number(s.difference, "+.3f")),
    ("paired p", lambda s: _chance(s.paired_p)),
    ("F", lambda s: _number(s.f_statistic, ".1f")),
    ("F-test p", lambda s: _chance(s.f_test_p)),
]
_SPEECH: list[Column] = [
    ("from speech", lambda s: _number(s.speech_f1)),
    ("from text", lambda s: _number(s.text_f1)),
    ("kept", lambda s: _number((s.speech_f1 or 0) / s.text_f1 if s.text_f1 else None, ".1%")),
    ("unsupported", lambda s: _number(s.speech_unsupported_titles, ",")),
]


def _tables(scores: Sequence[Score]) -> list[Table]:
    first = scores[0]
    measure = MEASURE_NAMES[first.measure]
    tables = [
        _table(f"Titles of {_stories(first.stories)}, with 95% intervals", _TITLES, scores),
        _table(f"Against {first.method}, by {measure}", _TESTS, scores),
    ]
    if first.speech_stories and first.text_f1 is not None:
        caption = f"Speech against text, by {measure}, on {_stories(first.speech_stories)}"
        tables.append(_table(caption, _SPEECH, scores))
    return [table for table in tables if table.rows]


def _table(caption: str, columns: Sequence[Column], scores: Sequence[Score]) -> Table:
    cells = {score.method: [cell(score) for _, cell in columns] for score in scores}
    rows = [[method, *(cell or "-" for cell in row)] for method, row in cells.items() if any(row)]
    return Table(caption, ["method", *(name for name, _ in columns)], rows)


def _facts(score: Score) -> list[str]:
    facts = []
    if score.f1_by_confidence:
        thirds = ", ".join(f"{mean:.3f}" for mean in score.f1_by_confidence)
        facts.append(f"F1 of {score.method}, least to most confident third: {thirds}")
    if score.topic_stories:
        facts.append(f"Topics: {score.topic_accuracy:.1%} right of {score.topic_stories:,}")
    if score.character_error is not None:
        facts.append(f"Character error in recognition: {score.character_error:.1%}")
    if score.boundary_f1 is not None:
        facts.append(
            f"Boundaries within 3 s: F1 {score.boundary_f1:.3f} "
            f"(precision {score.boundary_precision:.3f}, recall {score.boundary_recall:.3f})"
        )
    if score.reference_stories:
        facts.append(
            f"Pk {score.pk:.3f}; {score.matched_stories:,} of {_stories(score.reference_stories)} "
            "found, and only their titles are scored"
        )
    return facts


def _stories(count: int) -> str:
    return f"{count:,} {'story' if count == 1 else 'stories'}"
