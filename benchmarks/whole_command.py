"""Time one whole `pipeline.py` process. Needs a POSIX system."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

THIS_CHECKOUT = Path(__file__).resolve().parents[1]
LAUNCHER = THIS_CHECKOUT / "pipeline.py"


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    messages: str


def run_with_workers(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak in gigabytes of all the command's processes together."""
    import psutil

    started, peak = time.monotonic(), 0
    command = [sys.executable, LAUNCHER, *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.monotonic() - started, peak / 1e9


def run_pipeline(
    *arguments: object,
    cache: Path,
    python_options: tuple[str, ...] = (),
    checkout: Path = THIS_CHECKOUT,
) -> Cost:
    command = [sys.executable, *python_options, checkout / LAUNCHER.name, *map(str, arguments)]
    environment = os.environ | {"SPEECH2TITLE_CACHE": str(cache), "PYTHONPATH": str(checkout)}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        started = time.monotonic()
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.monotonic() - started
        log.seek(0)
        messages = log.read()
    if status:
        sys.exit(messages)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(wall_seconds, usage.ru_utime + usage.ru_stime, megabytes, messages)
