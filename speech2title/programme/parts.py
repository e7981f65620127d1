"""A programme's sentences, grouped into stories and other segments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

import asr
from speech2title.inputs.captions import Caption
from speech2title.programme.lines import as_lines, pause_between
from speech2title.programme.sentences import Punctuator
from speech2title.records import Sentence
from textproc.normalise import normalise
from textproc.punctuation import find_clauses
from textproc.segments import Cue, LineScores, Span
from titling.trim.grammar import CHINESE

if TYPE_CHECKING:
    from lm.bert import Bert
    from titling.model.loaded import Model

Part = tuple[Span, tuple[Sentence, ...]]


@dataclass(frozen=True)
class Divider:
    """With `whole`, a programme is one story."""

    model: "Model"
    bert: Callable[[], "Bert | None"]

    def heard(self, sentences: Sequence[asr.Sentence], whole: bool) -> list[Part]:
        """Our own recogniser's sentences, which stay as they are."""
        said = tuple(Sentence(round(s.start, 2), round(s.end, 2), s.text) for s in sentences)
        if whole or not said:
            return [(Span(0, len(said)), said)] if said else []
        cues = [Cue(s.pause_before, s.music, s.voice_change) for s in sentences]
        spans = self.model.splitter.split(self._read([s.text for s in said]).as_heard(), cues)
        return [(span, said[span.first : span.stop]) for span in spans]

    def captioned(self, captions: Sequence[Caption], whole: bool) -> list[Part]:
        """Sentences are made last, so that none runs from one story into the next."""
        lines = as_lines(captions, self._find_clauses)
        if not lines:
            return []
        scores = cache(lambda: self._read([line.text for line in lines]))
        cues = [Cue(), *(_cue(before, line) for before, line in pairwise(lines))]
        spans = [Span(0, len(lines))] if whole else self.model.splitter.split(scores(), cues)
        punctuator = Punctuator(lines, lambda: scores().marks, _negates)
        return [(span, tuple(punctuator.sentences(span.first, span.stop))) for span in spans]

    def _read(self, lines: Sequence[str]) -> LineScores:
        return self.model.splitter.read(lines, self.bert() if self.model.language == "zh" else None)

    def _find_clauses(self, text: str) -> list[str]:
        return find_clauses(text, self.model.news_lm, self.model.segmenter)


def _cue(before: Caption, line: Caption) -> Cue:
    return Cue(pause_between(before, line), voice_change=float(line.speaker != before.speaker))


def _negates(text: str) -> bool:
    return bool(CHINESE.negation.search(normalise(text)))
