"""Finds the transcript or subtitles that belong to a recording."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from speech2title.errors import InputError, UsageError
from speech2title.inputs.captions import Captions
from speech2title.inputs.folders import readable_name
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.inputs.recognisers import read_transcript
from speech2title.inputs.subtitles import read_subtitles
from speech2title.records import clock

# Subtitles come first, since they are the copy that people correct.
PAIRED_SUFFIXES = (".srt", ".vtt", ".ass", ".ssa", ".json", ".jsonl", ".tsv")
UNPAIRED = "--transcripts holds none for this recording, so it was recognised"

_SLACK_SECONDS, _QUIET_END_SECONDS = 5, 60
_NAME = re.compile(
    r"(.+?)(\.(?:zh(?:[-_]\w+)*|ch[ist]))?"
    rf"({'|'.join(map(re.escape, PAIRED_SUFFIXES))})(?:\.gz|\.xz)?"
)


class Pairing:
    """`folder` mirrors the archive, or is the archive. With None, nothing is paired."""

    def __init__(self, folder: str | Path | None) -> None:
        self._folder = None if folder is None else _absolute(Path(folder).expanduser())
        if self._folder and not self._folder.is_dir():
            raise UsageError(f"{folder}: no such folder; check the path after --transcripts")
        self._listing = lru_cache(maxsize=64)(_listing)

    def transcripts(self, files: Iterable[Path], inputs: Sequence[Path]) -> dict[Path, Path]:
        """The transcript of each file that has one. `inputs` are the paths that stood for them."""
        if self._folder is None or not inputs:
            return {}
        top = _common_top(inputs)
        return {file: found for file in files if (found := self.transcript(file, top))}

    def transcript(self, recording: Path, top: Path) -> Path | None:
        """The folders from `top` down must be mirrored, or two days' news.wav would share one."""
        if self._folder is None or kind_of(recording) is not Kind.RECORDING:
            return None
        recording, top = _absolute(recording), _absolute(top)
        tops = [parent for parent in reversed(recording.parents) if top.is_relative_to(parent)]
        folders = [self._folder / recording.parent.relative_to(parent) for parent in tops]
        for folder in [recording.parent] if recording.is_relative_to(self._folder) else folders:
            for name in (recording.name, recording.stem):
                for path in self._listing(folder).get(name.casefold(), ()):
                    if _is_transcript(path):
                        return path
        return None


def read_paired(
    transcript: Path, duration: float | None, language: str, encoding: str | None = None
) -> Captions:
    """A recording's transcript, with a warning if its length suggests another recording."""
    captions = read_transcript(transcript, encoding) or read_subtitles(
        transcript, language, encoding
    )
    warnings, end = list(captions.warnings), captions.lines[-1].end if captions.lines else None
    if duration and end and not _could_end(duration, end):
        warnings.append(
            f"it ends at {clock(end)} and the recording at {clock(duration)}; "
            "check that they belong together"
        )
    name = readable_name(transcript.name)
    return Captions(captions.lines, tuple(f"{name}: {warning}" for warning in warnings))


def _could_end(duration: float, end: float) -> bool:
    return min(duration / 2, duration - _QUIET_END_SECONDS) <= end <= duration + _SLACK_SECONDS


def _common_top(inputs: Sequence[Path]) -> Path:
    """The folder that holds all the inputs."""
    folders = [_absolute(path if path.is_dir() else path.parent) for path in inputs]
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:  # on different drives
        return folders[0]


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  (links stay)


def _listing(folder: Path) -> dict[str, list[Path]]:
    """The folder's transcripts, best first, under the names of their recordings."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name.casefold()):
                found.append((PAIRED_SUFFIXES.index(name[3]), bool(name[2]), path, name[1]))
    listing: dict[str, list[Path]] = {}
    for *_, path, recording in sorted(found):
        listing.setdefault(recording, []).append(path)
    return listing


def _is_transcript(path: Path) -> bool:
    """A JSON file beside a recording may only describe it."""
    try:
        return kind_of(path) is Kind.SUBTITLES or read_transcript(path) is not None
    except InputError:
        return True  # it is reported when the recording's turn comes
