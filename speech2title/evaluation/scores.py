"""What an evaluation finds. A figure is None where the corpus gives nothing to measure it on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import zip_longest
from typing import Any, Literal

Measure = Literal["f1", "word_f1"]

_PARTS = {
    "f1_interval": ("f1_low", "f1_high"),
    "word_f1_interval": ("word_f1_low", "word_f1_high"),
    "f1_by_confidence": ("f1_least_confident", "f1_middling", "f1_most_confident"),
}


@dataclass(frozen=True, kw_only=True)
class Score:
    """One method on one corpus: a line of `evaluate --format jsonl`."""

    corpus: str
    method: str
    stories: int
    """The titles scored."""
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    """Mean character F1."""
    f1_interval: tuple[float, float] | None = None
    word_f1: float | None = None
    word_f1_interval: tuple[float, float] | None = None
    rouge_2: float | None = None
    rouge_l: float | None = None
    unsupported_titles: int | None = None
    """Titles with a name or number that their story lacks."""
    f1_by_confidence: tuple[float, float, float] | None = None
    """From the least confident third to the most."""

    measure: Measure = "f1"
    """What the tests, the speech figures and the report go by: word F1 for English."""
    compared_with: str | None = None
    difference: float | None = None
    paired_p: float | None = None
    f_statistic: float | None = None
    f_test_p: float | None = None

    speech_stories: int | None = None
    speech_f1: float | None = None
    text_f1: float | None = None
    """The same stories as `speech_f1`, titled from their written text."""
    speech_unsupported_titles: int | None = None
    """Titles from audio with a name or number that the written text lacks."""
    character_error: float | None = None

    boundary_precision: float | None = None
    boundary_recall: float | None = None
    boundary_f1: float | None = None
    pk: float | None = None
    reference_stories: int | None = None
    matched_stories: int | None = None

    topic_stories: int | None = None
    topic_accuracy: float | None = None
    seen_in_training: int | None = None
    signature: str

    @property
    def value(self) -> float | None:
        return self.f1 if self.measure == "f1" else self.word_f1

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.f1_interval if self.measure == "f1" else self.word_f1_interval

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_columns(self) -> dict[str, Any]:
        """As `to_dict`, with a column for each part of an interval or of the thirds."""
        columns: dict[str, Any] = {}
        for name, value in self.to_dict().items():
            parts = _PARTS.get(name)
            columns |= dict(zip_longest(parts, value or ())) if parts else {name: value}
        return columns


@dataclass(frozen=True)
class ScoredTitle:
    text: str
    precision: float
    recall: float
    f1: float
    word_f1: float
    rouge_2: float
    rouge_l: float
    unsupported: tuple[str, ...] | None
    """Its names and numbers that the written story lacks; None if there is no written story."""
    confidence: float | None = None


@dataclass(frozen=True, kw_only=True)
class ScoredStory:
    """One story's titles by method, from its written text and from its audio."""

    corpus: str
    id: str
    reference: str
    text: str
    written: Mapping[str, ScoredTitle]
    spoken: Mapping[str, ScoredTitle]

    @property
    def titles(self) -> Mapping[str, ScoredTitle]:
        """The titles that the main scores count: from the text, where there is one."""
        return {**self.spoken, **self.written}


@dataclass(frozen=True)
class Evaluation:
    scores: tuple[Score, ...]
    stories: tuple[ScoredStory, ...]
    warnings: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    """Rows that could not be read or recognised, and so are in no score."""
