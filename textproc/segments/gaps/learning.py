"""Fitting each part of the splitter to practice bulletins."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.gaps.features import probability
from textproc.segments.gaps.network import Network
from textproc.segments.gaps.practice import Bulletin
from textproc.segments.gaps.wording import Wording, gap_keys
from textproc.segments.symbols import KEY_BITS, keys, ngram_hashes

# An n-gram of fewer stories could be a quotation, and teaches little.
_FEWEST_STORIES = 3
_WORDING_SIZE = 200_000
_WORDING_PENALTY = 20.0
_WORDING_STEPS = 30
_PLAIN_GAPS_PER_BOUNDARY = 3
_VOCABULARY_SIZE = 120_000
_VOCABULARY_STORIES = 14_000
_SUBJECT_NGRAMS = 16_000
_SUBJECT_DIMENSIONS = 48
_HIDDEN_UNITS = 48
_ROUNDS = 24
_ROUND_GAPS = 25_000
_BATCH = 256


def learn_wording(bulletins: Sequence[Bulletin], start: Wording | None = None) -> Wording:
    """Logistic regression, with its weights drawn towards those of `start`, or towards zero."""
    rows, labels, sightings = _wording_examples(bulletins)
    known = np.flatnonzero(np.bincount(sightings) >= _FEWEST_STORIES).astype(np.int32)
    offsets = start.weigh(rows).sum(axis=1) if start else np.zeros(len(rows))
    weights = _regress(_indicators(rows, known), labels, offsets)
    if start:
        own, known = Wording(known, weights), np.union1d(known, start.known)
        weights = own.weigh(known) + start.weigh(known)
    kept = np.sort(np.argsort(-np.abs(weights), kind="stable")[:_WORDING_SIZE])
    return Wording(known[kept], weights[kept])


def learn_vocabulary(bulletins: Sequence[Bulletin]) -> GramWeights:
    """Idf, and subjects by latent semantic analysis, over single symbols and their n-grams."""
    story, key = _story_ngrams(bulletins)
    counts, stories = np.bincount(key), int(story.max(initial=0)) + 1
    common = np.flatnonzero(counts >= _FEWEST_STORIES).astype(np.int32)
    common = common[np.argsort(-counts[common], kind="stable")]
    known, subject_keys = np.sort(common[:_VOCABULARY_SIZE]), np.sort(common[:_SUBJECT_NGRAMS])
    rare = max(counts[known].min(initial=stories) / 2, 1)
    idf = np.log((stories + 1) / np.append(counts[known], [rare])).astype(np.float32)
    column = _columns(subject_keys)[key]
    held = column >= 0
    weights = np.log((stories + 1) / counts[key[held]]).astype(np.float32)
    matrix = sparse.csr_array((weights, (story[held], column[held])), (stories, len(subject_keys)))
    return GramWeights(known, idf, subject_keys, _subject_vectors(matrix))


def learn_network(features: np.ndarray, labels: np.ndarray) -> Network:
    """Train in rounds on random draws; the mean of the later rounds is steadier than the last."""
    from sklearn.neural_network import MLPClassifier

    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-2
    scaled, rng = (features - mean) / spread, np.random.default_rng(0)
    learner = MLPClassifier(
        (_HIDDEN_UNITS,), alpha=0.02, batch_size=_BATCH, learning_rate_init=0.004, random_state=0
    )
    rounds = []
    for _ in range(_ROUNDS):
        drawn = rng.integers(len(labels), size=int(np.clip(len(labels) / 2, _BATCH, _ROUND_GAPS)))
        learner.partial_fit(scaled[drawn], labels[drawn], classes=[False, True])
        rounds.append([part.copy() for part in learner.coefs_ + learner.intercepts_])
    hidden, output, hidden_bias, output_bias = (
        np.mean(part, axis=0) for part in zip(*rounds[_ROUNDS // 2 :], strict=True)
    )
    hidden = hidden / spread[:, None]
    return Network(np.vstack([hidden, hidden_bias - mean @ hidden]), np.append(output, output_bias))


def _wording_examples(bulletins: Sequence[Bulletin]) -> tuple[np.ndarray, ...]:
    """The keys and label of each boundary and of some plain gaps; each key once for each story."""
    rng = np.random.default_rng(0)
    rows, labels, sightings = [], [], []
    for bulletin in bulletins:
        boundaries = bulletin.boundaries
        share = _PLAIN_GAPS_PER_BOUNDARY * (boundaries.sum() + 1) / (np.sum(~boundaries) + 1)
        kept = boundaries | (rng.random(len(boundaries)) < share)
        rows.append(gap_keys(bulletin.stream)[kept])
        labels.append(boundaries[kept])
        sightings.append(_distinct(bulletin.story_of[1:][kept, None], rows[-1])[1])
    return np.vstack(rows), np.concatenate(labels), np.concatenate(sightings)


def _story_ngrams(bulletins: Sequence[Bulletin]) -> tuple[np.ndarray, np.ndarray]:
    stories, ngrams, seen = [], [], 0
    for bulletin in bulletins:
        story_of = np.repeat(bulletin.story_of, bulletin.stream.lengths)
        story, key = _distinct(story_of, keys(np.stack(ngram_hashes(bulletin.stream.symbols, 3))))
        stories.append(story + seen)
        ngrams.append(key)
        seen += int(bulletin.story_of[-1]) + 1
        if seen >= _VOCABULARY_STORIES:
            break
    return np.concatenate(stories), np.concatenate(ngrams)


def _distinct(story: np.ndarray, key: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    pairs = np.sort((story.astype(np.int32) << KEY_BITS) | key, axis=None)
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    return (pairs >> KEY_BITS).astype(np.int32), (pairs & ((1 << KEY_BITS) - 1)).astype(np.int32)


def _columns(known: np.ndarray) -> np.ndarray:
    columns = np.full(1 << KEY_BITS, -1, np.int32)
    columns[known] = np.arange(len(known))
    return columns


def _indicators(rows: np.ndarray, known: np.ndarray) -> sparse.csr_array:
    column = _columns(known)[rows]
    held = column >= 0
    starts = np.concatenate([[0], np.cumsum(held.sum(axis=1))]).astype(np.int32)
    ones = np.ones(starts[-1], np.float32)
    return sparse.csr_array((ones, column[held], starts), (len(rows), len(known)))


def _regress(matrix: sparse.csr_array, labels: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    # Scaling each weight by its curvature lets a few dozen steps do.
    curvature = np.append(0.1 * matrix.sum(axis=0) + _WORDING_PENALTY, [0.1 * len(labels) + 1])
    scale = curvature.astype(np.float64) ** -0.5

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = np.split(scaled * scale, [-1])
        log_odds = matrix @ weights.astype(np.float32) + offsets + bias
        errors = (probability(log_odds) - labels).astype(np.float32)
        misfit = np.sum(np.logaddexp(0, log_odds) - labels * log_odds)
        slope = np.append(errors @ matrix + _WORDING_PENALTY * weights, errors.sum())
        return misfit + _WORDING_PENALTY / 2 * weights @ weights, slope * scale

    options = {"maxiter": _WORDING_STEPS, "maxcor": 5}
    fitted = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options)
    return (fitted.x * scale)[:-1].astype(np.float32)


def _subject_vectors(matrix: sparse.csr_array) -> np.ndarray:
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    size = min(_SUBJECT_DIMENSIONS + 1, *matrix.shape)
    if size < 2:
        return np.zeros((matrix.shape[1], 1), np.float32)
    directions = randomized_svd(normalize(matrix), size, n_iter=2, random_state=0)[2]
    # The first direction is what all stories share.
    return np.ascontiguousarray(directions[1:].T, np.float32)
