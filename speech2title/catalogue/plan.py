"""Decide which of an archive's files still need work."""

from dataclasses import dataclass, field, replace

from speech2title.cache import Fingerprint
from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.catalogue.results import ResultFiles
from speech2title.catalogue.sources import Item
from speech2title.catalogue.work import Task
from speech2title.errors import InputError
from speech2title.pipeline import Pipeline
from speech2title.storage import short_hash


@dataclass
class Plan:
    settings: str
    finished: list[Entry] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)

    def signature(self, item: Item) -> str:
        return short_hash(self.settings, item.date)


def make_plan(
    items: list[Item], ledger: Ledger, results: ResultFiles | None, pipeline: Pipeline
) -> Plan:
    plan = Plan(short_hash(pipeline.editor.signature, pipeline.transcriber.cache.signature))
    for number, item in enumerate(items):
        pipeline.observer.stage("Checking files", number / len(items))
        entry = ledger.entries.get(item.source)
        fingerprint = _unchanged(item, entry) if entry else None
        made_alike = entry and entry.signature == plan.signature(item)
        if entry and fingerprint and made_alike and results and results.are_complete(item.source):
            plan.finished.append(replace(entry, path=str(item.path), fingerprint=fingerprint))
        else:
            plan.tasks.append(Task(item, fingerprint))
    return plan


def _unchanged(item: Item, entry: Entry) -> Fingerprint | None:
    """The file's fingerprint, if its content is the entry's. A copy has a new time, so is read."""
    try:
        if item.path.stat().st_size != entry.fingerprint.size:
            return None
        fingerprint = Fingerprint.of(item.path, entry.fingerprint)
    except (OSError, InputError):
        return None
    return fingerprint if fingerprint.digest == entry.fingerprint.digest else None
