"""Titled stories as the papers' two tables of counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix


@dataclass(frozen=True)
class Pairs:
    """A row a story, a column a term."""

    rows: np.ndarray  # each story's place in the corpus
    texts: csr_matrix
    titles: csr_matrix
    topics: np.ndarray
    idf: np.ndarray
    title_terms: np.ndarray  # the terms that a method may put in a title

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, keep: np.ndarray) -> "Pairs":
        chosen = self.rows[keep], self.texts[keep], self.titles[keep], self.topics[keep]
        return Pairs(*chosen, self.idf, self.title_terms)

    @cached_property
    def targets(self) -> csr_matrix:
        """The titles' counts, with a column for each of `title_terms`."""
        return self.titles[:, self.title_terms].tocsr()
