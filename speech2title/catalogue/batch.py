"""One run over an archive. It may be stopped at any point: the next run carries on."""

import errno
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from speech2title.catalogue.catalogue import JSONL_FILE, Catalogue
from speech2title.catalogue.ledger import OUT_OF_DATE, Entry
from speech2title.catalogue.missing import Missing
from speech2title.catalogue.names import read_names
from speech2title.catalogue.plan import Plan, make_plan
from speech2title.catalogue.refresh import refresh
from speech2title.catalogue.retitling import title_options
from speech2title.catalogue.sources import Inventory, take_inventory
from speech2title.catalogue.work import Done, Task, work
from speech2title.errors import public_errors
from speech2title.inputs.folders import STATE_FOLDER
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.metadata import Listing, MetadataTable, metadata_names
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.pipeline import Pipeline
from speech2title.records import Result
from speech2title.storage import short_hash
from titling import SERVER_FAILURE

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
    offline: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)
    audio_seconds: float = 0.0
    wall_seconds: float = 0.0


def transcript_folder(catalogue: Path) -> Path:
    return catalogue.absolute() / STATE_FOLDER / "transcripts"


class Batch:
    def __init__(
        self,
        inputs: Sequence[Path],
        out: Path,
        options: Options,
        observer: Observer,
        table: MetadataTable | None = None,
    ) -> None:
        self.pipeline = Pipeline(options, observer, transcript_folder(out), read_names(out))
        self.summary = Summary()
        self._inputs = inputs
        self._table = table
        self._listed: dict[str, Listing] = {}
        self._undone: list[Path] = []
        self._observer = observer
        self._catalogue = Catalogue(out, observer)
        self._catalogue.retitler.share(options, self.pipeline.builder)
        self._options = title_options(options)
        self._next_refresh = 0.0

    def run(
        self, on_result: Callable[[Result], None], cluster: str | None = None, prune: bool = False
    ) -> None:
        started, catalogue = time.monotonic(), self._catalogue
        try:
            with public_errors(), catalogue.locked():
                try:
                    self._run(on_result, cluster, prune)
                except KeyboardInterrupt:
                    self._refresh()
                    raise
                if catalogue.ledger.entries or (catalogue.folder / JSONL_FILE).exists():
                    refresh(catalogue)
                with catalogue.changing(with_log=False):
                    catalogue.ledger.tidy()
        finally:
            self.summary.wall_seconds = time.monotonic() - started

    def metadata_names(self) -> list[str]:
        """Of the user's columns that this run's results may have, once it has begun."""
        new = metadata_names(self._table, self._undone, self.pipeline.options)
        return [*self._catalogue.ledger.metadata_names(), *new]

    def _run(self, on_result: Callable[[Result], None], cluster: str | None, prune: bool) -> None:
        plan, missing = self._plan()
        self._undone = [task.item.path for task in plan.tasks]
        unpaired = (task.item.path for task in plan.tasks if not task.transcript)
        self._observer.expect([path for path in unpaired if kind_of(path) is Kind.RECORDING])
        for done in self._on_cluster(plan.tasks, cluster) if cluster else self._here(plan.tasks):
            if result := self._record(done, plan, missing):
                on_result(result)
            if time.monotonic() >= self._next_refresh:
                self._refresh()
        removed, self.summary.offline = missing.settle(prune)
        self.summary.removed += removed

    def _plan(self) -> tuple[Plan, Missing]:
        """Files are compared with a copy of the ledger, since that can take hours."""
        catalogue, ledger = self._catalogue, self._catalogue.ledger
        with catalogue.changing(with_log=False):
            copy = ledger.copy()
        inventory = take_inventory(self._inputs, copy)
        for error in inventory.errors:
            self._observer.fail(str(error))
        plan = make_plan(inventory, copy, catalogue.results, self.pipeline)
        self.summary.failed, self.summary.skipped = len(inventory.errors), len(plan.finished)
        self.summary.passed_over = inventory.passed_over
        name = short_hash(self._options)
        # With work to do, a slip in the log is reported before any of it.
        with catalogue.changing(with_log=bool(plan.tasks)):
            for folder, prefix in copy.roots.items():
                ledger.add_root(Path(folder), prefix)
            ledger.add_options(name, self._options)
            for entry in plan.finished:
                if entry != copy.entries[entry.source] or not entry.options:
                    mark = ledger.entries.get(entry.source, entry).corrections
                    ledger.add(replace(entry, corrections=mark, options=entry.options or name))
        if self._table:
            self._join(self._table, inventory)
        return plan, Missing(catalogue, inventory, [task.item for task in plan.tasks])

    def _join(self, table: MetadataTable, inventory: Inventory) -> None:
        """A row takes the place of its file's earlier one. Nothing needs titling again."""
        ledger = self._catalogue.ledger
        paths = {source: Path(entry.path) for source, entry in ledger.entries.items()}
        paths |= {item.source: item.path for item in inventory.items}
        self._listed = table.join(paths, self._observer)
        with self._catalogue.changing(with_log=False):
            for source, listing in self._listed.items():
                entry = ledger.entries.get(source)
                if entry and listing != Listing(entry.metadata, entry.listed_date):
                    listed = replace(entry, metadata=listing.metadata, listed_date=listing.date)
                    ledger.add(replace(listed, corrections=OUT_OF_DATE))

    def _on_cluster(self, tasks: Sequence[Task], address: str) -> Iterator[Done]:
        from speech2title.catalogue.cluster import work_on_cluster

        cache = transcript_folder(self._catalogue.folder)
        return work_on_cluster(address, self.pipeline, cache, tasks, self._observer)

    def _here(self, tasks: Sequence[Task]) -> Iterator[Done]:
        """Also notes the speed of recognition, for the next --dry-run."""
        transcriber = self.pipeline.transcriber
        started = time.monotonic()
        for done in work(self.pipeline, tasks):
            yield done
            if transcriber.heard_seconds >= _LEAST_TIMED_SECONDS:
                speed = transcriber.heard_seconds / (time.monotonic() - started)
                with self._catalogue.changing(with_log=False):
                    self._catalogue.ledger.set_speed(transcriber.cache.signature, round(speed, 1))

    def _record(self, done: Done, plan: Plan, missing: Missing) -> Result | None:
        result, errors = None, done.errors
        try:
            result = self._add(done, plan, missing)
        except OSError as error:
            if error.errno not in _NAME_ERRORS:
                raise
            errors = (f"{done.item.path}: can't name its outputs ({error.strerror}); rename it",)
        for message in errors:
            self._observer.fail(message)
        with self._catalogue.changing(with_log=False):
            reason = next(iter(errors), "").removeprefix(f"{done.item.path}: ")
            self._catalogue.ledger.set_failure(done.item.source, str(done.item.path), reason)
        self.summary.failed += bool(errors or not result)
        self.summary.done += bool(result and not errors)
        self.summary.audio_seconds += (result and result.duration) or 0
        return result

    def _add(self, done: Done, plan: Plan, missing: Missing) -> Result | None:
        item = done.item
        if done.result is None or done.fingerprint is None:
            self._withdraw_if_changed(done)
            return None
        listing = self._listed.get(item.source, Listing())
        warnings = (warning for story in done.result.stories for warning in story.warnings)
        # After failed rows or a failed server, it is published, and the next run tries again.
        is_unfinished = done.errors or any(SERVER_FAILURE in warning for warning in warnings)
        entry = Entry(
            source=item.source,
            path=str(item.path),
            fingerprint=done.fingerprint,
            signature=f"failed {time.time()}" if is_unfinished else plan.signature(item),
            duration=done.result.duration,
            corrections="",
            options=short_hash(self._options),
            date=item.date,
            metadata=listing.metadata,
            listed_date=listing.date,
        )
        renames = missing.former_name(item.source, done.fingerprint.digest, done.result)
        self.summary.removed += bool(renames)
        return self._catalogue.add(done.result, entry, renames)

    def _withdraw_if_changed(self, done: Done) -> None:
        """Stories of a file's former content must not stand for the content that failed."""
        former = self._catalogue.ledger.entries.get(done.item.source)
        if former and done.fingerprint and done.fingerprint.digest != former.fingerprint.digest:
            with self._catalogue.changing(with_log=False):
                self._catalogue.ledger.remove(former.source)

    def _refresh(self) -> None:
        if not self._catalogue.ledger.entries:
            return
        started = time.monotonic()
        try:
            refresh(self._catalogue)
        except PermissionError as error:
            self._observer.warn(f"{error.filename}: can't be refreshed; close it if it is open")
        self._observer.heard(0)  # back to the progress in audio time
        spent = time.monotonic() - started
        self._next_refresh = started + max(_LEAST_REFRESH_SECONDS, _WORK_PER_REFRESH * spent)
