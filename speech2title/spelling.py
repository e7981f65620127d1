"""Gives text its right characters: the glossary, the repair of what Whisper heard, the script."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import asr
from speech2title.options import Options
from textproc.conversion import convert
from textproc.script import Script

if TYPE_CHECKING:
    from lm.bert import Bert
    from textproc.glossary import Glossary
    from textproc.repair.homophones import HomophoneRepair
    from textproc.repair.numbers import Written
    from titling.model.loaded import Model


class Speller:
    def __init__(
        self,
        options: Options,
        model: "Model",
        names: Sequence[str],
        bert: Callable[[], "Bert | None"],
    ) -> None:
        self._options, self._model, self._names, self._bert = options, model, names, bert

    def in_script(self, text: str, script: Script) -> str:
        return self._glossary.in_script(text, script) if self._glossary else convert(text, script)

    def written(self, text: str) -> str:
        """A person's text, which only the glossary and a chosen script may change."""
        return self.written_lines([text])[0]

    def written_lines(self, lines: Sequence[str]) -> list[str]:
        """As `written`, for the lines of one programme."""
        texts, script = list(lines), self._options.script
        if self._glossary:
            texts = [self._glossary.repair(text, is_heard=False) for text in texts]
        return texts if script == "auto" else self._together_in_script(texts, script)

    def heard(self, transcript: asr.Transcript) -> asr.Transcript:
        """Repaired and in one script. A number that needs checking adds a problem."""
        if transcript.language != "zh" or not transcript.sentences:
            return transcript
        # Whisper's script wanders, and the repairs know Simplified words.
        texts = [self.in_script(sentence.text, "simplified") for sentence in transcript.sentences]
        if self._glossary:
            texts = [self._glossary.repair(text) for text in texts]
        problems = list(transcript.problems)
        if self._options.repair and self._model.language == "zh":
            repaired = self._repaired(texts, transcript.sentences)
            texts = [text for text, _ in repaired]
            for sentence, (_, warnings) in zip(transcript.sentences, repaired, strict=True):
                problems += [asr.Problem(sentence.start, sentence.end, w) for w in warnings]
        script: Script = "traditional" if self._options.script == "traditional" else "simplified"
        pairs = zip(transcript.sentences, self._together_in_script(texts, script), strict=True)
        sentences = tuple(replace(sentence, text=text, letters=()) for sentence, text in pairs)
        return replace(transcript, sentences=sentences, problems=tuple(problems))

    def _repaired(self, texts: list[str], raw: Sequence[asr.Sentence]) -> "list[Written]":
        from textproc.punctuation import drop_false_commas
        from textproc.repair.names import spelled_one_way
        from textproc.repair.numbers import write_numbers

        model = self._model.general
        # False commas go first, since they hide the context that shows a word to be wrong.
        texts = [drop_false_commas(text, model.news_lm, model.segmenter) for text in texts]
        texts = self._homophones.repair(texts, self._glossary, [s.letters for s in raw])
        texts = spelled_one_way(texts, model.word_counts, self._glossary)
        return [write_numbers(text, model.news_lm, model.segmenter) for text in texts]

    def _together_in_script(self, lines: list[str], script: Script) -> list[str]:
        """A short line may have no character that tells its script."""
        whole = self.in_script("\n".join(lines), script)
        starts = accumulate((len(line) + 1 for line in lines), initial=0)
        return [whole[start : end - 1] for start, end in pairwise(starts)]

    @cached_property
    def _glossary(self) -> "Glossary | None":
        if not self._names:
            return None
        from textproc.glossary import Glossary

        return Glossary(self._names, lambda: self._model.general.news_lm)

    @cached_property
    def _homophones(self) -> "HomophoneRepair":
        from textproc.repair.homophones import HomophoneRepair

        model = self._model.general
        return HomophoneRepair(model.news_lm, model.segmenter, model.word_counts, self._bert())
