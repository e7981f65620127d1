"""The report: a page with the chart, the scores and every story's titles, and the same as data."""

import os
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from speech2title.errors import OutputError, public_errors
from speech2title.evaluation.chart import FONTS, draw_chart
from speech2title.evaluation.layout import MEASURE_NAMES, summarise
from speech2title.evaluation.scores import Evaluation, Measure, ScoredStory
from speech2title.exports import BYTE_ORDER_MARK, csv_line, json_line
from speech2title.storage import write_atomically

_PAGE_SUFFIXES = (".html", ".htm")


def check_report_place(out: Path) -> None:
    """Fail now, rather than after an hour of recognition."""
    folder = next(path for path in _page_path(out).absolute().parents if path.exists())
    if not folder.is_dir():
        raise OutputError(f"{folder}: is a file; give --out a folder for the report")
    if not os.access(folder, os.W_OK):
        raise OutputError(f"{folder}: can't be written; give --out another folder")


def write_report(evaluation: Evaluation, out: Path) -> Path:
    """Write the page, and in a folder also chart.svg, scores.jsonl and titles.csv."""
    measure = evaluation.scores[0].measure
    stories = _worst_first(evaluation.stories, measure)
    chart = draw_chart(evaluation.scores)
    page = _page_path(out)
    with public_errors():
        write_atomically(page, _page(evaluation, stories, chart, measure))
        if page != out:
            lines = (json_line(score.to_dict()) for score in evaluation.scores)
            write_atomically(out / "scores.jsonl", "".join(lines))
            write_atomically(out / "titles.csv", "".join(_spreadsheet(stories, measure)))
            if chart:
                write_atomically(out / "chart.svg", chart)
            else:
                (out / "chart.svg").unlink(missing_ok=True)  # an earlier run's would mislead
    return page


def _worst_first(stories: Sequence[ScoredStory], measure: Measure) -> list[ScoredStory]:
    """By the first method's score, and then by the mean of all."""

    def rank(story: ScoredStory) -> tuple[float, float]:
        scores = [getattr(title, measure) for title in story.titles.values()]
        return scores[0], fmean(scores)

    return sorted(stories, key=rank)


def _page_path(out: Path) -> Path:
    """`out` is a folder, unless it is named as a page."""
    return out if out.suffix.lower() in _PAGE_SUFFIXES else out / "report.html"


def _columns(stories: Sequence[ScoredStory]) -> list[tuple[str, str, str]]:
    """Each column's heading, the story's field that it shows, and the method."""
    written = dict.fromkeys(method for story in stories for method in story.written)
    spoken = dict.fromkeys(method for story in stories for method in story.spoken)
    return [
        (method if side == "written" else f"{method} from speech", side, method)
        for method in spoken | written
        for side, methods in (("written", written), ("spoken", spoken))
        if method in methods
    ]


def _spreadsheet(stories: Sequence[ScoredStory], measure: Measure) -> Iterator[str]:
    columns = _columns(stories)
    headings = [f"{name}{part}" for name, _, _ in columns for part in ("", f" {measure}")]
    yield BYTE_ORDER_MARK + csv_line(["corpus", "id", "reference", *headings])
    for story in stories:
        cells: list[object] = [story.corpus, story.id, story.reference]
        for _, side, method in columns:
            title = getattr(story, side).get(method)
            cells += [title.text, round(getattr(title, measure), 4)] if title else [None, None]
        yield csv_line(cells)


def _page(
    evaluation: Evaluation, stories: Sequence[ScoredStory], chart: str | None, measure: Measure
) -> str:
    from jinja2 import Environment, StrictUndefined

    sections = []
    for summary in summarise(evaluation.scores):
        own = [story for story in stories if story.corpus == summary.corpus]
        sections.append((summary, _columns(own), own))
    template = files("speech2title.evaluation").joinpath("report.html.jinja").read_text("utf-8")
    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return jinja.from_string(template).render(
        notices=[*evaluation.failures, *evaluation.warnings],
        chart=chart,
        sections=sections,
        measure=measure,
        measure_name=MEASURE_NAMES[measure],
        fonts=FONTS,
    )
