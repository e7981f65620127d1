"""Every recording of a catalogue as it now stands, while people's changes go on."""

from collections.abc import Iterator

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.draft import Draft
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.view import View

Views = Iterator[tuple[Entry, View]]


def current_views(catalogue: Catalogue) -> Views:
    return filter(None, (current_view(catalogue, source) for source in each_source(catalogue)))


def each_source(catalogue: Catalogue) -> Iterator[str]:
    """In the order of the tables."""
    with catalogue.changing():
        sources = sorted(catalogue.ledger.entries, key=lambda source: source.split("/"))
    for number, source in enumerate(sources):
        catalogue.observer.stage("Writing the catalogue", number / len(sources))
        yield source


def current_view(catalogue: Catalogue, source: str) -> tuple[Entry, View] | None:
    """The lock is taken only for a recording that is changing, or whose files are behind."""
    ledger = catalogue.ledger
    entry, machine = ledger.entries.get(source), catalogue.results.load(source)
    ledger.sync()
    is_steady = entry and ledger.entries.get(source) is entry
    draft = catalogue.draft(entry, machine) if is_steady and entry and machine else None
    if not draft or draft.entry.corrections != draft.corrections.mark:
        draft = _published(catalogue, source)
    return (draft.entry, catalogue.view(draft, with_sentences=False)) if draft else None


def _published(catalogue: Catalogue, source: str) -> Draft | None:
    with catalogue.changing():
        entry, machine = catalogue.ledger.entries.get(source), catalogue.results.load(source)
        if entry and machine:
            catalogue.publish(entry, machine)
            return catalogue.draft(catalogue.ledger.entries[source], machine)
        if entry:
            catalogue.ledger.remove(source)
            catalogue.observer.warn(f"{source}: its stored result is damaged; run again to redo it")
        return None
