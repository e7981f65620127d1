"""The cheap half of the job: repair, script, stories and titles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import asr
import titling
from speech2title.errors import InputError, ModelError
from speech2title.finding_bert import NO_BERT, find_bert
from speech2title.inputs.captions import Captions
from speech2title.inputs.corpus import Row
from speech2title.inputs.limits import check_story_length
from speech2title.inputs.plain import read_glossary
from speech2title.inputs.tidy import join_text
from speech2title.observer import Observer
from speech2title.options import Options, llm_server
from speech2title.recognition_warnings import with_recognition_warnings
from speech2title.records import FORMULA, STORY, Result, Sentence, Story, Subject
from speech2title.spelling import Speller
from speech2title.storage import short_hash
from speech2title.version import __version__
from textproc.head_files import HEADS as TEXT_HEADS
from textproc.media_topics import subject_name
from textproc.script import Script, detect_script, label_in_script
from textproc.sentences import split_sentences
from titling.head_files import HEADS as TITLE_HEADS

if TYPE_CHECKING:
    from lm.bert import Bert
    from speech2title.programme.parts import Divider, Part

_SIMPLER = "names, subjects, topics and summaries are less exact"


class StoryBuilder:
    """Turns text and timed sentences into titled stories, with one model and one set of options."""

    def __init__(
        self, options: Options, names: Sequence[str] = (), observer: Observer | None = None
    ) -> None:
        """`names` are spelled as given, besides those of the options' glossary."""
        self._options = options
        self._observer = observer or Observer()
        self.notices: list[str] = []
        """What has been said in this run, and is said only once."""
        self._bert_absence = ""
        listed = read_glossary(Path(options.glossary), options.encoding) if options.glossary else ()
        self._names = tuple(dict.fromkeys((*listed, *names)))
        self.model = titling.load_model(Path(options.model) if options.model else None)
        self.speller = Speller(options, self.model, self._names, lambda: self.bert)
        self.methods = self._choose_methods()
        if options.bert is not None and str(options.bert) != NO_BERT:
            _ = self.bert  # a wrong folder is refused now, rather than after hours of recognition

    @cached_property
    def bert_folder(self) -> Path | None:
        """Only `headline` and `llm` are worth a download; all else uses BERT if it is there."""
        is_wanted = ("headline" in self.methods and self.model.can_write_headlines) or (
            titling.LLM_METHOD in self.methods and self.model.language == "zh"
        )
        found = find_bert(self._options.bert, is_wanted, self._observer.download, self._lacks_bert)
        if not found and "trim" in self.methods and self.model.can_write_headlines:
            self._bert_absence = (
                self._bert_absence or f"without BERT, {_SIMPLER}; fetch downloads it"
            )
        return found

    @property
    def bert(self) -> "Bert | None":
        return self._titler.bert

    def _lacks_bert(self, reason: str) -> None:
        self._bert_absence = f"headline needs BERT ({reason}), {titling.GIVES_WAY}; {_SIMPLER}"
        self._notify(self._bert_absence)

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            self._observer.warn(notice)

    @property
    def signature(self) -> str:
        """All that the stories depend on, besides the words that came in."""
        options = self._options
        choices = (options.stories, options.script, options.repair, dict(options.columns))
        settings: dict[str, object] = vars(self._title_settings).copy()
        settings["variants"] = sorted(options.variants)
        server = self._title_settings.llm
        settings["llm"] = server and (server.endpoint, server.model)
        settings["bert"] = self.bert_folder and TITLE_HEADS.fingerprint()
        weights = self.model.fingerprint, TEXT_HEADS.fingerprint()
        return short_hash(__version__, weights, self.methods, choices, options.encoding, settings)

    def from_text(self, text: str, source: str, id: str, date: str | None = None) -> Story:
        """One story, from its written text."""
        check_story_length(text, source)
        if not any(character.isalnum() for character in text):
            raise InputError(f"{source}: there is no text to title; check that it was saved")
        text = self.speller.written(text)
        return replace(self.title(text, source, id), date=date)

    def title(self, text: str, source: str, id: str) -> Story:
        """One story, from text that needs no repair."""
        return self._story(text, self._titler.title(text, self.methods), source, id)

    def from_rows(self, rows: Sequence[Row]) -> Iterator[Story]:
        """A story for each row's text. A long table is spread over the cores."""
        texts = [self.speller.written(row.text) for row in rows]
        titles = self._titler.title_many(texts, self.methods, self._options.jobs)
        for row, text, titled in zip(rows, texts, titles, strict=True):
            story = self._story(text, titled, row.source, row.id)
            yield replace(story, date=row.date, metadata=row.metadata)

    def from_captions(self, captions: Captions, source: str, whole: bool = False) -> Result:
        """The stories of subtitles, a transcript or a programme's text, with no repair."""
        texts = self.speller.written_lines([line.text for line in captions.lines])
        lines = [line._replace(text=text) for line, text in zip(captions.lines, texts, strict=True)]
        parts = self._divider.captioned(lines, whole or self._options.stories == "one")
        result = self._result(parts, source, lines[-1].end if lines else 0.0)
        return replace(result, warnings=captions.warnings + result.warnings)

    def from_transcript(
        self, transcript: asr.Transcript, source: str, whole: bool = False
    ) -> Result:
        """A recording's stories. With `whole` it is one story, whatever the options say."""
        repaired = self.speller.heard(transcript)
        parts = self._divider.heard(repaired.sentences, whole or self._options.stories == "one")
        result = self._result(parts, source, transcript.duration)
        result = replace(result, track=transcript.track, channel=transcript.channel)
        heard = replace(transcript, problems=repaired.problems)
        return with_recognition_warnings(result, heard, self._names)

    def _choose_methods(self) -> tuple[str, ...]:
        available = (*self.model.methods, *[titling.LLM_METHOD] * bool(self._options.llm_url))
        if self._options.method == "all":
            return tuple(sorted(available, key=lambda name: name != titling.DEFAULT_METHOD))
        methods = tuple(dict.fromkeys(self._options.method.split(",")))
        if "knn" in methods and "knn" not in available:
            # Said now, rather than after an hour of recognition.
            raise ModelError(
                "knn copies a stored title, and this model holds none; "
                "train a model on your own stories and pass it with --model"
            )
        return methods

    @cached_property
    def _title_settings(self) -> titling.TitleSettings:
        return titling.TitleSettings(
            max_length=self._options.max_length,
            topic_models=self._options.topic_models,
            as_published=self._options.as_published,
            variants=frozenset(self._options.variants),
            names=self._names,
            bert=self.bert_folder,
            llm=llm_server(self._options),
        )

    @cached_property
    def _titler(self) -> "titling.Titler":
        return titling.Titler(self.model, self._title_settings, self._options.jobs)

    @cached_property
    def _divider(self) -> "Divider":
        from speech2title.programme.parts import Divider

        return Divider(self.model, lambda: self.bert)

    def _result(self, parts: Sequence["Part"], source: str, duration: float | None) -> Result:
        news = [part for part in parts if part[0].kind == STORY]
        stories = [self._titled(part, source, number) for number, part in enumerate(news, 1)]
        other = [sentence for span, said in parts if span.kind != STORY for sentence in said]
        nothing = "only greetings and announcements were found" if other else "no speech was found"
        if any(span.kind != FORMULA for span, _ in parts):
            nothing = f"only {', '.join(dict.fromkeys(span.kind for span, _ in parts))} was found"
        return Result(
            source=source,
            duration=None if duration is None else round(duration, 2),
            stories=tuple(stories),
            other_speech=tuple(other),
            warnings=() if stories else (f"{nothing}, so there are no stories",),
            layout=tuple((span.kind, len(said)) for span, said in parts),
        )

    def _titled(self, part: "Part", source: str, number: int) -> Story:
        span, said = part
        text = join_text(sentence.text for sentence in said)
        check_story_length(text, source)
        titled = self._titler.title(text, self.methods, [span.announced] if span.announced else [])
        story = self._story(text, titled, source, f"{source}#{number}")
        warnings = story.warnings + ((span.warning,) if span.warning else ())
        return replace(
            story, start=said[0].start, end=said[-1].end, sentences=said, warnings=warnings
        )

    def _topic_in_script(self, topic: str, script: Script | None) -> str:
        if script and detect_script("".join(self.model.topics)) == "simplified":
            topic = label_in_script(topic, script)
        return self.speller.in_script(topic, script) if script else topic

    def _story(self, text: str, titled: titling.Titled, source: str, id: str) -> Story:
        script = detect_script(text) if self._options.script == "auto" else self._options.script

        def shown(words: str) -> str:
            """A title is the story's own characters, so only a chosen script may alter it."""
            return (
                self.speller.in_script(words, script)
                if script and self._options.script != "auto"
                else words
            )

        best, about = titled.titles[self.methods[0]], titled.description
        if titled.obstacle:
            self._notify(titled.obstacle)
        elif self._bert_absence:
            self._notify(self._bert_absence)
        titles = {method: shown(title.text) for method, title in titled.titles.items()}
        return Story(
            source=source,
            id=id,
            title=shown(best.text),
            method=best.method,
            confidence=None if best.confidence is None else round(best.confidence, 2),
            topic=titled.topic and self._topic_in_script(titled.topic, script),
            keywords=tuple(map(shown, titled.keywords)),
            text=text,
            sentences=tuple(Sentence(None, None, part) for part in split_sentences(text)),
            warnings=tuple(titled.warnings),
            alternatives=tuple(map(shown, best.alternatives)),
            titles=titles if len(titles) > 1 else None,
            summary=about.summary,
            people=about.people,
            places=about.places,
            organisations=about.organisations,
            subjects=tuple(
                Subject(code=code, name=subject_name(code, script)) for code in about.subjects
            ),
        )
