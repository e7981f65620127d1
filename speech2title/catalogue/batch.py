"""One run over an archive. It may be stopped at any point: the next run carries on."""

import errno
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.plan import Plan, make_plan
from speech2title.catalogue.sources import Inventory, take_inventory
from speech2title.catalogue.work import Done, Task, work
from speech2title.errors import public_errors
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.pipeline import Pipeline
from speech2title.readers.folders import STATE_FOLDER
from speech2title.readers.inputs import Kind, kind_of
from speech2title.records import Result

# Rewriting a large catalogue takes a while, so it gets at most a twentieth of the run.
_WORK_PER_REFRESH = 20
_LEAST_REFRESH_SECONDS = 5.0
_LEAST_TIMED_SECONDS = 120.0
# These concern one file's name; any other failure to write would hit the next file too.
_NAME_ERRORS = (errno.ENAMETOOLONG, errno.EILSEQ, errno.EINVAL, errno.EISDIR)


@dataclass
class Summary:
    done: int = 0
    skipped: int = 0
    failed: int = 0
    removed: int = 0
    audio_seconds: float = 0.0
    wall_seconds: float = 0.0


def transcript_folder(catalogue: Path) -> Path:
    return catalogue.absolute() / STATE_FOLDER / "transcripts"


class Batch:
    def __init__(
        self, inputs: Sequence[Path], out: Path, options: Options, observer: Observer
    ) -> None:
        self.pipeline = Pipeline(options, observer, transcript_folder(out))
        self.summary = Summary()
        self._inputs = inputs
        self._observer = observer
        self._catalogue = Catalogue(out, observer)
        self._next_refresh = 0.0

    def run(self, on_result: Callable[[Result], None], cluster: str | None = None) -> None:
        started = time.monotonic()
        try:
            with public_errors(), self._catalogue.locked():
                try:
                    self._run(on_result, cluster)
                except KeyboardInterrupt:
                    self._refresh()
                    raise
                if self._catalogue.ledger.entries or self._catalogue.has_tables():
                    self._catalogue.refresh()
        finally:
            self.summary.wall_seconds = time.monotonic() - started

    def _run(self, on_result: Callable[[Result], None], cluster: str | None) -> None:
        ledger = self._catalogue.ledger
        inventory = take_inventory(self._inputs, ledger)
        for error in inventory.errors:
            self._observer.fail(str(error))
        self.summary.failed += len(inventory.errors)
        plan = make_plan(inventory.items, ledger, self._catalogue.results, self.pipeline)
        for entry in plan.finished:
            ledger.add(entry)
        self.summary.skipped = len(plan.finished)
        paths = (task.item.path for task in plan.tasks)
        self._observer.expect([path for path in paths if kind_of(path) is Kind.RECORDING])
        for done in self._on_cluster(plan.tasks, cluster) if cluster else self._here(plan.tasks):
            if result := self._record(done, plan):
                on_result(result)
            if time.monotonic() >= self._next_refresh:
                self._refresh()
        self._remove_missing(inventory)

    def _on_cluster(self, tasks: Sequence[Task], address: str) -> Iterator[Done]:
        from speech2title.catalogue.cluster import work_on_cluster

        cache = transcript_folder(self._catalogue.folder)
        return work_on_cluster(address, self.pipeline.options, cache, tasks, self._observer)

    def _here(self, tasks: Sequence[Task]) -> Iterator[Done]:
        """Also notes the speed of recognition, for the next --dry-run."""
        transcriber = self.pipeline.transcriber
        started = time.monotonic()
        for done in work(self.pipeline, tasks):
            yield done
            if transcriber.heard_seconds >= _LEAST_TIMED_SECONDS:
                speed = transcriber.heard_seconds / (time.monotonic() - started)
                self._catalogue.ledger.set_speed(transcriber.cache.signature, round(speed, 1))

    def _record(self, done: Done, plan: Plan) -> Result | None:
        item = done.item
        for message in done.errors:
            self._observer.fail(message)
        if done.result is None or done.fingerprint is None:
            self._withdraw_if_changed(done)
            self.summary.failed += 1
            return None
        # A table with failed rows is published, and tried again by the next run.
        signature = f"failed {time.time()}" if done.errors else plan.signature(item)
        entry = Entry(
            item.source, str(item.path), done.fingerprint, signature, done.result.duration, ""
        )
        try:
            result = self._catalogue.add(done.result, entry)
        except OSError as error:
            if error.errno not in _NAME_ERRORS:
                raise
            self._observer.fail(
                f"{item.path}: can't name its outputs ({error.strerror}); rename it"
            )
            self.summary.failed += 1
            return None
        self.summary.failed += bool(done.errors)
        self.summary.done += not done.errors
        self.summary.audio_seconds += result.duration or 0
        return result

    def _withdraw_if_changed(self, done: Done) -> None:
        """Stories of a file's former content must not stand for the content that failed."""
        former = self._catalogue.ledger.entries.get(done.item.source)
        if former and done.fingerprint and done.fingerprint.digest != former.fingerprint.digest:
            self._catalogue.ledger.remove(former.source)

    def _refresh(self) -> None:
        if not self._catalogue.ledger.entries:
            return
        started = time.monotonic()
        try:
            self._catalogue.refresh()
        except PermissionError as error:
            self._observer.warn(f"{error.filename}: can't be refreshed; close it if it is open")
        self._observer.heard(0)  # back to the progress in audio time
        spent = time.monotonic() - started
        self._next_refresh = started + max(_LEAST_REFRESH_SECONDS, _WORK_PER_REFRESH * spent)

    def _remove_missing(self, inventory: Inventory) -> None:
        """A file that is gone leaves the tables. Its own outputs stay, unless it was renamed."""
        ledger = self._catalogue.ledger
        present = {item.source for item in inventory.items}
        digests = {e.fingerprint.digest for e in ledger.entries.values() if e.source in present}
        for entry in [entry for entry in ledger.entries.values() if entry.source not in present]:
            was_listed = any(map(PurePosixPath(entry.source).is_relative_to, inventory.folders))
            if was_listed and not Path(entry.path).exists():
                if entry.fingerprint.digest in digests:
                    self._catalogue.results.delete(entry.source)
                ledger.remove(entry.source)
                self.summary.removed += 1
