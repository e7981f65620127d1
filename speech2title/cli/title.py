"""The main command."""

import glob
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from speech2title.cli.console import Reporter, describe_passed_over, say, write
from speech2title.cli.display import Display, Printing
from speech2title.cli.options import Format, with_options
from speech2title.cli.output import with_output
from speech2title.errors import InputError, UsageError
from speech2title.inputs.folders import readable_name
from speech2title.inputs.kinds import Kind, files_in, kind_of
from speech2title.inputs.pairing import Pairing
from speech2title.metadata import Listing, MetadataTable, metadata_names, with_metadata
from speech2title.options import Options
from speech2title.pipeline import Pipeline
from speech2title.version import __version__


def _show_version(wanted: bool) -> None:
    if wanted:
        write(f"speech2title {__version__}\n")
        raise typer.Exit


Inputs = Annotated[
    list[Path], typer.Argument(help="Recordings, folders, subtitles, text files or tables.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Build a catalogue here, or carry one on.")
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Count files and hours, and estimate the time.")
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Build the catalogue on this Dask scheduler.")
]
Prune = Annotated[
    bool, typer.Option("--prune", help="Drop the stories of recordings that are gone.")
]
Metadata = Annotated[
    Path | None,
    typer.Option(metavar="TABLE", help="The archive's own columns, joined on the column `file`."),
]
AllSegments = Annotated[
    bool, typer.Option("--all-segments", help="Also print what is not a story, such as adverts.")
]
Version = Annotated[
    bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
]


@with_output
@with_options
def title_command(
    inputs: Inputs,
    out: Out = None,
    output_format: Format = "text",
    all_segments: AllSegments = False,
    dry_run: DryRun = False,
    cluster: Cluster = None,
    prune: Prune = False,
    metadata: Metadata = None,
    version: Version = False,
    *,
    options: Options,
) -> None:
    """Give every story in a Chinese news broadcast a title.

    \b
    Other commands, each with its own --help:
      serve CATALOGUE               review and correct stories in your browser
      search CATALOGUE QUERY        find or count stories, or cut out their sound
      correct CATALOGUE FILE...     import people's corrections, or undo one
      export CATALOGUE              write PBCore, Dublin Core or XLSX
      train CORPUS... --out MODEL   learn your archive's topics and house style
      evaluate CORPUS...            score titles against an editor's
      fetch                         download Whisper and BERT, for use offline
    """
    if (cluster or prune) and not out:
        raise UsageError(
            f"--{'cluster' if cluster else 'prune'} works on a catalogue; add --out DIR"
        )
    paths = [match for path in inputs for match in _expand(path)]
    table = MetadataTable(metadata, options) if metadata else None
    printing = Printing(output_format, all_segments)
    with Reporter() as reporter:
        if out or dry_run:
            from speech2title.cli import batch

            if out and not dry_run:
                batch.build(paths, out, cluster, prune, printing, options, table, reporter)
            else:
                batch.preview(paths, out, options, reporter)
        else:
            _print_titles(paths, printing, options, table, reporter)
    raise typer.Exit(reporter.status)


def _expand(path: Path) -> list[Path]:
    """Windows' shells leave wildcards to the program."""
    if path.exists() or not any(mark in str(path) for mark in "*?"):
        return [path]
    return sorted(map(Path, glob.glob(str(path)))) or [path]  # noqa: PTH207


def _print_titles(
    inputs: list[Path],
    printing: Printing,
    options: Options,
    table: MetadataTable | None,
    reporter: Reporter,
) -> None:
    pipeline = Pipeline(options, reporter)
    files, passed_over = [], Counter[str]()
    for found in (found for path in inputs for found in files_in(path, passed_over)):
        if isinstance(found, InputError):
            reporter.fail(str(found))
        else:
            files.append(found)
    listed = table.join({readable_name(file): file for file in files}, reporter) if table else {}
    names = partial(metadata_names, table, files, options)
    paired = Pairing(options.transcripts).transcripts(files, inputs)
    passed_over -= Counter(path.suffix.lower() for path in paired.values())
    display = Display(reporter, printing, pipeline.builder.methods, files != inputs[:1], names)
    reporter.expect([f for f in files if kind_of(f) is Kind.RECORDING and f not in paired])
    for path, outcome in pipeline.title_files(files, transcript_of=paired.get):
        if isinstance(outcome, InputError):
            reporter.fail(str(outcome))
        else:
            listing = listed.get(readable_name(path), Listing())
            display.show(with_metadata(outcome, listing.metadata, listing.date))
    display.write_header()
    if passed_over:
        reporter.clear()
        say(describe_passed_over(passed_over, bool(options.transcripts)))
