"""Decide which of an archive's files still need work."""

from collections import Counter
from dataclasses import dataclass, field, fields, replace

from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.catalogue.results import ResultFiles
from speech2title.catalogue.sources import Inventory, Item
from speech2title.catalogue.work import Task
from speech2title.inputs.pairing import Pairing
from speech2title.pipeline import Pipeline
from speech2title.records import Story
from speech2title.storage import revision, short_hash


@dataclass
class Plan:
    settings: str
    finished: list[Entry] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    transcripts: dict[str, str] = field(default_factory=dict)
    """The revision of each paired transcript, by its recording's source."""

    def signature(self, item: Item) -> str:
        paired = [self.transcripts[item.source]] if item.source in self.transcripts else []
        return short_hash(self.settings, item.date, *paired)


def make_plan(
    inventory: Inventory, ledger: Ledger, results: ResultFiles | None, pipeline: Pipeline
) -> Plan:
    record = [story_field.name for story_field in fields(Story)]  # a new field needs filling in
    plan = Plan(
        short_hash(pipeline.builder.signature, pipeline.transcriber.cache.signature, record)
    )
    pairing = Pairing(pipeline.options.transcripts)
    for number, item in enumerate(inventory.items):
        pipeline.observer.stage("Checking files", number / len(inventory.items))
        if transcript := pairing.transcript(item.path, inventory.top_of(item)):
            plan.transcripts[item.source] = revision(transcript)
            inventory.passed_over -= Counter([transcript.suffix.lower()])
        entry = ledger.entries.get(item.source)
        fingerprint = inventory.contents.matching(item.path, entry) if entry else None
        made_alike = entry and entry.signature == plan.signature(item)
        if entry and fingerprint and made_alike and results and results.are_complete(item.source):
            seen = replace(entry, path=str(item.path), fingerprint=fingerprint, offline=False)
            plan.finished.append(seen)
        else:
            plan.tasks.append(Task(item, fingerprint, transcript))
    return plan
