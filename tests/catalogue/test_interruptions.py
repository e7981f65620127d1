import errno
import importlib.util
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from speech2title.cli.display import Display
from tests.support.commands import (
    BRIDGE,
    ROOT,
    TINY,
    Finished,
    catalogue,
    needs,
    published,
    python,
    recorded,
    spoken,
)

# Dies as `kill -9` would, just before the Nth time that it writes or renames in the catalogue.
DIE_AT_NTH_WRITE = """
import os, sys
left = int(sys.argv.pop(1))
def watch(event, details):
    global left
    writes = event == "os.rename" or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR))
    if writes and "broken" in str(details[0]) and (left := left - 1) == 0:
        os.kill(os.getpid(), 9)
sys.addaudithook(watch)
from speech2title.cli import main
main()
"""


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """An archive of real speech, and the files of its catalogue from one unbroken run."""
    folder = tmp_path_factory.getbasetemp()
    archive = folder / "spoken archive"
    spoken(archive / "a" / "long.wav", 0, 40, times=2)
    for number, start in enumerate((4, 15, 26)):
        spoken(archive / "b" / f"{number}.wav", start, start + 11)
    out = tmp_path_factory.mktemp("unbroken") / "out"
    cache = str(out.parent / "cache")
    finished = python(ROOT / "pipeline.py", archive, "--out", out, *TINY, SPEECH2TITLE_CACHE=cache)
    assert finished.returncode == 0 and len(catalogue(out)) >= 4
    return archive, published(out)


def test_a_batch_killed_at_random_points_ends_like_an_unbroken_one(unbroken, cli):
    archive, expected = unbroken
    points = random.Random(7)
    for write in (5, *(points.randint(8, 40) for _ in range(3))):
        killed = python("-c", DIE_AT_NTH_WRITE, write, archive, "--out", "broken", *TINY)
        assert killed.returncode not in (0, 1), killed.stderr
    assert cli(archive, "--out", "broken", *TINY).status == 0
    assert published("broken") == expected
    assert not list(Path("broken").rglob("*.checkpoint"))


def test_a_disk_that_fills_at_any_write_is_reported_and_the_next_run_carries_on(cli, monkeypatch):
    recorded("archive/a.wav", [BRIDGE])
    cli("archive", "--out", "whole", *TINY)
    for failing in range(1, 100):
        room = iter(range(1, failing))

        def fsync(_, room=room):
            if next(room, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)
        full = cli("archive", "--out", f"out{failing}", *TINY)
        if full.status == 0:
            break
        assert full.err.count("\n") == 1 and "No space left" in full.err
        monkeypatch.setattr(os, "fsync", lambda _: None)
        assert "warning" not in cli("archive", "--out", f"out{failing}", *TINY).err
        assert published(f"out{failing}") == published("whole")
    assert 10 < failing < 99


def test_ctrl_c_leaves_a_catalogue_of_what_was_finished(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    recorded("archive/a.wav", [BRIDGE]), recorded("archive/b.wav")
    with monkeypatch.context() as patch:
        patch.setattr(Display, "show", interrupt)
        stopped = cli("archive", "--out", "out", *TINY)
    assert (stopped.status, len(catalogue())) == (130, 1)
    assert "1 done, 1 skipped" in cli("archive", "--out", "out", *TINY).err


def test_a_torn_last_line_in_the_ledger_costs_one_file(cli):
    recorded("archive/a.wav", [BRIDGE]), recorded("archive/b.wav")
    cli("archive", "--out", "out", *TINY)
    ledger = Path("out/.speech2title/ledger.jsonl")
    ledger.write_bytes(ledger.read_bytes()[:-20])
    assert "1 done, 1 skipped" in cli("archive", "--out", "out", *TINY).err
    assert "0 done, 2 skipped" in cli("archive", "--out", "out", *TINY).err


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def start(stack, *arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    process = subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **options)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def test_a_cluster_that_loses_a_worker_midway_ends_like_an_unbroken_run(unbroken, workplace):
    needs("the cluster extra", importlib.util.find_spec("distributed"))
    from distributed import Client, LocalCluster

    archive, expected = unbroken
    with ExitStack() as stack:
        scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        client = stack.enter_context(Client(stack.enter_context(scheduler)))
        address = scheduler.scheduler_address
        worker = ("-m", "dask", "worker", address, "--host", "127.0.0.1", "--nthreads", 1)
        workers = {
            name: start(
                stack, *worker, "--memory-limit", 0, "--no-nanny", "--no-dashboard", "--name", name
            )
            for name in ("first", "second")
        }
        client.wait_for_workers(2, timeout=180)
        options = ("--out", "out", "--cluster", address, "--jobs", 1, *TINY)
        run = start(stack, ROOT / "pipeline.py", archive, *options, stderr=subprocess.PIPE)
        wait_for(lambda: list(Path("out").rglob("transcripts/*.lock")) or run.poll() is not None)
        assert run.poll() is None, run.stderr.read()
        busy = wait_for(lambda: [w for w in scheduler.scheduler.workers.values() if w.processing])
        workers[busy[0].name].kill()
        finished = Finished(run.wait(180), "", run.stderr.read().decode())
    assert finished.status == 0 and "4 done" in finished.err
    assert published("out") == expected


def test_a_cluster_on_which_no_worker_takes_work_says_why(workplace):
    needs("the cluster extra", importlib.util.find_spec("distributed"))
    from distributed import LocalCluster

    recorded("archive/a.wav", [BRIDGE])
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with ExitStack() as stack:
        cluster = stack.enter_context(LocalCluster(n_workers=0, **local))
        address = cluster.scheduler_address
        assert "has no workers yet" in first_warning(address)
        worker = ("-m", "dask", "worker", address, "--host", "127.0.0.1", "--no-dashboard")
        start(stack, *worker, "--no-nanny", "--memory-limit", "1MB", "--name", "small")
        deadline = time.monotonic() + 120
        while not any(w.status.name == "paused" for w in cluster.scheduler.workers.values()):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert "paused them; start them with --memory-limit 0" in first_warning(address)


def first_warning(address):
    with ExitStack() as stack:
        options = ("--out", "out", "--cluster", address, *TINY)
        run = start(stack, ROOT / "pipeline.py", "archive", *options, stderr=subprocess.PIPE)
        stack.callback((timer := threading.Timer(180, run.kill)).cancel)
        timer.start()
        return next(line for line in map(bytes.decode, run.stderr) if line.startswith("warning"))
