"""Write the page and its data.

A page opened from disk may not fetch, but it may load scripts, so the data comes as scripts:
titles in large pieces that load at once, and transcripts in small ones that load when needed.
"""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from speech2title.inputs.folders import STATE_FOLDER
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.page.links import Links
from speech2title.page.subjects import subjects_script
from speech2title.page.variants import one_spelling_each, variants_script
from speech2title.records import ACCEPTED, NAME_FIELDS, Result, Segment, Sentence, Story
from speech2title.storage import write_atomically

PAGE_VERSION = 2
DATA_FOLDER = "index_files"
DOUBTFUL_BELOW = 0.4
ASSETS = files(__package__) / "assets"

_TITLES_A_PIECE = 10_000
_CHARACTERS_A_PIECE = 400_000
_ROWS_A_PART = 200
_RECORD_FIELDS = ("summary", *NAME_FIELDS, "metadata")
_PIECE_NAME = re.compile(r"(titles|text)-[0-9a-f]{16}\.js")


class PageWriter:
    def __init__(self, catalogue: Path) -> None:
        self._links = Links(catalogue)
        self._folder = catalogue / DATA_FOLDER
        self._pieces: dict[str, list[str]] = {"titles": [], "text": []}
        self._waiting: dict[str, list[Any]] = {"titles": [], "text": []}
        self._waiting_titles = self._waiting_characters = self._stories = 0
        self._topics = Counter[str]()
        self._subjects: dict[str, int] = {}
        self._folders: set[str] = set()

    @staticmethod
    def fixed_files(catalogue: Path) -> list[Path]:
        return [catalogue / "index.html", catalogue / DATA_FOLDER / "index.js"]

    def add(
        self, result: Result, path: Path, digest: str | None = None, offline: bool = False
    ) -> None:
        """Add a file's stories. The page plays it from `path`, and ties edits to `digest`."""
        urls = self._links.to(path) if kind_of(path) is Kind.RECORDING else []
        file = [result.source, digest, urls, offline, result.duration]
        self._folders.update(parent.as_posix() for parent in Path(result.source).parents[:-1])
        segments, first_row = result.segments, 0
        if result.duration is not None:
            self._add_part(segments, result.warnings, file, first_row)
            return
        for first in range(0, len(segments), _ROWS_A_PART):  # a table has no timeline
            part = segments[first : first + _ROWS_A_PART]
            self._add_part(part, result.warnings, file, first_row)
            first_row += sum(segment.story is not None for segment in part)

    def finish(self) -> None:
        """The index is written after its pieces, so the page is whole at every moment."""
        self._write_piece("text")
        self._write_piece("titles")
        self._write_assets()
        index = {
            "version": PAGE_VERSION,
            "stories": self._stories,
            "topics": one_spelling_each(self._topics),
            "subjects": [*self._subjects],
            "folders": sorted(self._folders),
            "doubtfulBelow": DOUBTFUL_BELOW,
            **self._pieces,
        }
        page, index_script = self.fixed_files(self._folder.parent)
        write_atomically(index_script, f"const INDEX = {_compact_json(index)};\n")
        write_atomically(page, (ASSETS / "index.html").read_text("utf-8"))
        current = {*self._pieces["titles"], *self._pieces["text"]}
        for file in self._folder.iterdir():
            if _PIECE_NAME.fullmatch(file.name) and file.name not in current:
                file.unlink()

    def _write_assets(self) -> None:
        for asset in (*ASSETS.iterdir(), *(ASSETS / "common").iterdir()):
            if asset.name.endswith((".js", ".css")):
                _write_if_changed(self._folder / asset.name, asset.read_text("utf-8"))
        _write_if_changed(self._folder / "variants.js", variants_script())
        _write_if_changed(self._folder / "subjects.js", subjects_script())
        # It names the user's own folders, so it stays out of the files that get shared.
        location = f"receive({json.dumps(json.dumps(self._links.real_folder()))});\n"
        _write_if_changed(self._folder.parent / STATE_FOLDER / "location.js", location)

    def _add_part(
        self, segments: Sequence[Segment], warnings: Sequence[str], file: list[Any], first_row: int
    ) -> None:
        stories = [segment.story for segment in segments if segment.story]
        place = [len(self._pieces["text"]), len(self._waiting["text"]), first_row]
        rows = [[*_title_row(story), self._subject_numbers(story)] for story in stories]
        self._waiting["titles"].append([*file, *place, rows])
        self._waiting["text"].append(_transcript(segments) | {"warnings": warnings})
        self._stories += len(rows)
        self._topics.update(story.topic for story in stories if story.topic)
        self._waiting_titles += len(rows)
        self._waiting_characters += sum(len(story.text) for story in stories)
        if self._waiting_characters >= _CHARACTERS_A_PIECE:
            self._write_piece("text")
            self._waiting_characters = 0
        if self._waiting_titles >= _TITLES_A_PIECE:
            self._write_piece("titles")
            self._waiting_titles = 0

    def _subject_numbers(self, story: Story) -> list[int]:
        """Their places in the index's list, which are shorter to load than their codes."""
        return [self._subjects.setdefault(s["code"], len(self._subjects)) for s in story.subjects]

    def _write_piece(self, kind: str) -> None:
        """Named by content: an unchanged piece isn't written again, or read stale from a cache."""
        if not self._waiting[kind]:
            return
        data = _compact_json(self._waiting[kind])
        name = f"{kind}-{hashlib.sha256(data.encode(errors='replace')).hexdigest()[:16]}.js"
        if not (self._folder / name).exists():
            # Browsers parse JSON in a string faster than the same data as code.
            quoted = data.replace("\\", "\\\\").replace("'", "\\'")
            write_atomically(self._folder / name, f"receive('{quoted}');\n")
        self._pieces[kind].append(name)
        self._waiting[kind] = []


def _write_if_changed(file: Path, text: str) -> None:
    if not file.exists() or file.read_bytes() != text.encode():
        write_atomically(file, text)


def _title_row(story: Story) -> list[Any]:
    return [
        *(story.title, story.topic, story.date, story.start, story.end, story.confidence),
        len(story.warnings),
        ",".join(story.corrected or ()),
        int(story.status == ACCEPTED),
    ]


def _transcript(segments: Sequence[Segment]) -> dict[str, Any]:
    """Other speech has its kind, and the number of stories before it."""
    stories: list[dict[str, Any]] = []
    other = []
    for segment in segments:
        if segment.story:
            stories.append(_detail(segment.story))
        else:
            other.append([segment.kind, len(stories), _timed(segment.sentences)])
    return {"stories": stories, "other": other}


def _detail(story: Story) -> dict[str, Any]:
    return {
        "id": story.id,
        "alternatives": story.alternatives,
        "warnings": story.warnings,
        "sentences": _timed(story.sentences),
        "record": {name: value for name in _RECORD_FIELDS if (value := getattr(story, name))},
    }


def _timed(sentences: Sequence[Sentence]) -> list[Any]:
    return [[*sentence.to_dict().values()] for sentence in sentences]


def _compact_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
