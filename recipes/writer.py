"""Trains the writer of `headline`'s candidates: python -m recipes.writer DATA WORK."""

import random
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes.fitting import batches, export, fit, padded, padding_for
from recipes.labelled import FIT, contrast_stories, corpus_labels
from recipes.mishearing import Mishearing
from recipes.networks import WIDTH
from recipes.published import as_excerpt, as_read, published_titles
from recipes.sources import CorpusStory
from recipes.state_cache import CachedBert
from recipes.writer_network import WriterDecoder, WriterEncoder
from textproc.normalise import normalise
from titling.alignment import JOINERS, NOWHERE, align_title, plain_title
from titling.excerpt import Excerpt
from titling.headline.steps import (
    ANY_LENGTH,
    CHOICES,
    TitleStyle,
    length_class,
    move_table,
    title_steps,
)


class Stage(NamedTuple):
    labels: tuple[str, ...]  # files in recipes/data
    epochs: int
    rate: float


STAGES = {
    "first_writer": Stage(("written_titles",), 2, 2e-3),
    "writer": Stage(("written_titles", "further_titles"), 4, 1.5e-3),
}
PUBLISHED = 17_000  # stories with their publishers' titles
BATCH = 24
_WATCHED_EVERY = 60  # one story in so many is not trained on, and shows the loss


@dataclass(frozen=True)
class Target:
    style: TitleStyle
    title: str
    places: list[int]


@dataclass(frozen=True)
class WriterExample:
    excerpt: Excerpt
    features: np.ndarray
    targets: list[Target]


class WriterNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.decoder = WriterEncoder(), WriterDecoder()


def _example(text: str, story: CorpusStory, titles: list[tuple[TitleStyle, str]]) -> WriterExample:
    excerpt, targets = as_excerpt(text, story), []
    for style, title in titles:
        # Without its mark a question would be a statement, and the writer adds none.
        if "?" not in title:
            kept = "".join(
                c for c in plain_title(title) if c.isalnum() or c in JOINERS or c in text
            )
            targets.append(Target(style, kept[:44], align_title(kept[:44], excerpt)))
    return WriterExample(excerpt, excerpt.features().astype(np.int8), targets)


def read_examples(data: Path, labels: tuple[str, ...]) -> list[WriterExample]:
    """Stories with their publishers' titles, with model-written ones, or with both."""
    labelled = [each for name in labels for each in corpus_labels(data, name)]
    labelled += contrast_stories()
    openings = {each.story.id: each.opening for each in labelled}
    found: dict[str, tuple[str, CorpusStory, list[tuple[TitleStyle, str]]]] = {}
    for number, (text, title, story) in enumerate(published_titles(data, openings)):
        if number < PUBLISHED or story.id in openings:
            found[story.id] = (text, story, [(TitleStyle.PUBLISHED, title)])
    for each in labelled:
        story, mishearing = each.story, Mishearing.drawn(each.story)
        _, _, titles = found.setdefault(story.id, (as_read(story, each.opening), story, []))
        titles += [
            (TitleStyle.FILED, normalise(mishearing.in_words(t))) for t in each.with_verdict(FIT)
        ]
    examples = (_example(text, story, titles) for text, story, titles in found.values())
    return [example for example in examples if example.targets]


def _title_losses(
    writer: WriterNetwork, batch: list[WriterExample], encoded: list[Tensor], chance: random.Random
) -> Tensor:
    """Minus each title's log-likelihood, summed over all places that hold the right character."""
    pairs = [(row, e.excerpt, t) for row, e in enumerate(batch) for t in e.targets]
    memory, keys, padding = (x[[row for row, _, _ in pairs]] for x in encoded)
    steps = [title_steps(t.title, t.places, excerpt) for _, excerpt, t in pairs]
    last_places, last_steps, uses = (padded([s[i] for s in steps]) for i in range(3))
    moves = padded([move_table(e)[s[0]] for (_, e, _), s in zip(pairs, steps, strict=True)])
    answers = torch.cat(
        [
            padded([s[3][:, part] for s in steps])
            for part in (slice(-CHOICES), slice(-CHOICES, None))
        ],
        -1,
    )
    lengths = [
        length_class(len(t.title)) if chance.random() < 0.4 else ANY_LENGTH for _, _, t in pairs
    ]
    scores, _ = writer.decoder(
        memory, keys, last_places, last_steps, torch.arange(moves.shape[1])[None], moves, uses,
        torch.tensor([t.style for _, _, t in pairs]), torch.tensor(lengths),
        torch.zeros(1, len(pairs), WIDTH), padding,
    )  # fmt: skip
    likelihood = scores.masked_fill(~answers, -1e4).logsumexp(-1) * answers.any(-1)
    # The next step is told the aligned place, so the writer has to favour that one.
    places = padded([np.array([*t.places, NOWHERE]) for _, _, t in pairs], NOWHERE)
    aligned = scores.gather(2, places.clamp(min=0)[..., None])[..., 0] * (places != NOWHERE)
    return -(0.8 * likelihood + 0.2 * aligned).sum(1)


