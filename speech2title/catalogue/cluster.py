"""The same work on Dask distributed. Workers share the file system; only the client publishes."""

import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from speech2title.cache import is_weights_path
from speech2title.catalogue.retitling import with_absolute_paths
from speech2title.catalogue.work import Done, Task, work
from speech2title.errors import Speech2TitleError, UsageError, public_errors
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.pipeline import Pipeline

_CONNECT_SECONDS = 10
_TASKS_IN_FLIGHT = 2000
_POLL_SECONDS, _CHECK_SECONDS = 0.02, 5

# One pipeline a worker process, so that its models load once in a run.
_pipelines: dict[str, Pipeline] = {}
_one_at_a_time = threading.Lock()


def work_on_cluster(
    address: str, pipeline: Pipeline, cache: Path, tasks: Sequence[Task], observer: Observer
) -> Iterator[Done]:
    if not tasks:
        return
    with _connect(address) as client:
        from distributed import as_completed

        job = (uuid4().hex, _for_workers(pipeline.options), cache, pipeline.names)
        waiting = iter(tasks)
        running: dict[Any, Task] = {}
        finished = as_completed(loop=client.loop)
        while True:
            for task in islice(waiting, _TASKS_IN_FLIGHT - len(running)):
                future = client.submit(_work_on_one, job, task, pure=False)
                running[future] = task
                finished.add(future)
            if not running:
                return
            _wait(finished, client, address, observer)
            future = next(finished)
            done = _outcome(future, running.pop(future), address)
            observer.heard((done.result and done.result.duration) or 0)
            yield done


def _wait(finished: Any, client: Any, address: str, observer: Observer) -> None:
    """Dask pauses a worker that nears its share of the memory, and tells the client nothing."""
    next_check, said = time.monotonic(), None
    while not finished.has_ready():
        if time.monotonic() >= next_check:
            next_check = time.monotonic() + _CHECK_SECONDS
            idleness = _why_idle(client)
            if idleness and idleness != said:
                observer.warn(f"{address}: {idleness}")
            said = idleness
        time.sleep(_POLL_SECONDS)


def _why_idle(client: Any) -> str | None:
    try:
        workers = client.sync(client.scheduler.identity, n_workers=-1)["workers"].values()
    except (OSError, AttributeError):  # the scheduler has gone, which the next outcome says
        return None
    if not workers:
        return "has no workers yet; waiting for one to start"
    if all(worker["status"] == "paused" for worker in workers):
        return "no worker takes work, since Dask has paused them; start them with --memory-limit 0"
    return None


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise UsageError(
            '--cluster needs Dask; in the clone, run pip install ".[cluster]"'
        ) from error
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Speech2TitleError(
            f"{address}: no Dask scheduler answers there; check the address, as in tcp://HOST:8786"
        ) from error


def _outcome(future: Any, task: Task, address: str) -> Done:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    try:
        return future.result()
    except KilledWorker:
        message = (
            f"{task.item.path}: every worker that took it died; "
            "start them with --memory-limit 0, or try it without --cluster"
        )
        return Done(task.item, errors=(message,))
    except (CancelledError, CommClosedError) as error:
        raise Speech2TitleError(
            f"{address}: the scheduler went away; start it again and repeat this command"
        ) from error
    except (ImportError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise Speech2TitleError(
            f"{address}: the cluster can't run the job ({cause}); "
            "install this version of speech2title for the scheduler and every worker"
        ) from error


def _for_workers(options: Options) -> Options:
    """Workers have their own working folders."""
    if is_weights_path(str(options.whisper)):
        options = replace(options, whisper=Path(options.whisper).absolute())
    return with_absolute_paths(options)


def _work_on_one(job: tuple[str, Options, Path, Sequence[str]], task: Task) -> Done:
    run, options, cache, names = job
    # The recogniser already uses the cores that --jobs gives it.
    with _one_at_a_time, public_errors():
        if run not in _pipelines:
            _pipelines.clear()
            _pipelines[run] = Pipeline(options, cache=cache, names=names)
        [done] = work(_pipelines[run], [task])
        return done
