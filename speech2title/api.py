"""The public functions. They print nothing, and raise only our own errors."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar

import titling
from speech2title.arguments import check_type, checked_path
from speech2title.errors import InputError, UsageError, one_input
from speech2title.evaluation.scores import Evaluation
from speech2title.inputs.given_rows import GivenRows
from speech2title.inputs.limits import check_story_length
from speech2title.inputs.pairing import Pairing
from speech2title.inputs.tidy import tidy_story
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.pipeline import Pipeline
from speech2title.records import Result, Story, joined
from speech2title.samples import prepare_samples
from speech2title.storage import revision
from speech2title.training import TrainedModel, train_model

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Rows = Iterable[Any]
"""Dictionaries, texts, or a pandas DataFrame."""

_latest: dict[str, Pipeline] = {}
_one_at_a_time = threading.RLock()
_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")
_CHECKED = ("options", "columns", "jobs", "segmenter", "language", "bert", "encoding")


def _public(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    """Check the settings' types, and let only our own errors out."""

    @wraps(function)
    def checked(*values: _Arguments.args, **named: _Arguments.kwargs) -> _Returned:
        signature(function).bind(*values, **named)  # a wrong call is Python's usual TypeError
        for name in (name for name in _CHECKED if name in named):
            check_type(name, named[name], function.__annotations__[name])
        with one_input(function.__name__):
            return function(*values, **named)

    return checked


@_public
def title_file(path: str | Path, *, options: Options | None = None) -> Result:
    """The stories of a recording, subtitle file, text file or table.

    A table's rows that can't be used become warnings, so that the others are still titled.
    """
    if checked_path(path).is_dir():
        raise InputError(f"{path}: is a folder; call title_file on each file in it")
    with _one_at_a_time:
        pipeline, files = _pipeline(options), [checked_path(path)]
        paired = Pairing(pipeline.options.transcripts).transcripts(files, files)
        outcomes = [outcome for _, outcome in pipeline.title_files(files, transcript_of=paired.get)]
        return _one_result(outcomes, pipeline.builder.notices)


@_public
def title_rows(rows: Rows, *, options: Options | None = None) -> Result:
    """A story for each row of a table in memory: dictionaries, texts or a pandas DataFrame.

    Rows that can't be used become warnings. Without an id column, a story's id is rows#POSITION.
    """
    given = GivenRows.of(rows)
    if not given.rows:
        return Result(source=given.name)
    with _one_at_a_time, one_input(given.name):
        pipeline = _pipeline(options)
        return _one_result(list(pipeline.title_table(given)), pipeline.builder.notices)


def _one_result(outcomes: Sequence[Result | InputError], notices: Sequence[str]) -> Result:
    errors = [outcome for outcome in outcomes if isinstance(outcome, InputError)]
    parts = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    if not parts:
        raise errors[0]
    return joined([*parts, Result(source="", warnings=(*map(str, errors), *notices))])


@_public
def title_audio(
    samples: "ArrayLike", *, sample_rate: int, options: Options | None = None
) -> Result:
    """The stories in an array of samples: floats from -1 to 1, or integers; mono or channels."""
    with _one_at_a_time:
        pipeline = _pipeline(options)
        transcript = pipeline.transcriber.recogniser.transcribe(
            prepare_samples(samples, sample_rate), None
        )
        result = pipeline.builder.from_transcript(transcript, "audio")
        return replace(result, warnings=(*result.warnings, *pipeline.builder.notices))


@_public
def title_text(text: str, *, options: Options | None = None) -> Story:
    """The title of one written story."""
    if not isinstance(text, str):
        raise UsageError(f"title_text takes a string, not {type(text).__name__}; see title_file")
    check_story_length(text, "text")
    with _one_at_a_time:
        builder = _pipeline(options).builder
        story = builder.from_text(tidy_story(text), "text", "text#1")
        return replace(story, warnings=(*story.warnings, *builder.notices))


@_public
def train(
    *corpora: str | Path | Rows,
    out: str | Path,
    figures_only: bool = False,
    key_phrases: bool = True,
    segmenter: Literal["jieba", "longest"] = "jieba",
    language: Literal["zh", "en"] | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    bert: str | Path | None = None,
    encoding: str | None = None,
) -> TrainedModel:
    """Learn from tables, rows, folders of tables or catalogues. Use it with Options(model=out)."""
    settings = titling.TrainSettings(
        figures_only=figures_only,
        key_phrases=key_phrases,
        segmenter=segmenter,
        language=language,
        jobs=jobs,
    )
    return train_model(
        _corpora(corpora), checked_path(out), settings, columns or {}, Observer(), bert, encoding
    )


@_public
def evaluate(
    *corpora: str | Path | Rows,
    options: Options | None = None,
    titles: Sequence[str | Path] = (),
    out: str | Path | None = None,
) -> Evaluation:
    """Score titles against the corpora's own, and other systems' `titles` beside them.

    With `out`, a report is written there too.
    """
    from speech2title.evaluation.run import evaluate_corpora

    if isinstance(titles, str | Path):
        raise UsageError(f"titles takes a list of tables; write titles=[{str(titles)!r}]")
    check_type("titles", titles, Sequence)
    with _one_at_a_time:
        pipeline = _pipeline(options)
        found = evaluate_corpora(_corpora(corpora), pipeline, [*map(checked_path, titles)])
        found = replace(found, warnings=(*found.warnings, *pipeline.builder.notices))
        if out is not None:
            from speech2title.evaluation.report import write_report

            write_report(found, checked_path(out))
        return found


@_public
def search_catalogue(
    catalogue: str | Path,
    query: str = "",
    *,
    since: str | date | None = None,
    until: str | date | None = None,
) -> list[Story]:
    """A catalogue's stories that match the query, by date and as people have corrected them.

    The query is that of the `search` command. With none, every story is returned.
    """
    from speech2title.search.finding import BY_DATE, find_all
    from speech2title.search.opening import current_index, typed_search

    if not isinstance(query, str):
        raise UsageError(f"a query is a string, not a {type(query).__name__}; join its words")
    search = typed_search(checked_path(catalogue), query, since, until)
    with current_index(checked_path(catalogue), Observer()) as database:
        return [story for story, _ in find_all(database, search, BY_DATE)]


def _corpora(given: Sequence[str | Path | Rows]) -> list[Path | GivenRows]:
    names = [f"rows {number}" if len(given) > 1 else "rows" for number in range(1, len(given) + 1)]
    return list(map(_corpus, given, names))


def _corpus(given: Any, name: str) -> Path | GivenRows:
    """A list of strings is more likely paths than stories without titles, so it is refused."""
    items = given if isinstance(given, list | tuple) else [given]
    is_named = any(isinstance(item, str | os.PathLike) for item in items)
    return checked_path(given) if is_named else GivenRows.of(given, name)


def _pipeline(options: Options | None) -> Pipeline:
    """The last call's pipeline, unless the options, the model or the glossary has changed."""
    options = options or Options()
    files = [Path(path) for path in (options.model, options.glossary) if path]
    key = repr((options, [revision(file) for file in files if file.exists()]))
    if key not in _latest:
        _latest.clear()
        _latest[key] = Pipeline(options)
    _latest[key].builder.notices.clear()  # each call is a run
    return _latest[key]
