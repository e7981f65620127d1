"""The `export` command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.exporting import export
from speech2title.catalogue.intake import has_waiting_edits
from speech2title.cli.console import Reporter, count, say
from speech2title.cli.output import output_file
from speech2title.errors import OutputError, UsageError

Folder = Annotated[Path, typer.Argument(help="The folder that was given to --out.")]
Format = Annotated[
    Literal["pbcore", "dublin-core", "xlsx"],
    typer.Option("--format", help="PBCore 2.1, Dublin Core, or a workbook for `correct`."),
]
Output = Annotated[Path, typer.Option("--output", metavar="FILE", help="The file to write.")]


def export_command(catalogue: Folder, output_format: Format, output: Output) -> None:
    """Write every story of a catalogue, with its corrections, for another system or for Excel."""
    if output_format == "xlsx" and output.suffix.lower() != ".xlsx":
        raise UsageError(f"{output}: Excel and `correct` need the suffix .xlsx; add it")
    with Reporter() as reporter:
        opened = Catalogue.open(catalogue, reporter)
        if output_format == "xlsx" and has_waiting_edits(output, opened):
            raise OutputError(
                f"{output}: has edits that would be lost; "
                "take them in with `correct`, or give --output another name"
            )
        with output_file(output) as file:
            stories = export(opened, output_format, file)
    say(f"Wrote {count(stories, 'story', 'stories')} to {output}")
