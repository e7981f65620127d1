"""The shipped heads for subjects and for the default model's topics.

Each adds up two linear classifiers: one over the story's words, and one over BERT's states.
"""

import io
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from scipy.special import softmax

from textproc.head_files import HEADS
from textproc.media_topics import MOST_SUBJECTS
from textproc.state_classifier import StateClassifier

LEAST_FIRST_CHANCE, LEAST_SECOND_CHANCE = 0.15, 0.2
_LEAD_WORDS, _MOST_WORDS = 40, 400


def term_counts(words: Sequence[str]) -> Counter[str]:
    """Words and their characters, which stand in for unseen words. The lead counts twice."""
    read = list(islice((word for word in words if word[0].isalpha()), _MOST_WORDS))
    read += read[:_LEAD_WORDS]
    return Counter(read) + Counter("".join(word for word in read if len(word) > 1))


def term_vector(
    counts: Mapping[str, int], numbers: Mapping[str, int], idf: np.ndarray
) -> tuple[list[int], np.ndarray]:
    """The known terms' numbers, and their dampened tf · idf, of length 1."""
    known = [term for term in counts if term in numbers]
    rows = [numbers[term] for term in known]
    values = (1 + np.log([counts[term] for term in known])) * idf[rows]
    return rows, values / (np.linalg.norm(values) or 1)


@dataclass(frozen=True)
class Labeller:
    labels: tuple[str, ...]
    numbers: Mapping[str, int]
    idf: np.ndarray
    term_weights: np.ndarray  # a row a term, a column a label
    term_biases: np.ndarray
    by_states: StateClassifier

    def scores(self, words: Sequence[str], mean_state: np.ndarray | None) -> np.ndarray:
        """Each label's log-odds."""
        rows, values = term_vector(term_counts(words), self.numbers, self.idf)
        scores = values @ self.term_weights[rows] + self.term_biases
        return scores if mean_state is None else (scores + self.by_states.scores(mean_state)) / 2


@cache
def shipped_labeller(name: str) -> Labeller:
    with np.load(io.BytesIO(HEADS.read(f"{name}.npz")), allow_pickle=False) as saved:
        terms = saved["terms"].tobytes().decode().split("\n")
        return Labeller(
            tuple(saved["labels"].tolist()),
            {term: number for number, term in enumerate(terms)},
            saved["idf"].astype(np.float32),
            saved["term_steps"] * saved["step"],
            saved["term_biases"],
            StateClassifier(saved["state_weights"], saved["state_biases"]),
        )


def subjects_of(words: Sequence[str], mean_state: np.ndarray | None) -> tuple[str, ...]:
    """IPTC's codes, best first. There are none if no subject stands out."""
    labeller = shipped_labeller("subjects")
    chances = softmax(labeller.scores(words, mean_state))
    best = np.argsort(-chances)[:MOST_SUBJECTS]
    least = (LEAST_FIRST_CHANCE, LEAST_SECOND_CHANCE)
    return tuple(
        labeller.labels[n] for n, bar in zip(best, least, strict=True) if chances[n] >= bar
    )
