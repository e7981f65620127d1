"""The training titles, or frames in their place, and the search for a story's nearest ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from titling.model.model_folder import Parts
from titling.papers.associations import pack_table, unpack_table, weighted_rows

NEAREST = 15
QUERY_TERMS = 48


@dataclass(frozen=True)
class Neighbour:
    terms: list[str]  # in a frame, some are slots such as <place>
    title: str  # as its editor wrote it; empty for a frame
    similarity: float
    own_score: float  # the sum of G(w) over its title, on its own story


@dataclass(frozen=True)
class Neighbours:
    index: csr_matrix  # a row a story term, a column a neighbour
    lines: Sequence[str]  # the title's terms and then the title itself, between tabs
    topics: np.ndarray
    own_scores: np.ndarray

    def save(self, parts: Parts) -> None:
        parts.write_lines("neighbours", self.lines)
        scores = self.own_scores.astype(np.float16)
        parts.write_arrays("neighbours", topics=self.topics, own=scores, **pack_table(self.index))

    @classmethod
    def load(cls, parts: Parts) -> "Neighbours":
        arrays = parts.read_arrays("neighbours")
        lines = parts.read_lines("neighbours")
        return cls(unpack_table(arrays), lines, arrays["topics"], arrays["own"])

    def nearest(
        self, terms: np.ndarray, weights: np.ndarray, topic: int, elsewhere: float
    ) -> list[Neighbour]:
        """The nearest by cosine, that of other topics' stories multiplied by `elsewhere`."""
        query = np.argsort(-weights, kind="stable")[:QUERY_TERMS]
        similarities = weighted_rows(self.index, terms[query], weights[query])
        found = np.flatnonzero(similarities)
        values = similarities[found] * np.where(self.topics[found] == topic, 1, elsewhere)
        if len(found) > NEAREST:
            close = values >= np.partition(values, -NEAREST)[-NEAREST]
            found, values = found[close], values[close]
        order = np.argsort(-values, kind="stable")[:NEAREST]
        return [self._neighbour(found[i], float(values[i])) for i in order if values[i] > 0]

    def _neighbour(self, number: int, similarity: float) -> Neighbour:
        *terms, title = self.lines[number].split("\t")
        return Neighbour(terms, title, similarity, float(self.own_scores[number]))
