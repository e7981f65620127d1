"""Training a splitter on a corpus of single stories."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.gaps.features import Gaps
from textproc.segments.gaps.network import Network
from textproc.segments.gaps.practice import Bulletin, practice_bulletins, running_orders
from textproc.segments.gaps.wording import Wording
from textproc.segments.splitter import BLOCK_SENTENCES, Splitter

# Limits on the sample, in characters, keep the time the same for any large corpus.
_SAMPLE_CHARACTERS = 11_000_000
_NETWORK_SHARE = 0.2
_NETWORK_GAPS = 20_000
_MOST_PASSES = 30
_ENOUGH_STORIES = 5000
_EXCERPT_SHARE = 0.3


def fit_splitter(
    texts: Sequence[str],
    dates: Sequence[str | None],
    language: str,
    fallback: Splitter | None = None,
    marked: Sequence[Sequence[Sequence[str]]] = (),
) -> Splitter:
    """Learn where stories begin from `texts`, given in corpus order.

    A corpus too small to learn everything from adjusts the wording of `fallback`, if that is in
    the same language, and keeps the rest of it. `marked` are real bulletins, as stories of
    sentences, whose boundaries people have set; the wording learns from them as they are.
    """
    from textproc.segments.gaps.learning import learn_vocabulary, learn_wording

    orders, rng = _sample(running_orders(texts, dates)), random.Random(0)
    if sum(map(len, orders)) < 2:
        raise ValueError("a splitter needs two stories or more to learn from")
    real = [Bulletin.of(stories) for stories in marked]
    # One thread: the same corpus then gives the same figures on any number of cores.
    with threadpool_limits(1):
        if fallback and fallback.language == language and len(texts) < _ENOUGH_STORIES:
            bulletins = [*practice_bulletins(orders, rng), *real]
            wording = learn_wording(bulletins, fallback.wording)
            return Splitter(language, wording, fallback.vocabulary, fallback.networks)
        # The networks must see the wording model's errors, so it never sees their stories.
        held_out = max(1, round(len(orders) * _NETWORK_SHARE))
        bulletins = list(practice_bulletins(orders[held_out:] or orders, rng))
        wording, vocabulary = learn_wording([*bulletins, *real]), learn_vocabulary(bulletins)
        networks = _learn_networks(orders[:held_out], wording, vocabulary, rng)
    return Splitter(language, wording, vocabulary, networks)


def _sample(orders: list[list[str]]) -> list[list[str]]:
    sizes = np.cumsum([sum(map(len, order)) for order in orders])
    return orders[: int(np.searchsorted(sizes, _SAMPLE_CHARACTERS)) + 1]


def _learn_networks(
    orders: Sequence[Sequence[str]], wording: Wording, vocabulary: GramWeights, rng: random.Random
) -> tuple[Network, Network]:
    from textproc.segments.gaps.learning import learn_network

    passages, boundaries = [], []
    for _ in range(_MOST_PASSES):
        for bulletin in _passages(orders, rng):
            passages.append(Gaps.of(bulletin.stream, wording, vocabulary))
            boundaries.append(bulletin.boundaries)
        if sum(map(len, boundaries)) >= _NETWORK_GAPS:
            break
    labels = np.concatenate(boundaries)
    first = learn_network(np.vstack([gaps.local for gaps in passages]), labels)
    context = [gaps.in_context(first.log_odds(gaps.local)) for gaps in passages]
    return first, learn_network(np.vstack(context), labels)


def _passages(orders: Sequence[Sequence[str]], rng: random.Random) -> Iterator[Bulletin]:
    """Whole bulletins, and clips of one to four stories."""
    parts = []
    for order in orders:
        size = rng.choice((1, 2, 3, 4)) if rng.random() < _EXCERPT_SHARE else len(order)
        parts += [order[first : first + size] for first in range(0, len(order), size)]
    for bulletin in practice_bulletins(parts, rng):
        stop = min(len(bulletin.stream), BLOCK_SENTENCES)
        if stop > 1:
            yield Bulletin(bulletin.stream.part(0, stop), bulletin.story_of[:stop])
