"""Running the product over test corpora."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import asr
from speech2title.errors import InputError, UsageError, public_errors
from speech2title.evaluation.measures import scored_characters
from speech2title.evaluation.outside import read_titles, short_name
from speech2title.evaluation.references import is_bulletin, reference_stories
from speech2title.evaluation.scores import Evaluation, Measure, Score
from speech2title.evaluation.signature import signature
from speech2title.evaluation.tally import Tally
from speech2title.evaluation.totals import total
from speech2title.inputs.corpus import Corpus, Row, describe_skipped, read_corpus, table_name
from speech2title.inputs.folders import readable_name
from speech2title.inputs.given_rows import GivenRows
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.inputs.pairing import Pairing, read_paired
from speech2title.options import Options
from speech2title.pipeline import Pipeline
from speech2title.records import Result
from textproc.language import ENGLISH_STOP_WORDS

Outside = Mapping[str, Sequence[str | None]]


def evaluate_corpora(
    paths: Sequence[Path | GivenRows], pipeline: Pipeline, titles: Sequence[Path] = ()
) -> Evaluation:
    """Score the pipeline's methods, and the other systems' `titles`, on each corpus.

    A corpus or row that can't be used becomes a failure, and the others are still scored.
    """
    if not paths:
        raise UsageError("no corpus was given; name a table of stories with their titles")
    run = _Run(pipeline)
    with public_errors():
        corpora = dict(run.read(paths, strict=bool(titles)))
        if not corpora:
            raise InputError(run.failures[0])
        outside = _outside_titles(titles, corpora, pipeline)
        tallies, first = [], 0
        for name, corpus in corpora.items():
            stop = first + len(corpus)
            theirs = {system: given[first:stop] for system, given in outside.items()}
            tallies.append(run.score(name, corpus.rows, theirs))
            first = stop
    stories = tuple(story for tally in tallies for story in tally.stories)
    return Evaluation(tuple(run.scores), stories, tuple(run.warnings), tuple(run.failures))


def _outside_titles(
    paths: Sequence[Path], corpora: Mapping[str, Corpus], pipeline: Pipeline
) -> Outside:
    rows = [row for corpus in corpora.values() for row in corpus]
    paths = list(dict.fromkeys(paths))
    names = [*pipeline.builder.methods, *map(short_name, paths)]
    return {
        short_name(path) if names.count(short_name(path)) == 1 else readable_name(path): (
            read_titles(path, rows, pipeline.options.encoding)
        )
        for path in paths
    }


@dataclass
class _Run:
    pipeline: Pipeline
    scores: list[Score] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def read(self, paths: Sequence[Path | GivenRows], strict: bool) -> Iterator[tuple[str, Corpus]]:
        """Outside titles are lined up with all the corpora, so with them none may fail."""
        for path in dict.fromkeys(paths):
            try:
                corpus = _read_references(path, self.pipeline.options)
                _check_references(path, corpus)
            except InputError as error:
                if strict:
                    raise
                self.failures.append(str(error))
                continue
            self.failures += describe_skipped([row for row in corpus.skipped if row.damaged])
            self.warnings += describe_skipped([row for row in corpus.skipped if not row.damaged])
            yield table_name(path), corpus

    def score(self, name: str, rows: Sequence[Row], outside: Outside) -> Tally:
        model = self.pipeline.builder.model
        stop_words = ENGLISH_STOP_WORDS if model.language == "en" else frozenset()
        tally = Tally(name, self.pipeline.builder.methods, stop_words)
        self._tally_rows(tally, rows, outside)
        seen = sum(model.has_seen(story.text) for story in tally.stories)
        self.warnings += (f"{name}: {line}" for line in _warnings(tally, rows, outside, seen))
        self._check_topics(tally)
        measure: Measure = "f1" if model.language == "zh" else "word_f1"
        settings = signature(self.pipeline, spoken=any(row.audio for row in rows))
        for method in (*tally.methods, *outside):
            blank = Score(
                corpus=name,
                method=method,
                stories=0,
                measure=measure,
                seen_in_training=seen if method in tally.methods else None,
                signature=settings,
            )
            self.scores.append(total(tally, blank))
        return tally

    def _tally_rows(self, tally: Tally, rows: Sequence[Row], outside: Outside) -> None:
        written = self._written_forms(rows)
        recordings = [row.audio for row in rows if row.audio and row.audio not in written]
        self.pipeline.observer.expect(recordings)
        transcripts = self.pipeline.transcripts(recordings)
        texts = self.pipeline.builder.from_rows([r for r in rows if r.text and not is_bulletin(r)])
        for index, row in enumerate(rows):
            said = (written.get(row.audio) or next(transcripts)[1]) if row.audio else None
            heard = self._hear(row, said) if said else None
            if heard and is_bulletin(row):
                tally.add_bulletin(row, reference_stories(row), heard)
            elif (heard or row.text) and not is_bulletin(row):
                theirs = {system: given[index] or "" for system, given in outside.items()}
                tally.add_story(row, next(texts) if row.text else None, heard, theirs)
            if not recordings:
                self.pipeline.observer.stage("Scoring", (index + 1) / len(rows))

    def _written_forms(self, rows: Sequence[Row]) -> dict[Path, Path]:
        """The subtitles or transcript that a row names, or that stand in for its recording."""
        files = [row.audio for row in rows if row.audio]
        named = {file: file for file in files if kind_of(file) is not Kind.RECORDING}
        return named | Pairing(self.pipeline.options.transcripts).transcripts(files, files)

    def _hear(self, row: Row, transcript: asr.Transcript | Path | InputError) -> Result | None:
        builder, whole = self.pipeline.builder, not is_bulletin(row)
        try:
            if isinstance(transcript, InputError):
                raise transcript
            if isinstance(transcript, Path):
                captions = read_paired(
                    transcript, None, builder.model.language, self.pipeline.options.encoding
                )
                if not whole and any(line.start is None for line in captions.lines):
                    raise InputError(f"{transcript}: has no usable times to score boundaries by")
                heard = builder.from_captions(captions, row.source, whole)
            else:
                heard = builder.from_transcript(transcript, row.source, whole)
        except InputError as error:
            cause = str(error).removeprefix(f"{row.source}: ")
            self.failures.append(f"{row.source}: {row.place}: {cause}")
            return None
        self.warnings += (f"{row.source}: {row.place}: {line}" for line in heard.warnings)
        return heard

    def _check_topics(self, tally: Tally) -> None:
        known = set(map(scored_characters, self.pipeline.builder.model.topics))
        foreign = [label for label, _ in tally.topics if scored_characters(label) not in known]
        if foreign and len(foreign) == len(tally.topics):
            tally.topics.clear()
        if foreign:
            effect = "they count as wrong" if tally.topics else "topics are not scored"
            self.warnings.append(
                f"{tally.corpus}: {len(foreign):,} of its topic labels, such as {foreign[0]!r}, "
                f"are unknown to the model, so {effect}"
            )


def _read_references(path: Path | GivenRows, options: Options) -> Corpus:
    """A list of subtitled programmes has no text, and calls its `audio` column `file`."""
    try:
        return read_corpus(path, options.columns, encoding=options.encoding)
    except InputError:
        with suppress(InputError):
            return read_corpus(
                path, {"audio": "file", **options.columns}, encoding=options.encoding
            )
        raise


def _check_references(path: Path | GivenRows, corpus: Corpus) -> None:
    """Said now, rather than after an hour of recognition."""
    bulletins = [reference_stories(row) for row in corpus if is_bulletin(row)]
    if not bulletins and not any(r.title or r.topic or (r.audio and r.text) for r in corpus):
        raise InputError(
            f"{path}: has no titles to score against; add a title column, "
            "or name it with --columns title=NAME"
        )


def _warnings(tally: Tally, rows: Sequence[Row], outside: Outside, seen: int) -> Iterator[str]:
    """What a reader of the scores should know."""
    if seen:
        yield (
            f"{seen:,} of its {len(tally.stories):,} stories were in the model's training set, "
            "so the scores are too high; test on other stories"
        )
    single = [index for index, row in enumerate(rows) if not is_bulletin(row)]
    titled = [index for index in single if rows[index].title]
    if titled and len(titled) < len(single):
        yield f"{len(single) - len(titled):,} of its rows have no title, and are in no title score"
    for system, given in outside.items():
        if missing := sum(given[index] is None for index in titled):
            yield f"{system} has no title for {missing:,} of its stories; each scores 0"
    if tally.doubtful_recordings:
        yield (
            f"{tally.doubtful_recordings:,} of its recordings gave stories with warnings; "
            "title them to see which"
        )
    for warning, count in tally.warnings.most_common():
        yield f"{warning} ({count:,} of its stories)"
