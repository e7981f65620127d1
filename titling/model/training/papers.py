"""Fits and stores the figures that the papers' methods use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from textproc.language import is_stop_word
from textproc.sequences import MARK
from titling.model.model_folder import Parts
from titling.model.training import associations, neighbours
from titling.model.training.corpus import SegmentedCorpus
from titling.model.training.pairs import Pairs
from titling.papers.associations import Associations
from titling.title import Example, ModelError

FEWEST_FOR_TOPIC_MODEL = 200
MOST_TOPIC_MODELS = 64
MOST_TITLE_TERMS = 30_000
_STORIES_PER_TITLE_USE = 2000
_TITLE_USES = 5
# How much room each table gets, in a figures-only model and in any other.
_ROOM = {"ir": (7.0, 60.0), "ir_atc": (5.0, 200.0), "nbf": (0.5, 6.0), "em": (0.6, 4.0)}


def fewest_stories(parts: Parts) -> int:
    """In how many stories a word must be for the model to keep it."""
    if parts.facts["figures_only"]:
        return 3
    return 2 if parts.facts["stories"] > _STORIES_PER_TITLE_USE else 1


def count_pairs(parts: Parts, terms: SegmentedCorpus, topics: np.ndarray) -> Pairs:
    """Store the vocabulary of terms, and count them in the titled stories."""
    facts = parts.facts
    most = 100_000 if facts["figures_only"] else 400_000
    vocabulary, numbers = terms.vocabulary(
        fewest_stories(parts), most, lambda term: not is_stop_word(term, facts["language"])
    )
    texts, titles = (
        t.renumbered(numbers).counts(len(vocabulary)) for t in (terms.texts, terms.titles)
    )
    uses = titles.getnnz(axis=0)
    fewest = min(_TITLE_USES, 1 + facts["titled_stories"] // _STORIES_PER_TITLE_USE)
    title_terms = np.argsort(-uses, kind="stable")[: min((uses >= fewest).sum(), MOST_TITLE_TERMS)]
    if not len(title_terms):
        raise ModelError("the corpus's titles share too few words to learn from; add more stories")
    parts.write_lines("terms", vocabulary.words)
    parts.write_arrays("terms", stories=vocabulary.stories)
    parts.write_arrays("title_terms", numbers=title_terms.astype(np.int32))
    every = Pairs(np.arange(len(topics)), texts, titles, topics, vocabulary.idf, title_terms)
    return every.where((np.diff(terms.titles.offsets) > 1) & (np.diff(terms.texts.offsets) > 1))


@dataclass(frozen=True)
class Papers:
    parts: Parts
    examples: Sequence[Example]
    terms: SegmentedCorpus

    def _title_terms(self, pairs: Pairs) -> list[list[str]]:
        language, spellings = self.parts.facts["language"], self.terms.spellings
        titles = (
            [spellings[n] for n in self.terms.titles[row].tolist() if n > MARK]
            for row in pairs.rows
        )
        return [[term for term in title if not is_stop_word(term, language)] for title in titles]

    def describe(self, pairs: Pairs) -> None:
        """Note the papers' L, and which topics are large enough for models of their own."""
        sizes = np.bincount(pairs.topics[pairs.topics >= 0], minlength=1)
        large = np.argsort(-sizes, kind="stable")[:MOST_TOPIC_MODELS].tolist()
        modelled = [topic for topic in large if FEWEST_FOR_TOPIC_MODEL <= sizes[topic] < len(pairs)]
        mean_terms = np.mean([len(title) for title in self._title_terms(pairs)])
        self.parts.facts.update(
            modelled_topics=modelled, mean_title_terms=round(float(mean_terms), 2)
        )

    def _by_topic(self, pairs: Pairs) -> list[Pairs]:
        return [pairs.where(pairs.topics == topic) for topic in self.parts.facts["modelled_topics"]]

    def _write_table(self, name: str, fit: Callable[..., csr_matrix], blocks: list[Pairs]) -> None:
        room = _ROOM[name][0 if self.parts.facts["figures_only"] else 1]
        # The topics' tables are corrections to the first, and need less room.
        tables = [fit(pairs, room / 2 if n else room) for n, pairs in enumerate(blocks)]
        self.parts.write_arrays(name, **Associations.pack(tables))

    def write_signals(self, pairs: Pairs) -> None:
        """The parts that `trim` takes as features too: nbl, ir and the neighbours."""
        by_topic = self._by_topic(pairs)
        rates = associations.fit_nbl(pairs, by_topic, by_stories=False)
        by_stories = associations.fit_nbl(pairs, by_topic, by_stories=True)
        self.parts.write_arrays("nbl", by_occurrences=rates, by_stories=by_stories)
        self._write_table("ir", associations.fit_ir, [pairs, *by_topic])
        terms = self._title_terms(pairs)
        if self.parts.facts["figures_only"]:
            neighbours.index_frames(pairs, terms, rates[0]).save(self.parts)
        else:
            titles = [self.examples[row].title or "" for row in pairs.rows]
            neighbours.index_titles(pairs, terms, titles, rates[0]).save(self.parts)

    def write_other_tables(self, pairs: Pairs) -> None:
        blocks = [pairs, *self._by_topic(pairs)]
        self._write_table("ir_atc", associations.fit_ir_atc, [pairs])
        self._write_table("nbf", associations.fit_nbf, blocks)
        fit_em = partial(associations.fit_em, sources=associations.em_sources(pairs))
        self._write_table("em", fit_em, blocks)
