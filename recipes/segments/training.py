"""Fits the tagger to examples, with and without BERT's states, so that it runs either way."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from recipes.segments.examples import Example
from recipes.segments.network import OUTPUTS, TaggerNetwork
from textproc.segments.inputs import edge_keys, inner_keys
from textproc.segments.symbols import look_up
from textproc.segments.tagger import Tagger, state_cosines

_NGRAMS = 30_000
_FEWEST_PROGRAMMES = 6
_BATCH_CLAUSES = 1500
_RATE, _REFINING_RATE = 4e-3, 2e-3
_NEAR_SYMBOLS = 50
_NGRAM_DROPOUT, _STATE_NOISE = 0.35, 0.5


@dataclass(frozen=True)
class _Prepared:
    example: Example
    inner: np.ndarray
    edges: np.ndarray
    cosines: np.ndarray | None
    nearness: np.ndarray

    def __len__(self) -> int:
        return len(self.edges)


def fit_tagger(examples: Sequence[Example], epochs: int) -> bytes:
    torch.manual_seed(0)
    keys = _common_keys(examples)
    sample = np.vstack([e.states[::8] for e in examples if e.states is not None]).astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0)
    network = TaggerNetwork(examples[0].features.shape[1], len(keys))
    return _trained(network, examples, epochs, _RATE, keys, mean, spread)


def refine_tagger(start: bytes, examples: Sequence[Example], epochs: int) -> bytes:
    torch.manual_seed(0)
    weights = Tagger.from_bytes(start).weights
    fixed = (weights[name] for name in ("keys", "state_mean", "state_spread"))
    return _trained(TaggerNetwork.unpacked(weights), examples, epochs, _REFINING_RATE, *fixed)


def _trained(
    network: TaggerNetwork,
    examples: Sequence[Example],
    epochs: int,
    rate: float,
    keys: np.ndarray,
    mean: np.ndarray,
    spread: np.ndarray,
) -> bytes:
    rng = random.Random(0)
    prepared = [_prepare(example, keys, mean, spread) for example in examples]
    batches = [batch for _ in range(epochs) for batch in _batches(prepared, rng)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches), pct_start=0.1)
    losses = []
    for step, batch in enumerate(batches, 1):
        mixed = _mixed(network, batch, mean, spread, rng)
        parts = _losses(network(mixed, torch.tensor(list(map(len, batch)))), batch)
        optimiser.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        losses.append(parts.detach().numpy())
        if step % 300 == 0:
            print(f"{step} of {len(batches)}: {np.mean(losses[-300:], 0).round(3)}", flush=True)
    return network.packed(keys, mean, spread)


def _common_keys(examples: Sequence[Example]) -> np.ndarray:
    found = [np.union1d(inner_keys(e.stream), edge_keys(e.stream)) for e in examples]
    keys, counts = np.unique(np.concatenate(found), return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_NGRAMS]
    return np.sort(keys[commonest[counts[commonest] >= _FEWEST_PROGRAMMES]])


def _prepare(example: Example, keys: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> _Prepared:
    stream, states = example.stream, example.states
    bounds = np.append(stream.edges[:-1][example.opens], stream.edges[-1])
    segment = np.cumsum(example.opens) - 1
    distances = stream.edges[:-1] - bounds[segment], bounds[segment + 1] - stream.edges[1:]
    return _Prepared(
        example,
        look_up(keys, inner_keys(stream)).ravel().astype(np.int32),
        look_up(keys, edge_keys(stream)).astype(np.int32),
        None if states is None else state_cosines((states - mean) / spread, stream.edges),
        np.exp(np.column_stack(distances) / -_NEAR_SYMBOLS).astype(np.float32),
    )


def _batches(prepared: Sequence[_Prepared], rng: random.Random) -> Iterator[list[_Prepared]]:
    """Programmes of like length, to spare padding."""
    batches: list[list[_Prepared]] = [[]]
    for programme in sorted(prepared, key=lambda p: len(p) * rng.uniform(0.8, 1.2)):
        if sum(map(len, batches[-1])) > _BATCH_CLAUSES:
            batches.append([])
        batches[-1].append(programme)
    yield from rng.sample(batches, len(batches))


def _mixed(
    network: TaggerNetwork,
    batch: Sequence[_Prepared],
    mean: np.ndarray,
    spread: np.ndarray,
    rng: random.Random,
) -> torch.Tensor:
    features = _joined([p.example.features for p in batch]).float()
    mixed = network.mix(torch.cat([features, _wording(network, batch, rng)], 1))
    with_states = [p for p in batch if p.cosines is not None]
    if not with_states:
        return mixed
    states = _joined([p.example.states for p in with_states]).float()
    standard = ((states - torch.from_numpy(mean)) / torch.from_numpy(spread)).flatten(1)
    # One mask a batch: a fresh one for every clause would take longer than the rest of the step.
    standard *= functional.dropout(torch.ones(standard.shape[1]), _STATE_NOISE)
    meaning = network.dropout(network.narrow(standard))
    read = network.bert(torch.cat([meaning, _joined([p.cosines for p in with_states]).float()], 1))
    has_states = _joined([np.full(len(p), p.cosines is not None) for p in batch])
    return mixed.index_add(0, has_states.nonzero()[:, 0], read)


def _wording(
    network: TaggerNetwork, batch: Sequence[_Prepared], rng: random.Random
) -> torch.Tensor:
    """The n-grams would learn the written wording by heart, so they are often hidden."""
    sizes = _joined([2 * p.example.stream.lengths for p in batch])
    inner, edges = _joined([p.inner for p in batch]), _joined([p.edges for p in batch])
    inner_kept, edges_kept = (
        functional.dropout(torch.ones(rows.shape), _NGRAM_DROPOUT) for rows in (inner, edges)
    )
    within = network.ngrams(inner, (sizes.cumsum(0) - sizes).int(), inner_kept)
    at_edges = network.ngrams(edges, None, edges_kept)
    shown = [np.full(len(p), rng.random() > (0.25 if p.cosines is None else 0.5)) for p in batch]
    return torch.cat([within / (sizes[:, None] + 1).sqrt(), at_edges], 1) * _joined(shown)[:, None]


def _losses(outputs: torch.Tensor, batch: Sequence[_Prepared]) -> torch.Tensor:
    starts, kinds, marks, nearness = outputs.split(OUTPUTS, 1)
    examples, binary = [p.example for p in batch], functional.binary_cross_entropy_with_logits
    true_marks = _joined([e.marks for e in examples])
    return torch.stack(
        [
            4 * binary(starts[:, 0], _joined([e.opens for e in examples]).float()),
            functional.cross_entropy(kinds, _joined([e.kinds for e in examples])),
            functional.cross_entropy(marks, true_marks, reduction="sum") / len(marks) / 2,
            binary(nearness, _joined([p.nearness for p in batch])),
        ]
    )


def _joined(arrays: Sequence[np.ndarray]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate(arrays))
