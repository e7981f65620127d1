"""Spreads work over processes, from a script, a notebook or a worker alike."""

import gc
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from joblib import Parallel, delayed

Result = TypeVar("Result")

_ALLOCATIONS_PER_COLLECTION = 50_000

# joblib replaces a worker that has grown by a model's size, and no work is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")


def _call(function: Callable[..., Result], task: tuple[Any, ...]) -> Result:
    """A story makes many small objects, and collecting them at Python's usual pace is slow."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    try:
        return function(*task)
    finally:
        gc.set_threshold(*usual)


def in_workers(
    function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], jobs: int | None
) -> Iterator[Result]:
    """Call `function` on each task's arguments, and yield the results in order."""
    pool = Parallel(jobs or -1, return_as="generator", batch_size=1, max_nbytes=None)
    yield from pool(delayed(_call)(function, task) for task in tasks)
