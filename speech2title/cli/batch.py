"""The main command with --out or --dry-run."""

from pathlib import Path

from speech2title.catalogue.batch import Batch, Summary
from speech2title.catalogue.estimate import estimate
from speech2title.cli.console import Reporter, count, describe_passed_over, rough_time, say, write
from speech2title.cli.display import Display, Printing
from speech2title.metadata import MetadataTable
from speech2title.options import Options
from speech2title.records import clock


def build(
    inputs: list[Path],
    out: Path,
    cluster: str | None,
    prune: bool,
    printing: Printing,
    options: Options,
    table: MetadataTable | None,
    reporter: Reporter,
) -> None:
    reporter.outlasts_reader = True
    batch = Batch(inputs, out, options, reporter, table)
    methods = batch.pipeline.builder.methods
    display = Display(reporter, printing, methods, True, batch.metadata_names)
    try:
        batch.run(display.show, cluster, prune)
    except KeyboardInterrupt:
        reporter.clear()
        say(_describe(batch.summary))
        raise
    display.write_header()
    reporter.clear()
    say(_describe(batch.summary))
    if batch.summary.passed_over:
        say(describe_passed_over(batch.summary.passed_over, bool(options.transcripts)))
    if batch.summary.done or batch.summary.skipped:
        say(f"Review it with `speech2title serve {out}`, or open {out / 'index.html'}")


def _describe(summary: Summary) -> str:
    line = f"{summary.done:,} done, {summary.skipped:,} skipped, {summary.failed:,} failed"
    if summary.removed:
        line += f", {summary.removed:,} no longer in the archive"
    if summary.offline:
        line += f", {summary.offline:,} offline (kept until --prune)"
    if summary.audio_seconds:
        speed = summary.audio_seconds / summary.wall_seconds
        line += f"; {clock(summary.audio_seconds)} of audio at {speed:,.1f} times real time"
    return f"{line}, in {rough_time(summary.wall_seconds)}."


def preview(inputs: list[Path], out: Path | None, options: Options, reporter: Reporter) -> None:
    found = estimate(inputs, out, options, reporter)
    basis = "as measured on this catalogue" if found.measured else "a guess from the core count"
    reporter.clear()
    write(
        f"{count(found.finished + found.to_do, 'file')}, {found.audio_seconds / 3600:,.2f} hours: "
        f"{found.finished:,} finished, {found.to_do:,} to do.\n"
        f"{found.unheard_seconds / 3600:,.2f} hours to recognise: about "
        f"{rough_time(found.unheard_seconds / found.speed)} "
        f"at {found.speed:,.1f} times real time ({basis}).\n"
    )
    if found.unknown_lengths:
        reporter.warn(f"not counted: {count(found.unknown_lengths, 'recording')} of unknown length")
