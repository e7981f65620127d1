"""Train a title model on the user's corpora."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import titling
from speech2title.errors import UsageError, public_errors
from speech2title.finding_bert import find_bert
from speech2title.inputs.corpus import read_corpus
from speech2title.inputs.given_rows import GivenRows
from speech2title.observer import Observer
from speech2title.options import check_choice, check_encoding, check_least

SEGMENTERS = ("jieba", "longest")
MODEL_LANGUAGES = ("zh", "en")


@dataclass(frozen=True, kw_only=True)
class TrainedModel:
    """Where a new model is, and what it learned from."""

    folder: Path
    stories: int
    titled_stories: int
    topics: tuple[str, ...]
    language: str
    warnings: tuple[str, ...]


def train_model(
    corpora: Sequence[Path | GivenRows],
    folder: Path,
    settings: titling.TrainSettings,
    columns: Mapping[str, str],
    observer: Observer,
    bert: str | Path | None = None,
    encoding: str | None = None,
) -> TrainedModel:
    _check(corpora, settings)
    check_encoding(encoding)
    examples: list[titling.Example] = []
    warnings: list[str] = []
    for path in corpora:
        observer.stage("Reading", 0)
        corpus = read_corpus(path, columns, ("text",), encoding)
        examples += (titling.Example(row.text, row.title, row.topic, row.date) for row in corpus)
        warnings += corpus.warnings
        marked = (*settings.marked_bulletins, *corpus.marked_bulletins)
        settings = replace(settings, marked_bulletins=marked)
    del corpus  # the rows' other fields need not stay in memory while training

    def without_bert(reason: str) -> None:
        warnings.append(f"headline learns only your titles' length without BERT ({reason})")

    with public_errors():
        if titling.learns_with_bert(examples, settings):
            found = find_bert(bert, True, observer.download, without_bert)
            settings = replace(settings, bert=found)
        for warning in warnings:
            observer.warn(warning)
        titling.train(examples, folder, settings, observer.stage)
        model = titling.load_model(folder)
        return TrainedModel(
            folder=folder,
            stories=len(examples),
            titled_stories=sum(example.title is not None for example in examples),
            topics=tuple(model.topics),
            language=model.language,
            warnings=tuple(warnings),
        )


def _check(corpora: Sequence[object], settings: titling.TrainSettings) -> None:
    if not corpora:
        raise UsageError("no corpus was given; name a table of stories, or a folder of tables")
    check_choice("segmenter", settings.segmenter, SEGMENTERS)
    check_least("jobs", settings.jobs, 1)
    if settings.language:
        check_choice("language", settings.language, MODEL_LANGUAGES)
