"""People's titles and topics, kept in their own file and laid over the program's."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path

from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.errors import InputError
from speech2title.exports import json_line
from speech2title.readers import limits
from speech2title.readers.files import read_text
from speech2title.readers.folders import CORRECTIONS_FILE
from speech2title.readers.inputs import Kind, kind_of
from speech2title.records import Result, Story, clock
from speech2title.storage import short_hash, write_atomically
from textproc.script import to_simplified

CORRECTIONS_VERSION = 1
FIELDS = ("title", "topic")
BY_A_PERSON = "corrected"
_SAME_STORY_SHARE = 0.5


@dataclass(frozen=True, kw_only=True)
class Correction:
    """Holds the story's text too, which makes the file a corpus for `train`."""

    version: int = CORRECTIONS_VERSION
    source: str
    digest: str
    id: str
    start: float | None
    end: float | None
    title: str | None = None
    topic: str | None = None
    date: str | None = None
    text: str
    edits: Sequence[str] = ()
    """Marks of the edits taken in, so that an old file taken in again undoes no newer one."""


def read_corrections(catalogue: Path) -> list[Correction]:
    file = catalogue / CORRECTIONS_FILE
    if not file.exists():
        return []
    lines = enumerate(read_text(file, limits.TABLE_BYTES).split("\n"), 1)
    return [_parse(line, f"{file}: line {number}") for number, line in lines if line.strip()]


def _parse(line: str, place: str) -> Correction:
    try:
        fields = json.loads(line)
        if fields["version"] != CORRECTIONS_VERSION:
            raise InputError(f"{place} is from a newer release; upgrade speech2title")
        return Correction(**fields)
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{place} is damaged; repair or delete that line") from error


def write_corrections(catalogue: Path, corrections: Iterable[Correction]) -> None:
    lines = (json_line(asdict(correction)) for correction in corrections)
    write_atomically(catalogue / CORRECTIONS_FILE, "".join(lines))


class Corrections:
    """Finds a recording's corrections by its name or, once it is renamed, by its content."""

    def __init__(self, corrections: Sequence[Correction], ledger: Ledger) -> None:
        self._all = corrections
        self._ledger = ledger
        self._by_source: dict[str, list[int]] = {}
        self._by_digest: dict[str, list[int]] = {}
        for index, correction in enumerate(corrections):
            self._by_source.setdefault(correction.source, []).append(index)
            self._by_digest.setdefault(correction.digest, []).append(index)

    def of(self, entry: Entry) -> list[Correction]:
        """Oldest first."""
        same_content = self._by_digest.get(entry.fingerprint.digest, ())
        renamed = [index for index in same_content if not self._is_at_home(self._all[index])]
        return [self._all[i] for i in sorted({*self._by_source.get(entry.source, ()), *renamed})]

    def mark(self, entry: Entry) -> str:
        """Changes whenever the entry's corrections do."""
        own = self.of(entry)
        return short_hash([asdict(correction) for correction in own]) if own else ""

    def apply(self, result: Result, entry: Entry) -> Result:
        placed: dict[int, list[Correction]] = {}
        warnings = list(result.warnings)
        for correction in self.of(entry):
            index = _story_index(result, correction, entry)
            if index is None:
                warnings.append(f"no story now fits the correction {_describe(correction)}")
            else:
                placed.setdefault(index, []).append(correction)
        stories = tuple(
            _corrected(story, placed[index]) if index in placed else story
            for index, story in enumerate(result.stories)
        )
        return replace(result, stories=stories, warnings=tuple(warnings))

    def _is_at_home(self, correction: Correction) -> bool:
        entry = self._ledger.entries.get(correction.source)
        return entry is not None and entry.fingerprint.digest == correction.digest


def is_timed(source: str) -> bool:
    """Whether a file's stories are told apart by time. A table's are told apart by id."""
    return kind_of(Path(source)) in (Kind.RECORDING, Kind.SUBTITLES)


def _story_index(result: Result, correction: Correction, entry: Entry) -> int | None:
    if is_timed(result.source):
        fits = [_shared_seconds(story, correction) for story in result.stories]
    else:
        row = correction.id.removeprefix(correction.source)
        fits = [float(story.id.removeprefix(result.source) == row) for story in result.stories]
    if max(fits, default=0) <= 0:
        return None
    index = fits.index(max(fits))
    # A file that was retagged or converted keeps its corrections; another broadcast doesn't.
    same_file = correction.digest == entry.fingerprint.digest
    return index if same_file or _tells_same_story(result.stories[index], correction) else None


def _shared_seconds(story: Story, correction: Correction) -> float:
    return min(story.end or 0, correction.end or 0) - max(story.start or 0, correction.start or 0)


def _tells_same_story(story: Story, correction: Correction) -> bool:
    now, then = (set(pairwise(to_simplified(text))) for text in (story.text, correction.text))
    return len(now & then) >= _SAME_STORY_SHARE * min(len(now), len(then))


def _corrected(story: Story, corrections: list[Correction]) -> Story:
    """When stories merge, the correction that fits best wins and the others stay in view."""
    ranked = sorted(corrections, key=lambda other: _closeness(story, other))[::-1]
    title = next((other.title for other in ranked if other.title), None)
    topic = next((other.topic for other in ranked if other.topic), None)
    covered = [other for other in ranked if other.title not in (None, title)]
    if title:
        story = replace(story, title=title, method=BY_A_PERSON, confidence=None)
    return replace(
        story,
        topic=topic or story.topic,
        corrected=tuple(name for name, value in zip(FIELDS, (title, topic), strict=True) if value),
        warnings=(
            *story.warnings,
            *(f"also covers the corrected story {_describe(c)}" for c in covered),
        ),
    )


def _closeness(story: Story, correction: Correction) -> float:
    shared = _shared_seconds(story, correction)
    lengths = sum((part.end or 0) - (part.start or 0) for part in (story, correction))
    return shared / max(lengths - shared, 1e-9)


def _describe(correction: Correction) -> str:
    place = correction.id if correction.start is None else clock(correction.start)
    return f"at {place}: {correction.title or correction.topic}"
