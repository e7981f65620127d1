"""Spreads work over processes, from a script, a notebook or a worker alike."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from joblib import Parallel, delayed

Result = TypeVar("Result")


def in_workers(
    function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], jobs: int | None
) -> Iterator[Result]:
    """Call `function` on each task's arguments, and yield the results in order."""
    pool = Parallel(jobs or -1, return_as="generator", batch_size=1, max_nbytes=None)
    yield from pool(delayed(function)(*task) for task in tasks)
