"""The `evaluate` command."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from speech2title.cli.console import Reporter, say
from speech2title.cli.options import Format, with_options
from speech2title.cli.output import with_output
from speech2title.evaluation.layout import Table, summarise
from speech2title.evaluation.scores import Score
from speech2title.exports import BYTE_ORDER_MARK, csv_line, json_line, one_line
from speech2title.inputs.tidy import display_width
from speech2title.options import Options
from speech2title.pipeline import Pipeline

Corpora = Annotated[
    list[Path], Argument(help="Tables with text or audio, and title. A folder is one corpus.")
]
Out = Annotated[
    Path | None,
    Option(metavar="REPORT", help="A folder for a chart and every story's titles, worst first."),
]
Titles = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE",
        help="Also score another system's titles: a table with id and title, or one a line.",
    ),
]


@with_output
@with_options
def evaluate_command(
    corpora: Corpora,
    out: Out = None,
    titles: Titles = None,
    output_format: Format = "text",
    *,
    options: Options,
) -> None:
    """Score titles, topics, recognition and story boundaries against your references."""
    from speech2title.evaluation.report import check_report_place, write_report
    from speech2title.evaluation.run import evaluate_corpora

    if out:
        check_report_place(out)
    with Reporter() as reporter:
        evaluation = evaluate_corpora(corpora, Pipeline(options, reporter), titles or ())
        reporter.write("".join(_WRITERS[output_format](evaluation.scores)))
        for warning in evaluation.warnings:
            reporter.warn(warning)
        for failure in evaluation.failures:
            reporter.fail(failure)
    if out:
        say(f"The report is {write_report(evaluation, out)}")
    raise Exit(reporter.status)


def _as_jsonl(scores: Sequence[Score]) -> Iterator[str]:
    return (json_line(score.to_dict()) for score in scores)


def _as_csv(scores: Sequence[Score]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + csv_line(scores[0].to_columns())
    yield from (csv_line(score.to_columns().values()) for score in scores)


def _as_text(scores: Sequence[Score]) -> Iterator[str]:
    for number, summary in enumerate(summarise(scores)):
        lines = ["", summary.corpus] if number else [summary.corpus]
        for table in summary.tables:
            lines += [f"  {table.caption}", *(f"    {row}" for row in _aligned(table))]
        lines += [f"  {line}" for line in (*summary.facts, summary.signature)]
        yield from (one_line(line) + "\n" for line in lines)


def _aligned(table: Table) -> Iterator[str]:
    rows = [table.header, *table.rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        yield "  ".join([name + " " * (widths[0] - display_width(name)), *cells])


_WRITERS = {"text": _as_text, "jsonl": _as_jsonl, "csv": _as_csv}
