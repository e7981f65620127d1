"""From files to results: read or recognise each input, then hand it to the story builder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from pathlib import Path

import asr
from speech2title.cache import TranscriptCache, user_cache
from speech2title.errors import InputError, one_input, public_errors
from speech2title.inputs.captions import Captions
from speech2title.inputs.corpus import Row, describe_skipped, read_corpus, table_name
from speech2title.inputs.dates import date_in_path, date_in_tags
from speech2title.inputs.folders import readable_name
from speech2title.inputs.given_rows import GivenRows
from speech2title.inputs.kinds import Kind, kind_of, unsupported
from speech2title.inputs.pairing import UNPAIRED, read_paired
from speech2title.inputs.plain import read_programme, read_story
from speech2title.inputs.recognisers import read_transcript
from speech2title.inputs.subtitles import read_subtitles
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.records import Result
from speech2title.story_builder import StoryBuilder
from speech2title.transcripts import Outcome, Transcriber

Titled = Result | InputError


def path_date(path: Path) -> str | None:
    return date_in_path(Path(readable_name(path)))


class Pipeline:
    """One model and one recogniser, each loaded when first needed and then kept.

    Methods that take many inputs yield an InputError in a failed one's place and go on.
    """

    def __init__(
        self,
        options: Options,
        observer: Observer | None = None,
        cache: Path | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self.options = options
        self.names = names
        self.observer = observer or Observer()
        self._caches = [cache, user_cache()] if cache else [user_cache()]
        with public_errors():
            self.builder = StoryBuilder(options, names, self.observer)

    @cached_property
    def transcriber(self) -> Transcriber:
        settings = _recognition_settings(self.options, self.builder.model.language)
        recogniser = asr.Recogniser(settings, self.observer.download)
        return Transcriber(recogniser, TranscriptCache(self._caches, settings), self.observer)

    def transcripts(self, paths: Iterable[Path]) -> Iterator[Outcome]:
        """Each recording's raw transcript, from the cache where it is there."""
        with public_errors():
            yield from self.transcriber.reused_or_heard(paths)

    def title_files(
        self,
        paths: Iterable[Path],
        date_of: Callable[[Path], str | None] = path_date,
        transcript_of: Callable[[Path], Path | None] = lambda _: None,
    ) -> Iterator[tuple[Path, Titled]]:
        """In input order: one outcome a file, but one a row for tables."""
        for is_heard, group in groupby(
            paths, lambda path: kind_of(path) is Kind.RECORDING and not transcript_of(path)
        ):
            for path, transcript in (
                self.transcripts(group) if is_heard else ((p, transcript_of(p)) for p in group)
            ):
                for outcome in self._title_file(path, transcript, date_of(path)):
                    yield path, outcome

    def _read_captions(self, path: Path) -> Captions | None:
        """None for a file that isn't read as a programme: a table, or one story's text."""
        encoding = self.options.encoding
        if kind_of(path) is Kind.SUBTITLES:
            return read_subtitles(path, self.builder.model.language, encoding)
        if kind_of(path) is Kind.TEXT and self.options.stories == "split":
            return read_programme(path, encoding)
        return None if self.options.columns else read_transcript(path, encoding)

    def _title_rows(self, rows: Sequence[Row]) -> Iterator[Titled]:
        """One story a row, from its text or else from its audio."""
        recordings = [row.audio for row in rows if row.audio and not row.text]
        self.observer.expect(recordings)
        transcripts = self.transcripts(recordings)
        written = self.builder.from_rows([row for row in rows if row.text])
        for number, row in enumerate(rows):
            if not recordings:
                self.observer.stage("Titling rows", number / len(rows))
            try:
                if row.text:
                    yield Result(source=row.source, stories=(next(written),))
                else:
                    yield self._title_spoken_row(row, next(transcripts)[1])
            except InputError as error:
                cause = str(error).removeprefix(f"{row.source}: ")
                yield InputError(f"{row.source}: {row.place}: {cause}")

    def _title_spoken_row(self, row: Row, transcript: asr.Transcript | InputError) -> Result:
        if isinstance(transcript, InputError):
            raise transcript
        result = self.builder.from_transcript(transcript, row.source, whole=True)
        stories = (
            replace(story, id=row.id, date=row.date, metadata=row.metadata)
            for story in result.stories
        )
        return replace(
            result,
            duration=None,  # the result is the table's, which has no length
            stories=tuple(stories),
            warnings=tuple(f"{row.place}: {warning}" for warning in result.warnings),
        )

    def _title_file(
        self, path: Path, transcript: asr.Transcript | Path | InputError | None, date: str | None
    ) -> Iterator[Titled]:
        source = readable_name(path)
        try:
            with one_input(source):
                if isinstance(transcript, InputError):
                    yield transcript
                elif transcript:
                    result = self._title_recording(path, transcript)
                    has_day = date and date.count("-") == 2
                    yield _dated(
                        result, date if has_day else date_in_tags(asr.probe(path).tags, date)
                    )
                elif kind_of(path) is Kind.UNSUPPORTED:
                    yield unsupported(path)
                elif captions := self._read_captions(path):
                    yield _dated(self.builder.from_captions(captions, source), date)
                elif kind_of(path) is Kind.TABLE:
                    yield from self.title_table(path)
                else:
                    text = read_story(path, self.options.encoding)
                    story = self.builder.from_text(text, source, f"{source}#1", date)
                    yield Result(source=source, stories=(story,))
        except InputError as error:
            yield error

    def _title_recording(self, path: Path, transcript: asr.Transcript | Path) -> Result:
        source = readable_name(path)
        if isinstance(transcript, asr.Transcript):
            result = self.builder.from_transcript(transcript, source)
            unpaired = (UNPAIRED,) if self.options.transcripts else ()
            return replace(result, warnings=result.warnings + unpaired)
        duration = asr.probe(path).duration
        captions = read_paired(
            transcript, duration, self.builder.model.language, self.options.encoding
        )
        result = self.builder.from_captions(captions, source)
        return replace(result, duration=round(duration, 2) if duration else result.duration)

    def title_table(self, table: Path | GivenRows) -> Iterator[Titled]:
        corpus = read_corpus(table, self.options.columns, encoding=self.options.encoding)
        source = table_name(table)
        yield from self._title_rows(corpus.rows)
        yield from map(InputError, describe_skipped([row for row in corpus.skipped if row.damaged]))
        empty = describe_skipped([row for row in corpus.skipped if not row.damaged])
        if warnings := [line.removeprefix(f"{source}: ") for line in empty + corpus.notes]:
            yield Result(source=source, warnings=tuple(warnings))


def _recognition_settings(options: Options, default_language: str) -> asr.Settings:
    return asr.Settings(
        whisper=str(options.whisper),
        engine=options.engine,
        language=options.language or default_language,
        device=options.device,
        jobs=options.jobs,
        choice=asr.Choice(options.track, options.channel),
    )


def declared_seconds(recording: Path) -> float | None:
    """The length in a recording's header; None if it has none, or can't be read."""
    try:
        return asr.probe(recording).duration
    except asr.AudioError:
        return None


def _dated(result: Result, date: str | None) -> Result:
    return replace(result, stories=tuple(replace(story, date=date) for story in result.stories))
