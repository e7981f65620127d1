"""Trains the two taggers of names: python -m recipes.names DATA WORK.

The one on BERT's states learns from labelled text. The small one learns from the same, and from
what the first finds in the training stories.
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from lm.bert import fetch_bert
from lm.bert.states import MOST_CHARACTERS
from lm.bert.states import WIDTH as BERT_WIDTH
from lm.bert.tokens import Tokeniser
from lm.bert.weights import VOCABULARY, published_weights
from pretrained.tensors import Tensors
from recipes.fitting import batches, export, fit, padded, precision
from recipes.name_examples import NameExample, sentence_examples, split_sentences, story_examples
from recipes.name_examples import spoken_places as spoken
from recipes.name_network import Tagger
from recipes.networks import ChannelDropout
from recipes.shipping import ship
from recipes.state_cache import CachedBert
from recipes.subject_examples import READ_BY_BERT, labelled_stories
from textproc.head_files import HEADS
from textproc.names.finder import LEAST_CHANCE
from textproc.names.spans import TAGS, likely_spans, span_tags
from textproc.names.taggers import CHARACTERS, STATE_TAGGER, TEXT_TAGGER, numbered, word_features
from textproc.words import Segmenter

_STATE_WIDTH, _TEXT_WIDTH = 128, 96
_STATE_EPOCHS, _TEXT_EPOCHS = 3, 3
_BATCH = 12
_STORY_REPEATS = 2  # there are few of them, and only they have today's kinds of name
_FEWEST_USES = 3

Given = Callable[[str], np.ndarray]


class Tagged(NamedTuple):
    text: str
    features: np.ndarray
    chances: np.ndarray

    @classmethod
    def of(cls, text: str, chances: np.ndarray) -> "Tagged":
        return cls(text, word_features(Segmenter().tokens(text)), chances)

    @classmethod
    def labelled(cls, passage: NameExample) -> "Tagged":
        tags = span_tags(passage.spans, len(passage.text))
        return cls.of(passage.text, np.eye(TAGS, dtype=np.float32)[tags])


def _scores(network: Tagger, given: Given, batch: Sequence[Tagged]) -> Tensor:
    inputs = padded([given(example.text) for example in batch])
    is_text = padded([np.ones(len(example.text), bool) for example in batch])
    return network.scores(inputs, padded([example.features for example in batch]), is_text)


def _chances(network: Tagger, given: Given, examples: Sequence[Tagged]) -> list[Tagged]:
    found = []
    for batch in batches(examples, lambda example: len(example.text), 32, 0):
        with torch.no_grad(), precision():
            tables = _scores(network, given, batch).softmax(-1).numpy()
        found += [e._replace(chances=t[: len(e.text)]) for e, t in zip(batch, tables, strict=True)]
    return found


def _f1(network: Tagger, given: Given, examples: Sequence[Tagged]) -> float:
    found, wanted = (
        {(e.text, *span[:3]) for e in tagged for span in likely_spans(e.chances, LEAST_CHANCE)}
        for tagged in (_chances(network, given, examples), examples)
    )
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def _train(
    network: Tagger, given: Given, epochs: list[list[Tagged]], held: list[Tagged], checkpoint: Path
) -> None:
    def loss(batch: list[Tagged]) -> Tensor:
        wanted = padded([example.chances for example in batch])
        return -(wanted * _scores(network, given, batch).log_softmax(-1)).sum() / (100 * _BATCH)

    fit(
        network,
        [batches(own, lambda e: len(e.text), _BATCH, seed) for seed, own in enumerate(epochs)],
        loss,
        3e-3,
        checkpoint,
        lambda: f"held-out F1 {_f1(network, given, held):.3f}",
    )


def _bert_embeddings(characters: str) -> Tensor:
    """The main components of BERT's own, so that a rare character starts near its like."""
    tokeniser = Tokeniser((fetch_bert() / VOCABULARY).read_text("utf-8").split("\n"))
    table = Tensors(published_weights())["embeddings.word_embeddings.weight"]
    rows = table[[tokeniser.encode(character)[1] for character in "\0" + characters]]
    rows = rows - rows.mean(0)
    narrow = rows @ np.linalg.eigh(rows.T @ rows)[1][:, -_TEXT_WIDTH:]
    return torch.from_numpy(0.5 * narrow / narrow.std())


def _teach_text_tagger(taught: list[Tagged], gold: list[Tagged], held: list[Tagged], work: Path):
    counts = Counter("".join(example.text for example in (*taught, *gold)))
    characters = "".join(sorted(c for c, n in counts.items() if n >= _FEWEST_USES and c > " "))
    numbers = numbered(characters)
    bare = [
        Tagged.of("".join(example.text[place] for place in kept), example.chances[kept])
        for example in taught
        if (kept := spoken(example.text))
    ]
    table = nn.Embedding.from_pretrained(_bert_embeddings(characters), freeze=False)
    network = Tagger(table, _TEXT_WIDTH, 0.1)
    epochs = [gold + (bare if number % 3 == 1 else taught) for number in range(_TEXT_EPOCHS)]

    def given(text: str) -> np.ndarray:
        return np.array([numbers.get(character, 0) for character in text], np.int64)

    _train(network, given, epochs, held, work / "names_from_text.pt")
    inputs = {name: torch.zeros(1, 9, dtype=torch.int64) for name in ("given", "features")}
    export(network, inputs, {}, TEXT_TAGGER, HEADS)
    ship(HEADS, CHARACTERS, characters.encode())


def main(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    states, (sentences, held_sentences) = CachedBert(work).states, split_sentences(data)
    passages = sentence_examples(sentences) + _STORY_REPEATS * story_examples(data)
    gold = list(map(Tagged.labelled, passages))
    held = [
        Tagged.labelled(s.normalised()) for s in held_sentences if len(s.text) <= MOST_CHARACTERS
    ]
    reader = nn.Sequential(ChannelDropout(0.15), nn.Linear(BERT_WIDTH, _STATE_WIDTH))
    network = Tagger(reader, _STATE_WIDTH, 0.1)
    _train(network, states, [gold] * _STATE_EPOCHS, held, work / "names_from_states.pt")
    inputs = {"given": torch.zeros(1, 9, BERT_WIDTH), "features": torch.zeros(1, 9).long()}
    export(network, inputs, {"given": [2]}, STATE_TAGGER, HEADS)

    known = {example.text for example in gold}
    openings = [s.start for s in labelled_stories(data)[:READ_BY_BERT] if s.start not in known]
    unlabelled = [Tagged.of(text, np.zeros(0)) for text in openings]
    _teach_text_tagger(_chances(network, states, unlabelled), gold, held, work)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
