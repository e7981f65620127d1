"""The `search` command."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from speech2title.catalogue.results import heard_sound
from speech2title.cli.console import Reporter, count, say
from speech2title.cli.options import Format
from speech2title.cli.output import with_output
from speech2title.errors import InputError, UsageError, public_errors
from speech2title.exports import json_line, one_line
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.inputs.tidy import display_width
from speech2title.media.locating import Locator
from speech2title.records import Story, clock
from speech2title.search.conditions import Search
from speech2title.search.counting import Count, CountBy, count_by
from speech2title.search.finding import BY_DATE, count_stories, find_all, find_recording
from speech2title.search.opening import current_index, typed_search
from speech2title.search.other_speech import find_other_speech
from speech2title.search.snippets import snippet
from speech2title.search.table import ResultTable, story_table

Folder = Annotated[Path, typer.Argument(help="The folder that was given to --out.")]
Query = Annotated[
    str,
    typer.Argument(
        help='Words, "phrases", OR, -word, and fields such as person:NAME. With none, every story.'
    ),
]
Since = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first date.")]
Until = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last date.")]
Topic = Annotated[str | None, typer.Option("--topic", metavar="TOPIC", help="Only this topic.")]
By = Annotated[
    CountBy | None, typer.Option("--count-by", help="Count stories and seconds, and list none.")
]
Clips = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Cut each story's sound into a file here.")
]
AllSegments = Annotated[
    bool, typer.Option("--all-segments", help="Also search what is not a story, such as adverts.")
]
AliasFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Names of one thing a line.  [default: aliases.txt]"),
]


@with_output
def search_command(
    catalogue: Folder,
    query: Query = "",
    since: Since = None,
    until: Until = None,
    topic: Topic = None,
    form: Format = "text",
    by: By = None,
    clips: Clips = None,
    aliases: AliasFile = None,
    all_segments: AllSegments = False,
) -> None:
    """Find a catalogue's stories in either script, count them, or cut out their sound."""
    if all_segments and (by or clips or form == "csv"):
        raise UsageError("--all-segments only lists, as text or jsonl; drop the other options")
    search = typed_search(catalogue, query, since, until, topic, aliases)
    with Reporter() as reporter, current_index(catalogue, reporter) as database:
        # First, since a reader such as `head` may end the command once it has its lines.
        if clips:
            _cut_clips(database, search, catalogue, clips, reporter)
        if by:
            lines = _count_lines(count_by(database, search, by), by, form)
        else:
            lines = _story_lines(database, search, form)
        for line in chain(lines, _other_lines(database, search, form) if all_segments else ()):
            reporter.write(line)
    raise typer.Exit(reporter.status)


def _story_lines(database: sqlite3.Connection, search: Search, form: str) -> Iterable[str]:
    found = find_all(database, search, BY_DATE)
    if form == "csv":
        return story_table(database, found).csv_lines()
    if form == "jsonl":
        return (json_line(story.to_dict()) for story, _ in found)
    words = search.words()
    return (f"{one_line(line)}\n" for story, _ in found for line in _described(story, words))


def _other_lines(database: sqlite3.Connection, search: Search, form: str) -> Iterator[str]:
    for found in find_other_speech(database, search):
        time = "" if found["start"] is None else f" {clock(found['start'])}"
        line = f"{found['source']}{time}  [{found['kind']}]  {found['text']}"
        yield json_line(found) if form == "jsonl" else f"{one_line(line)}\n"


def _described(story: Story, words: Sequence[str]) -> Iterator[str]:
    place = story.id if story.start is None else f"{story.source} {clock(story.start)}"
    yield "  ".join(filter(None, [story.date, place, story.topic, story.title]))
    if around := snippet(story, words):
        yield f"    {around.text}"


def _count_lines(counts: Sequence[Count], by: CountBy, form: str) -> Iterable[str]:
    if form == "csv":
        return ResultTable((by, "stories", "seconds"), counts).csv_lines()
    if form == "jsonl":
        return (json_line(own.record(by)) for own in counts)
    names = [one_line(own.value or f"(no {by})") for own in counts]
    width = max(map(display_width, names), default=0)
    return (
        f"{name}{' ' * (width - display_width(name))}  {own.stories:7,}  {clock(own.seconds):>10}\n"
        for name, own in zip(names, counts, strict=True)
    )


def _cut_clips(
    database: sqlite3.Connection, search: Search, catalogue: Path, folder: Path, reporter: Reporter
) -> None:
    from speech2title.media.clips import cut_clip

    locator = Locator(catalogue)
    total, cut, soundless = count_stories(database, search), set(), 0
    for number, (story, _) in enumerate(find_all(database, search, BY_DATE)):
        reporter.stage("Cutting clips", number / total)
        if kind_of(Path(story.source)) is not Kind.RECORDING:
            soundless += 1
            continue
        path, digest, duration = find_recording(database, story.source)
        try:
            with public_errors():
                heard = heard_sound(catalogue, story.source)
                cut.add(cut_clip(story, locator.locate(path, digest), duration, folder, heard))
        except InputError as error:
            reporter.fail(f"{story.id}: has no clip; {error}")
    if soundless:
        reporter.warn(
            f"{count(soundless, 'story', 'stories')} came from text, with no sound to cut"
        )
    reporter.clear()
    say(f"{folder} has {count(len(cut), 'clip')} from this search.")
