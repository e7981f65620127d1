"""A story as the title methods see it. Whatever several of them need is worked out once."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from lm.bert import Bert
from textproc.language import detect_language, is_stop_word, join_words
from textproc.script import Script, detect_script, in_script
from textproc.sequences import Sequences
from textproc.words import Segmenter, is_word
from titling.model.loaded import Model
from titling.papers.associations import TOPIC_SHARE
from titling.papers.neighbours import Neighbour
from titling.reading import Reading
from titling.title import NBL_STORY_COUNTS, TOPIC_ONLY, TitleSettings
from titling.tokens import story_body, tokenise
from titling.truth import TruthCheck

OTHER_TOPICS_SIMILARITY = 0.9


class AnalysedStory:
    def __init__(
        self,
        text: str,
        model: Model,
        settings: TitleSettings,
        segmenter: Segmenter,
        bert: Callable[[], Bert | None] | None = None,
        announced: Sequence[str] = (),
    ) -> None:
        self.original = text
        self.announced = announced
        self._bert = bert
        self.model = model
        self.settings = settings
        self.segmenter = segmenter
        self.body = story_body(text)
        self.text = tokenise(self.body, segmenter)

    @cached_property
    def script(self) -> Script | None:
        return detect_script(self.body)

    @cached_property
    def language(self) -> str | None:
        return detect_language(self.body)

    @property
    def has_bert(self) -> bool:
        """Whether BERT is at hand, and can read this story."""
        return self._bert is not None and self.language == "zh"

    @cached_property
    def reading(self) -> Reading:
        bert = self._bert() if self._bert else None
        assert bert is not None
        # The heads were trained on jieba's words, whatever the model's own segmenter.
        return Reading(self.original, bert, self.segmenter.of_kind("jieba"))

    @cached_property
    def truth(self) -> TruthCheck:
        return TruthCheck(self.reading)

    @cached_property
    def term_spans(self) -> list[tuple[str, int, int]]:
        """Each term in the story's order, with its first token and the one after its last."""
        tokens = self.text.tokens
        phrase_ends = dict(self.model.key_phrases.spans(tokens))
        spans, start = [], 0
        while start < len(tokens):
            stop = phrase_ends.get(start, start + 1)
            term = " ".join(tokens[start:stop])
            if is_word(term) and not is_stop_word(term, self.model.language):
                spans.append((term, start, stop))
            start = stop
        return spans

    @cached_property
    def counts(self) -> Counter[str]:
        """tf(w, d). The arrays below follow the order of its keys."""
        return Counter(term for term, _, _ in self.term_spans)

    @cached_property
    def numbers(self) -> np.ndarray:
        return self.model.terms.encode(self.counts)

    @cached_property
    def tf(self) -> np.ndarray:
        return np.array(list(self.counts.values()), np.float64)

    @cached_property
    def idf(self) -> np.ndarray:
        return self.model.terms.idf[self.numbers]

    @cached_property
    def atc(self) -> np.ndarray:
        weights = (0.5 + 0.5 * self.tf / self.tf.max(initial=1)) * self.idf
        return weights / (np.linalg.norm(weights[self.numbers >= 0]) or 1)

    def by_term(self, values: np.ndarray) -> dict[str, float]:
        return dict(zip(self.counts, values.tolist(), strict=True))

    @cached_property
    def topic(self) -> int:
        """An index into the model's own topics, by words alone, or -1 if it has none."""
        return int(self.topic_scores.argmax()) if self.model.own_topics else -1

    @cached_property
    def topic_scores(self) -> np.ndarray:
        vocabulary = self.model.word_counts
        words = Sequences.of([vocabulary.encode(filter(is_word, self.text.tokens))])
        return self.model.classifier.scores(words, vocabulary.idf)[0]

    @cached_property
    def block(self) -> int:
        return self.model.block_of(self.topic) if self.settings.topic_models else 0

    @cached_property
    def title_rates(self) -> np.ndarray:
        """NBL's P(w): how often a term goes on from a story into its title."""
        form = "by_stories" if self.settings.uses(NBL_STORY_COUNTS) else "by_occurrences"
        table = self.model.title_rates[form]
        whole, topical = table[0, self.numbers], table[self.block, self.numbers]
        rates = np.where(np.isnan(topical), whole, topical).astype(np.float64)
        return np.where(self.numbers >= 0, rates, 0)

    @cached_property
    def term_weights(self) -> dict[str, float]:
        """High for a term that is both typical of this story and likely in a title."""
        return self.by_term(self.tf * self.idf * (self.title_rates + 0.05))

    def associated(self, table: str, weights: np.ndarray) -> np.ndarray:
        """Every title term's score in one of the model's tables, given the terms' weights."""
        known = (self.numbers >= 0) & (weights > 0)
        share = 1.0 if self.settings.uses(TOPIC_ONLY) else TOPIC_SHARE
        associations = self.model.associations(table)
        return associations.scores(self.numbers[known], weights[known], self.block, share)

    @cached_property
    def neighbours(self) -> list[Neighbour]:
        known = self.numbers >= 0
        elsewhere = 1.0
        if self.block:
            elsewhere = 1e-6 if self.settings.uses(TOPIC_ONLY) else OTHER_TOPICS_SIMILARITY
        return self.model.neighbours.nearest(
            self.numbers[known], self.atc[known], self.topic, elsewhere
        )

    @cached_property
    def _spellings(self) -> dict[str, tuple[int, int]]:
        return {term: (start, stop) for term, start, stop in reversed(self.term_spans)}

    def in_own_script(self, text: str) -> str:
        return in_script(text, self.script) if self.script else text

    def spell(self, terms: Iterable[str]) -> str:
        """Join terms into a title, each written as the story writes it."""
        language = self.model.language
        words = [
            self.text.source(*self._spellings[term])
            if term in self._spellings
            else self.in_own_script(join_words(term.split(" "), language))
            for term in terms
        ]
        title = join_words(words, language)
        return title if language == "zh" else title[:1].upper() + title[1:]
