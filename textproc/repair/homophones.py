"""Repair a recogniser's homophones (稳不增长 for 稳步增长) by their sound and their context."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lm.bert import Bert
from lm.scoring import LanguageModel
from textproc.glossary import Glossary
from textproc.normalise import normalise
from textproc.repair.changes import Proposer
from textproc.repair.guesses import Guesses
from textproc.repair.heard_text import HeardText, Rating, heard_texts
from textproc.repair.proposals import LEAST_GAIN, LEAST_GAIN_IF_SUGGESTED, Proposals
from textproc.repair.scorer import Features, Weights, log_odds, shipped_weights
from textproc.repair.wording import Knowledge
from textproc.words import Segmenter

# BERT is asked where Whisper is less sure than this, or some change has better odds than that.
_DOUBTFUL, _PLAUSIBLE = 0.65, -4.0


class HomophoneRepair:
    def __init__(
        self,
        language_model: LanguageModel,
        segmenter: Segmenter,
        word_counts: Mapping[str, int],
        bert: Bert | None = None,
        weights: Weights | None = None,
    ) -> None:
        self._model, self._segmenter, self._counts = language_model, segmenter, word_counts
        self._proposer, self._bert = Proposer(word_counts), bert
        self._weights = shipped_weights() if weights is None else weights

    def repair(
        self,
        sentences: Sequence[str],
        glossary: Glossary | None = None,
        ratings: Sequence[Sequence[Rating]] = (),
    ) -> list[str]:
        """Repair one recording's sentences, in Simplified. Lengths and glossary names are kept.

        A sentence's `ratings`, if it has any, are one for each of its letters and digits.
        """
        knowledge, repaired = self.knowledge_of(sentences), []
        for sentence, rated in zip(sentences, ratings or [()] * len(sentences), strict=True):
            characters = list(sentence)
            for heard_text in heard_texts(sentence, rated, glossary):
                for place, new in self._corrections(self.proposals(heard_text, knowledge)):
                    characters[heard_text.origins[place]] = new
            repaired.append("".join(characters))
        return repaired

    def knowledge_of(self, sentences: Sequence[str]) -> Knowledge:
        said = Counter(word for text in sentences for word in self._segmenter.cut(normalise(text)))
        return Knowledge(self._model, self._segmenter, self._counts, said)

    def proposals(self, heard_text: HeardText, knowledge: Knowledge) -> Proposals:
        proposals = Proposals(heard_text, knowledge)
        text, places = heard_text.text, proposals.open_places
        runners_up = {place: list(heard_text.heard[place]) for place in places if heard_text.heard}
        proposals.add(self._proposer.suggested(text, runners_up), LEAST_GAIN_IF_SUGGESTED)
        proposals.add(self._proposer.like_sounding(text, range(len(text))), LEAST_GAIN)
        if self._bert and (error_odds := self._error_odds(proposals)):
            proposals.guesses = guesses = Guesses(self._bert, text, error_odds)
            suggestions = {
                place: dict.fromkeys([*guesses.likeliest(place), *runners_up.get(place, ())])
                for place in error_odds
            }
            proposals.add(self._proposer.suggested(text, suggestions), LEAST_GAIN_IF_SUGGESTED)
        return proposals

    def _error_odds(self, proposals: Proposals) -> dict[int, float]:
        """Roughly the log-odds that a character is wrong, for those that may be."""
        heard_text, error_odds = proposals.heard_text, {}
        for place in proposals.open_places if heard_text.heard else ():
            if (sureness := heard_text.sureness(place)) < _DOUBTFUL:
                error_odds[place] = _PLAUSIBLE + math.log(_DOUBTFUL / max(sureness, 0.05))
        for change, features in proposals.weighed():
            if (odds := log_odds(features, self._weights)) > _PLAUSIBLE:
                error_odds |= {place: max(odds, error_odds.get(place, odds)) for place, _ in change}
        return error_odds

    def _corrections(self, proposals: Proposals) -> Iterator[tuple[int, str]]:
        """The surest change first, since it is context for the next."""
        while True:
            backed = (each for each in proposals.weighed() if _is_backed(each[1]))
            scored = ((log_odds(features, self._weights), change) for change, features in backed)
            odds, best = max(scored, default=(0, ()))
            if odds <= 0:
                return
            yield from best
            proposals.accept(best)


def _is_backed(features: Features) -> bool:
    """Whisper's doubt alone is no reason to change wording that BERT and the trigram prefer."""
    is_preferred = features["gain"] >= 0 or features.get("bert_gain", 0) >= 0
    return is_preferred or bool(features.get("runners_up"))
