"""The `correct` command."""

from pathlib import Path
from typing import Annotated

import typer

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.edits import shown
from speech2title.catalogue.intake import take_in
from speech2title.catalogue.operations import HistoryItem, Operations
from speech2title.catalogue.refresh import refresh
from speech2title.cli.console import Reporter, count, say, write
from speech2title.cli.options import Encoding
from speech2title.cli.output import with_output
from speech2title.errors import InputError, UsageError
from speech2title.exports import one_line
from speech2title.options import check_encoding
from speech2title.storage import file_digest

Folder = Annotated[Path, typer.Argument(help="The folder that was given to --out.")]
Files = Annotated[
    list[Path] | None,
    typer.Argument(help="Files saved from the page, or edited copies of the CSV."),
]
History = Annotated[bool, typer.Option("--history", help="List every change, oldest first.")]
Undo = Annotated[
    str | None, typer.Option(metavar="CHANGE", help="Undo a change that --history names.")
]


@with_output
def correct_command(
    catalogue: Folder,
    files: Files = None,
    history: History = False,
    undo: Undo = None,
    encoding: Encoding = None,
) -> None:
    """Take people's corrections into a catalogue, where no later run overwrites them."""
    if not (files or history or undo):
        raise UsageError("name the edited files after the catalogue, or give --history or --undo")
    check_encoding(encoding)
    with Reporter() as reporter:
        if undo:
            _undo(Operations(catalogue, reporter), undo, reporter)
        if files:
            _take_in(Catalogue.open(catalogue, reporter), files, encoding, reporter)
        if history:
            for item in Operations(catalogue, reporter).history():
                write(_describe(item))
    raise typer.Exit(reporter.status)


def _take_in(
    catalogue: Catalogue, files: list[Path], encoding: str | None, reporter: Reporter
) -> None:
    catalogue.sync_log()  # a slip in it is reported once, and not for each file
    taken, digests = 0, []
    for file in files:
        try:
            taken += take_in(file, catalogue, encoding)
        except InputError as error:
            reporter.fail(str(error))
        if file.is_file() and file.parent.samefile(catalogue.folder):
            digests.append(file_digest(file))
    refresh(catalogue, digests)
    reporter.clear()
    say(f"Took in {count(taken, 'correction')}.")


def _undo(operations: Operations, change: str, reporter: Reporter) -> None:
    outcome = operations.undo(change)
    for conflict in outcome.conflicts:
        reporter.fail(conflict.describe())
    if not outcome.conflicts:
        operations.refresh()
        reporter.clear()
        done = f"Undone, as change {outcome.change}."
        say(done if outcome.applied else "That change was undone already.")


def _describe(item: HistoryItem) -> str:
    lines = []
    for edit in item.edits:
        time = (item.time or "")[:19].replace("T", " ")
        values = shown(edit.value)
        if edit.was is not None and edit.action != "undo" and edit.was != edit.value:
            values = f"{shown(edit.was)} → {values}"
        notes = ["(conflict)"] * edit.conflict + ["(undone)"] * item.undone
        place = edit.id or f"{edit.source} {edit.place_name}"
        lines.append("  ".join([item.change, f"{time:19}", place, edit.action, values, *notes]))
    return "".join(one_line(line) + "\n" for line in lines)
