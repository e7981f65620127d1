"""Title an archive's files, here or on a worker."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from speech2title.cache import Fingerprint
from speech2title.catalogue.sources import Item
from speech2title.errors import InputError
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.pipeline import Pipeline, Titled
from speech2title.records import Result, Story, joined


@dataclass(frozen=True)
class Task:
    item: Item
    known: Fingerprint | None
    """From an earlier run; saves reading the file again if it hasn't changed."""
    transcript: Path | None = None


@dataclass(frozen=True)
class Done:
    item: Item
    fingerprint: Fingerprint | None = None
    result: Result | None = None
    errors: tuple[str, ...] = ()


def work(pipeline: Pipeline, tasks: Sequence[Task]) -> Iterator[Done]:
    """Each file as soon as it ends."""
    items = {task.item.path: task.item for task in tasks}
    fingerprints: dict[Path, Fingerprint] = {}

    def paths(chosen: list[Task]) -> Iterator[Path]:
        for task in chosen:
            path = task.item.path
            with suppress(InputError):  # the pipeline meets the same error, and reports it
                fingerprints[path] = pipeline.transcriber.fingerprint(path, task.known)
            yield path

    def titled(chosen: list[Task]) -> Iterator[tuple[Path, Titled]]:
        paired = {task.item.path: task.transcript for task in chosen}
        return pipeline.title_files(paths(chosen), lambda path: items[path].date, paired.get)

    for path, outcome in titled([t for t in tasks if kind_of(t.item.path) is not Kind.TABLE]):
        yield _done(items[path], fingerprints.get(path), [outcome])
    for task in (t for t in tasks if kind_of(t.item.path) is Kind.TABLE):
        rows = [outcome for _, outcome in titled([task])]
        yield _done(task.item, fingerprints.get(task.item.path), rows)


def _done(item: Item, fingerprint: Fingerprint | None, outcomes: list[Titled]) -> Done:
    errors = tuple(str(outcome) for outcome in outcomes if isinstance(outcome, InputError))
    parts = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    if not parts:
        return Done(item, fingerprint, errors=errors)
    result = joined(parts)
    stories = tuple(_renamed(story, item.source) for story in result.stories)
    result = replace(result, source=item.source, stories=stories)
    return Done(item, fingerprint, result, errors)


def _renamed(story: Story, source: str) -> Story:
    numbered = story.id.startswith(f"{story.source}#")
    return replace(
        story,
        source=source,
        id=source + story.id.removeprefix(story.source) if numbered else story.id,
        folder="/".join(PurePosixPath(source).parent.parts),
    )
