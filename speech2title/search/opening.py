"""Open a catalogue for one search, with no desk to keep its index up to date."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from speech2title.catalogue.operations import Operations
from speech2title.errors import UsageError, public_errors
from speech2title.observer import Observer
from speech2title.search.aliases import Aliases
from speech2title.search.conditions import Search, narrowed
from speech2title.search.indexer import Indexer
from speech2title.search.query import DATE, parse


@contextmanager
def current_index(folder: Path, observer: Observer) -> Iterator[sqlite3.Connection]:
    with public_errors():
        indexer = Indexer(folder, Operations(folder, observer))
        try:
            for share in indexer.catch_up():
                observer.stage("Indexing the catalogue", share)
            with indexer.explaining(), indexer.index.reading() as database:
                yield database
        finally:
            indexer.clear_if_damaged()


def typed_search(
    folder: Path,
    query: str,
    since: object,
    until: object,
    topic: str | None = None,
    aliases: Path | None = None,
) -> Search:
    """A date that is None sets no bound."""
    asked = narrowed(parse(query), topic=topic)
    return Search(asked, Aliases.read(folder, aliases), since=_date(since), until=_date(until))


def _date(date: object) -> str:
    if date is not None and not re.fullmatch(DATE, str(date)):
        raise UsageError(f"{str(date)[:40]!r} is not a date; write 2025, 2025-03 or 2025-03-01")
    return str(date or "")
