"""Builds what knn and aknn search: the training titles, or frames in a figures-only model."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from textproc.sequences import Sequences
from textproc.term_weights import atc, heaviest, shares, unit_rows, with_values
from titling.model.training.pairs import Pairs
from titling.papers.frames import frame_of, is_slot
from titling.papers.neighbours import Neighbours

STORY_TERMS = 64
FRAME_TERMS = 40
FEWEST_STORIES = 3
# A title gives a frame for each of these: a term is rare if it is in a smaller share of titles.
_RARE_SHARES = (1 / 5000, 1 / 500)


def _own_scores(pairs: Pairs, rates: np.ndarray) -> np.ndarray:
    return pairs.texts.multiply(pairs.titles.sign()) @ rates.astype(np.float32)


def index_titles(
    pairs: Pairs, terms: Sequence[list[str]], titles: Sequence[str], rates: np.ndarray
) -> Neighbours:
    index = heaviest(atc(pairs.texts, pairs.idf), STORY_TERMS)
    index.eliminate_zeros()
    lines = [
        "\t".join([*t, " ".join(title.split())]) for t, title in zip(terms, titles, strict=True)
    ]
    return Neighbours(index.T.tocsr(), lines, pairs.topics, _own_scores(pairs, rates))


def shared_frames(terms: Sequence[list[str]]) -> dict[tuple[str, ...], list[int]]:
    """Each frame that enough stories share, with those stories."""
    uses = Counter(term for title in terms for term in set(title))
    stories = defaultdict(set)
    for share in _RARE_SHARES:
        common = {t for t, used in uses.items() if used >= max(FEWEST_STORIES, share * len(terms))}
        for story, title in enumerate(terms):
            stories[frame_of(title, common)].add(story)
    return {
        frame: sorted(members)
        for frame, members in stories.items()
        if len(members) >= FEWEST_STORIES and 0 < sum(map(is_slot, frame)) < len(frame)
    }


def index_frames(pairs: Pairs, terms: Sequence[list[str]], rates: np.ndarray) -> Neighbours:
    frames = shared_frames(terms)
    members = Sequences.of(frames.values()).counts(len(pairs))
    holders: csr_matrix = members @ pairs.texts.sign()
    shared = with_values(holders, holders.data >= 2)
    weights = (members @ atc(pairs.texts, pairs.idf)).multiply(shared).tocsr()
    weights.eliminate_zeros()
    index = unit_rows(heaviest(weights, FRAME_TERMS))
    topics = [Counter(pairs.topics[rows].tolist()).most_common(1)[0][0] for rows in frames.values()]
    lines = ["\t".join([*frame, ""]) for frame in frames]
    own_scores = shares(members) @ _own_scores(pairs, rates)
    return Neighbours(index.T.tocsr(), lines, np.array(topics, np.int32), own_scores)
