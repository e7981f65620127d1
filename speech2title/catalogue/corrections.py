"""Which of the log's edits belong to which recording."""

from dataclasses import dataclass

from speech2title.catalogue.edits import Edit
from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.catalogue.log import Log
from speech2title.storage import short_hash


@dataclass(frozen=True)
class Corrections:
    """A recording's edits, oldest first, with those that were undone."""

    edits: tuple[Edit, ...]
    trusted: frozenset[str]
    """The contents that are this recording's. Any other's edit applies only where its words do."""
    elsewhere: frozenset[str]
    """Other contents that now go by other names, so that their edits aren't missed here."""

    @property
    def mark(self) -> str:
        """Changes whenever the corrections do."""
        checksums = [edit.checksum for edit in self.edits]
        known = sorted(self.trusted), sorted(self.elsewhere)
        return short_hash(checksums, known) if checksums else ""


def corrections_of(entry: Entry, log: Log, ledger: Ledger) -> Corrections:
    """Found by the recording's name and, once it is renamed, by its content.

    A copy beside the original gets none: it may be another day's broadcast of the same tape.
    """
    digest = entry.fingerprint.digest
    followed = log.followed.get(digest, {})
    indexes = set(log.by_source.get(entry.source, ()))
    for content in log.once_held.get(entry.source, ()):
        indexes.update(log.by_digest.get(content, ()))
    for content in (digest, *followed):
        alike = log.by_digest.get(content, ())
        indexes.update(i for i in alike if not _is_at_home(log.edits[i], log, ledger))
    edits = tuple(log.edits[index] for index in sorted(indexes))
    trusted = frozenset([digest, *(content for content, whole in followed.items() if whole)])
    others = {edit.digest for edit in edits} - trusted
    return Corrections(edits, trusted, frozenset(filter(ledger.holders.get, others)))


def _is_at_home(edit: Edit, log: Log, ledger: Ledger) -> bool:
    entry = ledger.entries.get(edit.source)
    if entry is None:
        return False
    digest = entry.fingerprint.digest
    return edit.digest == digest or edit.digest in log.followed.get(digest, ())
