"""The rest of a story's record: topic, subjects, names and summary."""

from functools import cached_property
from os.path import commonprefix

import numpy as np

from textproc.labeller import shipped_labeller, subjects_of
from textproc.names import Names, find_names
from textproc.normalise import Normalised, align
from textproc.state_classifier import pooled
from titling.excerpt import labelled_body
from titling.story import AnalysedStory
from titling.summary import summarise
from titling.title import Description, TitleSettings


class Describer:
    """It never runs BERT on the story: it shares the states that the title needed."""

    def __init__(self, story: AnalysedStory, title: str | None, with_bert: bool) -> None:
        """`title` is one that can be trusted to tell the news, if there is one."""
        self._story, self._title, self._with_bert = story, title, with_bert

    def description(self) -> Description:
        summary, names = summarise(self._story, self._title, self._with_bert), self.names()
        return Description(
            summary, names.people, names.places, names.organisations, self.subjects()
        )

    def names(self) -> Names:
        if self._story.language != "zh":
            return Names()
        return find_names(self._text, self._words, self._states, self._story.segmenter.names)

    def subjects(self) -> tuple[str, ...]:
        return subjects_of(self._words, self._mean_state) if self._story.language == "zh" else ()

    def topic(self) -> str | None:
        story, model = self._story, self._story.model.topic_model
        if not model.own_topics:
            return None
        if model is not story.model:
            story = AnalysedStory(story.original, model, TitleSettings(), model.segmenter)
        scores = story.topic_scores
        if self._mean_state is not None and model.can_write_headlines:
            if model.topics_by_states:
                scores = scores + model.topics_by_states.scores(self._mean_state)
            elif (shipped := shipped_labeller("topics")).labels == model.own_topics:
                scores = scores + shipped.scores(self._words, self._mean_state)
        return model.own_topics[int(scores.argmax())]

    @cached_property
    def _text(self) -> Normalised:
        return align(labelled_body(self._story.original))

    @cached_property
    def _words(self) -> list[str]:
        """jieba's, on which the heads were trained."""
        return self._story.segmenter.of_kind("jieba").tokens(self._text.text)

    @cached_property
    def _states(self) -> np.ndarray | None:
        """Those of the opening. BERT may have read later sentences too, which don't line up."""
        if not self._with_bert:
            return None
        reading = self._story.reading
        shared = commonprefix([reading.excerpt.text, self._text.text])  # noqa: RUF071
        return reading.inputs["states"][0, : len(shared)] if shared else None

    @cached_property
    def _mean_state(self) -> np.ndarray | None:
        return None if self._states is None else pooled(self._states)
