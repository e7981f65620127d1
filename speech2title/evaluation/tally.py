"""Story by story: what the product made of one corpus, set against its references."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from speech2title.evaluation import boundaries, measures
from speech2title.evaluation.inventions import invented_facts
from speech2title.evaluation.measures import Errors, Overlap
from speech2title.evaluation.references import ReferenceStory
from speech2title.evaluation.scores import ScoredStory, ScoredTitle
from speech2title.inputs.corpus import Row
from speech2title.inputs.tidy import join_text
from speech2title.records import Result, Story


@dataclass
class Tally:
    corpus: str
    methods: tuple[str, ...]
    stop_words: frozenset[str] = frozenset()
    stories: list[ScoredStory] = field(default_factory=list)
    topics: list[tuple[str, str]] = field(default_factory=list)
    """The label and the topic found, for each labelled story."""
    errors: list[Errors] = field(default_factory=list)
    boundaries: list[Overlap] = field(default_factory=list)
    pks: list[float] = field(default_factory=list)
    matches: list[bool] = field(default_factory=list)
    """Whether each story of a bulletin was found."""
    warnings: Counter[str] = field(default_factory=Counter)
    doubtful_recordings: int = 0

    def add_story(
        self, row: Row, written: Story | None, heard: Result | None, outside: Mapping[str, str]
    ) -> None:
        """A row that is one story. A recording in which nothing was heard gets empty titles."""
        spoken = heard.stories[0] if heard and heard.stories else None
        if heard:
            self._add_transcript(heard, row.text)
        main = written or spoken
        self._add_topic(row.topic, main)
        self.warnings.update(written.warnings if written else ())
        if not row.title:
            return
        ours = self._scored(written, row.title, row.text) if written else {}
        theirs = {name: self._score(title, row.title, row.text) for name, title in outside.items()}
        self.stories.append(
            ScoredStory(
                corpus=self.corpus,
                id=row.id,
                reference=row.title,
                text=row.text or (main.text if main else ""),
                written=ours | theirs,
                spoken=self._scored(spoken, row.title, row.text) if heard else {},
            )
        )

    def add_bulletin(self, row: Row, expected: list[ReferenceStory], heard: Result) -> None:
        self._add_transcript(heard, row.text)
        ours = [(story.start or 0, story.end or 0) for story in heard.stories]
        theirs = [story.times for story in expected]
        self.boundaries.append(boundaries.boundary_overlap(ours, theirs))
        self.pks.append(boundaries.pk(ours, theirs))
        for reference, index in zip(expected, boundaries.match_stories(ours, theirs), strict=True):
            self.matches.append(index is not None)
            if index is not None:
                self._add_match(reference, heard.stories[index])

    def _add_match(self, reference: ReferenceStory, found: Story) -> None:
        self._add_topic(reference.topic, found)
        if reference.title:
            self.stories.append(
                ScoredStory(
                    corpus=self.corpus,
                    id=reference.id,
                    reference=reference.title,
                    text=reference.text or found.text,
                    written={},
                    spoken=self._scored(found, reference.title, reference.text),
                )
            )

    def _add_topic(self, label: str | None, story: Story | None) -> None:
        if label:
            self.topics.append((label, (story.topic if story else None) or ""))

    def _add_transcript(self, heard: Result, said: str) -> None:
        self.doubtful_recordings += any(story.warnings for story in heard.stories)
        if said:
            sentences = [*heard.other_speech, *(s for one in heard.stories for s in one.sentences)]
            sentences.sort(key=lambda sentence: sentence.start or 0)
            transcript = join_text(sentence.text for sentence in sentences)
            self.errors.append(measures.character_errors(transcript, said))

    def _scored(self, story: Story | None, reference: str, text: str) -> dict[str, ScoredTitle]:
        if story is None:
            return {method: self._score("", reference, text) for method in self.methods}
        first = self.methods[0]  # `story.method` differs when that one gave way to another
        confidences = {first: story.confidence}
        return {
            method: self._score(title, reference, text, confidences.get(method))
            for method, title in (story.titles or {first: story.title}).items()
        }

    def _score(
        self, title: str, reference: str, text: str, confidence: float | None = None
    ) -> ScoredTitle:
        characters = measures.character_overlap(title, reference)
        return ScoredTitle(
            text=title,
            precision=characters.precision,
            recall=characters.recall,
            f1=characters.f1,
            word_f1=measures.word_overlap(title, reference, self.stop_words).f1,
            rouge_2=measures.rouge_2(title, reference).f1,
            rouge_l=measures.rouge_l(title, reference).f1,
            unsupported=tuple(invented_facts(title, text)) if text else None,
            confidence=confidence,
        )
