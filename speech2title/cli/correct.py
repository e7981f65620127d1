"""The `correct` command."""

from pathlib import Path
from typing import Annotated

import typer

from speech2title.catalogue.catalogue import Catalogue, CatalogueBusy
from speech2title.catalogue.intake import take_in
from speech2title.cli.console import Reporter, count, say
from speech2title.errors import InputError
from speech2title.readers.folders import is_catalogue

Folder = Annotated[Path, typer.Argument(help="The folder that was given to --out.")]
Files = Annotated[
    list[Path], typer.Argument(help="Files saved from the page, or edited copies of the CSV.")
]


def correct_command(catalogue: Folder, files: Files) -> None:
    """Take corrected titles and topics into a catalogue, where no later run overwrites them."""
    if not is_catalogue(catalogue):
        raise InputError(f"{catalogue}: is not a catalogue; name the folder that holds index.html")
    taken = 0
    with Reporter() as reporter:
        store = Catalogue(catalogue, reporter)
        for file in files:
            try:
                taken += take_in(file, store.ledger, store.results, store.folder, reporter)
            except InputError as error:
                reporter.fail(str(error))
        try:
            with store.locked():
                store.refresh()
        except CatalogueBusy:
            reporter.warn("a run is at work on this catalogue, and will show them as it goes")
    say(f"Took in {count(taken, 'correction')}.")
    raise typer.Exit(reporter.status)
