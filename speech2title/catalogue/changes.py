"""Put people's changes into the log, and then into their recordings' files."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from speech2title.catalogue.catalogue import Catalogue, new_change
from speech2title.catalogue.corrections import corrections_of
from speech2title.catalogue.draft import Draft
from speech2title.catalogue.editing import edit_for
from speech2title.catalogue.edits import UNDO, Edit
from speech2title.catalogue.log import in_force, now, undone_changes
from speech2title.catalogue.requests import Request
from speech2title.catalogue.timeline import Extent
from speech2title.catalogue.view import Conflict
from speech2title.errors import InputError, Speech2TitleError


@dataclass(frozen=True)
class Outcome:
    change: str
    """The name that `undo` takes."""
    applied: int
    repeated: bool
    """The log had this change already, so it was not made again."""
    conflicts: tuple[Conflict, ...]
    sources: tuple[str, ...]


@dataclass
class Changes:
    """Gathers edits and saves them at once. It lives inside one `Catalogue.changing`."""

    catalogue: Catalogue
    _edits: list[Edit] = field(default_factory=list)
    _drafts: dict[str, Draft] = field(default_factory=dict)
    _sources: dict[str, None] = field(default_factory=dict)

    def draft(self, source: str) -> Draft:
        """The recording with the edits gathered so far."""
        if source not in self._drafts:
            self._drafts[source] = self.catalogue.stored_draft(source)
        return self._drafts[source]

    def add(self, requests: Sequence[Request], change: str | None, made: str | None) -> Outcome:
        blank = replace(_blank(change), made=made)
        # A crash may have left a change half written, and then only the rest of it is made.
        saved = {edit.number: edit for edit in self.catalogue.log.by_change.get(blank.change, ())}
        edits = list(saved.values())
        for number, request in enumerate(requests):
            if number not in saved:
                draft = self.draft(request.source)
                retitle = self.catalogue.retitler.of(draft.entry, draft.machine)
                if edit := edit_for(request, replace(blank, number=number), draft, retitle):
                    draft.apply(edit)
                    edits.append(edit)
                    self._edits.append(edit)
        sources = dict.fromkeys(request.source for request in requests)
        self._sources |= sources
        conflicts = tuple(Conflict.of(edit) for edit in edits if edit.conflict)
        is_repeat = len(edits) == len(saved) > 0
        return Outcome(blank.change, len(edits) - len(conflicts), is_repeat, conflicts, (*sources,))

    def keep_as_conflict(self, edit: Edit) -> Conflict:
        self._edits.append(replace(edit, conflict=True, time=now()))
        self._sources[edit.source] = None
        return Conflict.of(edit)

    def undo(self, target: str, change: str | None) -> Outcome:
        log, blank = self.catalogue.log, _blank(change)
        if target not in log.by_change:
            raise InputError(f"the log has no change {target[:80]!r}; check its name")
        places = {(edit.source, edit.digest): edit for edit in log.by_change[target]}
        sources = dict.fromkeys(s for edit in places.values() for s in self._holders(edit))
        self._sources |= sources
        saved = {edit.number for edit in log.by_change.get(blank.change, ())}
        related = self._related(places.values(), sources)
        if not saved and (conflicts := _in_the_way(target, blank.change, related)):
            return Outcome(blank.change, 0, False, conflicts, (*sources,))
        if not saved and target in undone_changes(related):
            return Outcome(blank.change, 0, False, (), (*sources,))
        for number, edit in enumerate(places.values()):
            if number not in saved:
                place = {name: getattr(edit, name) for name in ("source", "digest", "start", "end")}
                undo = replace(blank, number=number, value=target, was=edit.value, id=edit.id)
                self._edits.append(replace(undo, **place))
        return Outcome(blank.change, len(places), len(saved) == len(places), (), (*sources,))

    def save(self) -> None:
        """They count once the log has them. A file that can't follow does at the next refresh."""
        catalogue = self.catalogue
        catalogue.append(self._edits)
        for entry in filter(None, map(catalogue.ledger.entries.get, self._sources)):
            if entry.corrections == corrections_of(entry, catalogue.log, catalogue.ledger).mark:
                continue
            try:
                draft = self._drafts.get(entry.source) or catalogue.stored_draft(entry.source)
                catalogue.publish(entry, draft.machine)
            except (OSError, Speech2TitleError) as error:
                catalogue.observer.warn(
                    f"{entry.source}: saved, but not yet in its files ({error})"
                )

    def _holders(self, edit: Edit) -> list[str]:
        """The recordings that now show an edit, under whatever name."""
        ledger, log = self.catalogue.ledger, self.catalogue.log
        digests = [edit.digest, *(new for new, old in log.followed.items() if edit.digest in old)]
        names = {edit.source, *(s for digest in digests for s in ledger.holders.get(digest, ()))}
        names |= {source for source, held in log.once_held.items() if edit.digest in held}
        entries = filter(None, map(ledger.entries.get, sorted(names)))
        return [e.source for e in entries if edit in corrections_of(e, log, ledger).edits]

    def _related(self, edits: Iterable[Edit], sources: Iterable[str]) -> list[Edit]:
        """All the edits of the recordings that a change touched, in each one's order."""
        ledger, log = self.catalogue.ledger, self.catalogue.log
        found = [e for s in sources for e in corrections_of(ledger.entries[s], log, ledger).edits]
        found += [log.edits[index] for edit in edits for index in log.by_source[edit.source]]
        return list({edit.key: edit for edit in found}.values())


def _blank(change: str | None) -> Edit:
    if change is not None and not re.fullmatch(r"[!-~]{1,64}", change):
        raise InputError("a change's name takes 1 to 64 plain characters, without spaces")
    name = change or new_change()
    return Edit(change=name, time=now(), action=UNDO, value=None, source="", digest="")


def _in_the_way(target: str, change: str, edits: list[Edit]) -> tuple[Conflict, ...]:
    """Later edits that an undo would pull the ground from, or that a redo would overwrite."""
    undo = Edit(change=change, action=UNDO, value=target, source="", digest="")
    before, after = in_force(edits), in_force([*edits, undo])
    order = {edit.key: number for number, edit in enumerate(edits)}
    keys_before, keys_after = ({edit.key for edit in some} for some in (before, after))
    staying = [edit for edit in before if edit.key in keys_after and not edit.conflict]
    clashes = [
        (edit, later)
        for edit in edits
        if (edit.key in keys_before) != (edit.key in keys_after) and not edit.conflict
        for later in staying
        if order[later.key] > order[edit.key]
        and (edit.key in later.replaces or (edit.key in keys_after and _collide(edit, later)))
    ]
    reason = "it has been changed again since; undo change {} first"
    return tuple(
        Conflict(change, e.source, e.place_name, e.field, e.was, n.value, reason.format(n.change))
        for e, n in clashes
    )


def _collide(one: Edit, other: Edit) -> bool:
    spans = [
        Extent(edit.start or 0, 1e9 if edit.end is None else edit.end) for edit in (one, other)
    ]
    is_alike = (one.field, one.row, one.digest) == (other.field, other.row, other.digest)
    return is_alike and spans[0].meets(spans[1])
