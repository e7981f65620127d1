"""Trains the truth check, from the writer's encoder: python -m recipes.truth DATA WORK."""

import sys
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

from recipes.fitting import batches, export, fit, padded, padding_for
from recipes.state_cache import CachedBert
from recipes.truth_examples import (
    UNKNOWN,
    TruthExample,
    fifth_examples,
    first_examples,
    fourth_examples,
    reminders,
    second_examples,
    third_examples,
)
from recipes.truth_network import TruthStory, TruthTitle
from titling.alignment import NOWHERE

BATCH = 16
EPOCHS, RATE = 5, 1e-3
SECOND_EPOCHS, SECOND_RATE = 3, 5e-4
THIRD_EPOCHS, THIRD_RATE = 3, 4e-4
FOURTH_EPOCHS, FOURTH_RATE = 3, 3e-4
FIFTH_EPOCHS, FIFTH_RATE, FIFTH_SHARE = 4, 4e-4, 0.75
_SMOOTHING = 0.02  # the labels are a model's, and some are wrong


class Truth(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.story, self.title = TruthStory(), TruthTitle()


def _run(truth: Truth, bert: CachedBert, batch: list[TruthExample]) -> tuple[Tensor, Tensor]:
    """Each character's status, and each title's two log-odds."""
    states = padded([bert.half_states(e.text) for e in batch]).float()
    padding = padding_for([len(e.text) for e in batch])
    memory, status = truth.story(states, padded([e.features for e in batch]).long(), padding)
    rows, titles = zip(*((row, t) for row, e in enumerate(batch) for t in e.titles), strict=True)
    odds = truth.title(
        memory[list(rows)],
        status[list(rows)].detach(),
        padded([bert.half_states(t.text) for t in titles]).float(),
        padded([t.links["places"] for t in titles], NOWHERE),
        padded([t.links["links"] for t in titles]),
        *(padded([t.links[name] for t in titles]).float() for name in ("before", "after")),
        padding[list(rows)],
        padding_for([len(t.text) for t in titles]),
    )
    return status, odds


def _answers(batch: list[TruthExample]) -> Tensor:
    return torch.tensor([[t.is_false, t.is_unfit] for e in batch for t in e.titles]).float()


def batch_loss(truth: Truth, bert: CachedBert, batch: list[TruthExample]) -> Tensor:
    status, odds = _run(truth, bert, batch)
    wanted, answers = padded([e.status for e in batch], UNKNOWN).long(), _answers(batch)
    marks = functional.nll_loss(
        status.transpose(1, 2), wanted, ignore_index=UNKNOWN, reduction="none"
    )
    known = (wanted != UNKNOWN).sum(1).clamp(min=1)
    smoothed = answers.clamp(_SMOOTHING, 1 - _SMOOTHING)
    weights = (answers != UNKNOWN) * torch.tensor([1.0, 0.6])
    verdicts = functional.binary_cross_entropy_with_logits(odds, smoothed, weights, reduction="sum")
    return (marks.sum(1) / known).mean() + verdicts / (3 * len(batch))


def report(truth: Truth, bert: CachedBert, watched: list[TruthExample]) -> str:
    """For each kind of data, how well the two log-odds rank its titles (ROC AUC)."""
    lines = []
    for kind in sorted({example.kind for example in watched}):
        groups = batches([e for e in watched if e.kind == kind], lambda e: len(e.text), BATCH, 0)
        odds = torch.cat([_run(truth, bert, group)[1] for group in groups]).numpy()
        answers = torch.cat(list(map(_answers, groups))).numpy()
        for column, name in enumerate(("false", "unfit")):
            known = answers[:, column] != UNKNOWN
            if len(np.unique(answers[known, column])) == 2:
                area = roc_auc_score(answers[known, column], odds[known, column])
                lines.append(f"{kind} {name} {area:.3f}")
    return ", ".join(lines)


def export_truth(truth: Truth, example: TruthExample, bert: CachedBert) -> None:
    story = {
        "states": torch.from_numpy(bert.states(example.text))[None],
        "features": torch.from_numpy(example.features).long()[None],
    }
    export(truth.story, story, dict.fromkeys(story, (0, 2)), "truth_story.onnx")
    memory, status = truth.story(*story.values())
    title = example.titles[0]
    inputs = {
        "memory": memory,
        "status": status,
        "title": torch.from_numpy(bert.states(title.text))[None],
    }
    inputs |= {name: torch.from_numpy(value)[None] for name, value in title.links.items()}
    inputs |= {name: inputs[name].float() for name in ("before", "after")}
    fixed = dict.fromkeys(inputs, (0,)) | dict.fromkeys(("memory", "status", "title"), (0, 2))
    export(truth.title, inputs, fixed, "truth_title.onnx")


def _for_epoch(examples: list[TruthExample], epoch: int) -> list[TruthExample]:
    """Written titles are many and teach the least, so half of them take turns."""
    return [e for n, e in enumerate(examples) if e.kind != "written" or (n + epoch) % 2]


def first_stage(truth: Truth, bert: CachedBert, data: Path, work: Path) -> None:
    prefix, writer = "encoder.story.", torch.load(work / "writer.pt")[1]
    truth.story.story.load_state_dict(
        {k.removeprefix(prefix): v for k, v in writer.items() if k.startswith(prefix)}
    )
    trained, watched = first_examples(data)
    epochs = [
        batches(_for_epoch(trained, n), lambda e: len(e.text), BATCH, n) for n in range(EPOCHS)
    ]
    loss = partial(batch_loss, truth, bert)
    fit(truth, epochs, loss, RATE, work / "truth.pt", lambda: report(truth, bert, watched))


def second_stage(truth: Truth, bert: CachedBert, data: Path, work: Path) -> None:
    """Written false titles are too unlike the writer's, which often end in a true half."""
    trained, watched = second_examples(data)
    epochs = [batches(trained, lambda e: len(e.text), BATCH, n) for n in range(SECOND_EPOCHS)]
    loss, checkpoint = partial(batch_loss, truth, bert), work / "second_truth.pt"
    fit(truth, epochs, loss, SECOND_RATE, checkpoint, lambda: report(truth, bert, watched))


def third_stage(truth: Truth, bert: CachedBert, data: Path, work: Path) -> None:
    """Short stories with responses. Endings and the second stage's examples take turns."""
    (added, watched), (earlier, also_watched) = third_examples(data), second_examples(data)
    responses, ended = ([e for e in added if e.kind == kind] for kind in ("responses", "endings"))
    # Endings are in twins, which must stay in one epoch.
    turns = zip(np.array_split(np.array(ended), THIRD_EPOCHS), range(THIRD_EPOCHS), strict=True)
    epochs = [
        batches([*responses, *own, *earlier[n::THIRD_EPOCHS]], lambda e: len(e.text), BATCH, n)
        for own, n in turns
    ]
    loss, checkpoint = partial(batch_loss, truth, bert), work / "third_truth.pt"
    watched += also_watched
    fit(truth, epochs, loss, THIRD_RATE, checkpoint, lambda: report(truth, bert, watched))


def fourth_stage(truth: Truth, bert: CachedBert, data: Path, work: Path) -> None:
    """The third leaves the check doubting any short or misheard story. Plain briefs mend that."""
    splits = [examples(data) for examples in (fourth_examples, third_examples, second_examples)]
    trained, watched = ([e for split in splits for e in split[side]] for side in (0, 1))
    turns = [
        # By pairs, since twins follow each other.
        [
            e
            for n, e in enumerate(trained)
            if n // 2 % FOURTH_EPOCHS == turn or e.kind == "responses"
        ]
        for turn in range(FOURTH_EPOCHS)
    ]
    epochs = [batches(own, lambda e: len(e.text), BATCH, n) for n, own in enumerate(turns)]
    loss, checkpoint = partial(batch_loss, truth, bert), work / "fourth_truth.pt"
    fit(truth, epochs, loss, FOURTH_RATE, checkpoint, lambda: report(truth, bert, watched))


def fifth_stage(truth: Truth, bert: CachedBert, data: Path, work: Path) -> None:
    """Stories as anchors read them, and verdicts on the finished method's short lists."""
    (added, watched), (earlier, also_watched) = fifth_examples(data), reminders(data)
    halves = [[e for n, e in enumerate(earlier) if n // 2 % 2 == half] for half in (0, 1)]
    epochs = [
        batches([*added, *halves[n % 2]], lambda e: len(e.text), BATCH, n)
        for n in range(FIFTH_EPOCHS)
    ]
    loss, checkpoint = partial(batch_loss, truth, bert), work / "fifth_truth.pt"
    watched += also_watched
    before = deepcopy(truth.state_dict())
    fit(truth, epochs, loss, FIFTH_RATE, checkpoint, lambda: report(truth, bert, watched))
    # Going only part of the way keeps the check from doubting plain briefs again.
    after = truth.state_dict()
    truth.load_state_dict({k: torch.lerp(v, after[k], FIFTH_SHARE) for k, v in before.items()})
    export_truth(truth, added[0], bert)


def main(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    bert, truth = CachedBert(work), Truth()
    for stage in (first_stage, second_stage, third_stage, fourth_stage, fifth_stage):
        stage(truth, bert, data, work)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