def batch_losses(
    writer: WriterNetwork, bert: CachedBert, batch: list[WriterExample]
) -> tuple[Tensor, Tensor]:
    """The titles' loss, and that of each character's chance of being in them."""
    states = padded([bert.half_states(e.excerpt.text) for e in batch]).float()
    padding = padding_for([len(e.excerpt.text) for e in batch])
    memory, keys, in_title, length = writer.encoder(
        states, padded([e.features for e in batch]).long(), padding
    )
    chance = random.Random(batch[0].excerpt.text + str(torch.initial_seed()))
    titles = _title_losses(writer, batch, [memory, keys, padding], chance)
    rows, targets = zip(*((row, t) for row, e in enumerate(batch) for t in e.targets), strict=True)
    wanted = padded(
        [
            np.isin(batch[r].excerpt.codes, list(map(ord, t.title)))
            for r, t in zip(rows, targets, strict=True)
        ]
    )
    styles = torch.tensor([t.style for t in targets])
    logits = in_title[list(rows), :, styles]
    characters = functional.binary_cross_entropy_with_logits(
        logits, wanted.float(), padding[list(rows)] == 0, reduction="none"
    ).sum(1)
    sizes = torch.tensor([sum(map(str.isalnum, t.title)) for t in targets]).clamp(min=1).log()
    length_loss = (length[list(rows)] - sizes) ** 2 * (styles == TitleStyle.PUBLISHED)
    return titles.mean(), characters.mean() + 20 * length_loss.mean()


def export_writer(writer: WriterNetwork, example: WriterExample, bert: CachedBert) -> None:
    states = torch.from_numpy(bert.states(example.excerpt.text))[None]
    story = {"states": states, "features": torch.from_numpy(example.features).long()[None]}
    export(writer.encoder, story, {"states": (0, 2), "features": (0, 2)}, "writer_encoder.onnx")
    memory, keys, _, _ = writer.encoder(*story.values())
    by_step, by_place = torch.zeros(2, 3).long(), torch.zeros(2, 3, states.shape[1]).long()
    inputs = {"memory": memory, "keys": keys}
    inputs |= {name: by_step.clone() for name in ("last_places", "last_steps", "counts")}
    inputs |= {"moves": by_place, "uses": by_place.clone()}
    inputs |= {name: torch.zeros(2).long() for name in ("styles", "lengths")}
    inputs["hidden"] = torch.zeros(1, 2, WIDTH)
    fixed = dict.fromkeys(("memory", "keys", "hidden"), (0, 2))
    export(writer.decoder, inputs, fixed, "writer_decoder.onnx")


def _size(example: WriterExample) -> int:
    return len(example.excerpt.text)


def train(
    writer: WriterNetwork,
    bert: CachedBert,
    examples: list[WriterExample],
    stage: Stage,
    checkpoint: Path,
) -> None:
    watched = [e for e in examples if zlib.crc32(e.excerpt.text.encode()) % _WATCHED_EVERY == 0]
    trained = [e for e in examples if zlib.crc32(e.excerpt.text.encode()) % _WATCHED_EVERY]

    def loss(batch: list[WriterExample]) -> Tensor:
        titles, characters = batch_losses(writer, bert, batch)
        return (titles + 0.25 * characters) / 20

    def report() -> str:
        losses = [batch_losses(writer, bert, batch) for batch in batches(watched, _size, BATCH, 0)]
        return "watched titles {:.2f}, characters {:.2f}".format(*np.mean(losses, axis=0))

    epochs = [
        batches(trained, _size, BATCH, len(stage.labels) * 10 + n) for n in range(stage.epochs)
    ]
    fit(writer, epochs, loss, stage.rate, checkpoint, report)


def main(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    bert, writer = CachedBert(work), WriterNetwork()
    for name, stage in STAGES.items():
        examples = read_examples(data, stage.labels)
        train(writer, bert, examples, stage, work / f"{name}.pt")
        export_writer(writer, examples[0], bert)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
