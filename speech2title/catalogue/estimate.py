"""What a run would have to do, and how long it would take. Nothing is written."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from speech2title.catalogue.batch import transcript_folder
from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.ledger import Ledger
from speech2title.catalogue.names import read_names
from speech2title.catalogue.plan import make_plan
from speech2title.catalogue.sources import take_inventory
from speech2title.catalogue.work import Task
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.pipeline import Pipeline, declared_seconds

# Times real time for one core of the fast engine, until a run has measured this machine.
# Sizes above small are scaled from it by the cost of their encoders.
_TYPICAL_SPEED = {"tiny": 25.0, "base": 14.0, "small": 5.0, "medium": 1.6, "large": 0.8}
_OPENAI_SLOWDOWN = 5


@dataclass
class Estimate:
    finished: int
    to_do: int
    speed: float
    measured: bool
    audio_seconds: float
    unheard_seconds: float = 0.0
    unknown_lengths: int = 0


def estimate(
    inputs: Sequence[Path], out: Path | None, options: Options, observer: Observer
) -> Estimate:
    cache, names = (transcript_folder(out), read_names(out)) if out else (None, ())
    pipeline = Pipeline(options, observer, cache, names)
    catalogue = Catalogue(out, observer) if out else None
    ledger = catalogue.ledger.copy() if catalogue else Ledger(None)
    inventory = take_inventory(inputs, ledger)
    for error in inventory.errors:
        observer.fail(str(error))
    plan = make_plan(inventory, ledger, catalogue.results if catalogue else None, pipeline)
    measured = ledger.speeds.get(pipeline.transcriber.cache.signature)
    found = Estimate(
        finished=len(plan.finished),
        to_do=len(plan.tasks),
        speed=measured or _typical_speed(options),
        measured=bool(measured),
        audio_seconds=sum(entry.duration or 0 for entry in plan.finished),
    )
    for number, task in enumerate(plan.tasks):
        observer.stage("Measuring recordings", number / len(plan.tasks))
        if kind_of(task.item.path) is Kind.RECORDING:
            _count(found, task, pipeline)
    return found


def _count(found: Estimate, task: Task, pipeline: Pipeline) -> None:
    seconds = declared_seconds(task.item.path)
    found.unknown_lengths += seconds is None
    found.audio_seconds += seconds or 0
    if not (task.transcript or (task.known and pipeline.transcriber.cache.load(task.known.digest))):
        found.unheard_seconds += seconds or 0


def _typical_speed(options: Options) -> float:
    name = Path(options.whisper).name.replace("turbo", "large")
    size = next((size for size in _TYPICAL_SPEED if size in name), "small")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    speed = _TYPICAL_SPEED[size] * (options.jobs or usable or 1)
    return speed / _OPENAI_SLOWDOWN if options.engine == "openai" else speed
