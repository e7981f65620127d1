"""The machine's fields for stories that people have reshaped, made once and then stored."""

import json
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.catalogue.names import read_names
from speech2title.catalogue.view import Retitle
from speech2title.errors import Speech2TitleError, public_errors
from speech2title.finding_bert import NO_BERT
from speech2title.inputs.folders import STATE_FOLDER
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.records import Result, Story
from speech2title.storage import short_hash, write_atomically
from speech2title.story_builder import StoryBuilder
from titling import DEFAULT_METHOD, LLM_METHOD

RETITLED_VERSION = 1
_PATH_OPTIONS = ("model", "glossary", "bert", "transcripts")
_NOT_FOR_TITLES = (
    "whisper",
    "engine",
    "device",
    "language",
    "track",
    "channel",
    "jobs",
    "columns",
    "stories",
    "transcripts",
)


def with_absolute_paths(options: Options) -> Options:
    """For use from another working folder."""
    named = {name: getattr(options, name) for name in _PATH_OPTIONS}
    if options.bert == NO_BERT:
        del named["bert"]
    paths: dict[str, Any] = {name: Path(path).absolute() for name, path in named.items() if path}
    return replace(options, **paths)


def title_options(options: Options) -> dict[str, Any]:
    """What the ledger keeps of a run's options, so that later titles are made alike.

    It keeps no server, since only a command that names one may send a story to it.
    """
    kept = {
        name: value
        for name, value in vars(with_absolute_paths(options)).items()
        if name not in _NOT_FOR_TITLES and not name.startswith("llm_")
    }
    kept["method"] = options.method.replace(LLM_METHOD, DEFAULT_METHOD)
    return dict(json.loads(json.dumps(kept, default=str)))


class Retitler:
    def __init__(self, catalogue: Path, ledger: Ledger, observer: Observer) -> None:
        self._catalogue = catalogue
        self._ledger = ledger
        self._observer = observer
        self._builder: tuple[str, StoryBuilder] | None = None

    def share(self, options: Options, builder: StoryBuilder) -> None:
        """Use a run's own builder, in place of loading its model again."""
        self._builder = short_hash(title_options(options), read_names(self._catalogue)), builder

    def of(self, entry: Entry, machine: Result) -> Retitle:
        stored: dict[str, Any] = {}

        def retitle(text: str) -> Story:
            stored.update({} if stored else self._load(entry))
            if (key := short_hash(text)) not in stored:
                story = self._title(text, entry, machine)
                stored[key] = replace(story, text="", sentences=()).to_dict()
                record = {"version": RETITLED_VERSION, "for": entry.signature, "stories": stored}
                with suppress(OSError):  # it can be made again
                    write_atomically(self._file(entry), json.dumps(record), locked=False)
            return Story.from_dict(stored[key])

        return retitle

    def _load(self, entry: Entry) -> dict[str, Any]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads(self._file(entry).read_bytes())
            if (record["version"], record["for"]) == (RETITLED_VERSION, entry.signature):
                return dict(record["stories"])
        return {}

    def _file(self, entry: Entry) -> Path:
        name = short_hash(entry.source)
        return self._catalogue / STATE_FOLDER / "retitled" / name[:2] / f"{name}.json"

    def _title(self, text: str, entry: Entry, machine: Result) -> Story:
        # Release 1.0.0 kept no options, but its stories name their method.
        first = {"method": machine.stories[0].method} if machine.stories else {}
        chosen = self._ledger.options.get(entry.options) or first
        names = read_names(self._catalogue)
        key = short_hash(chosen, names)
        with public_errors():
            if not self._builder or self._builder[0] != key:
                self._builder = key, self._new_builder(chosen, names)
            return self._builder[1].title(text, entry.source, "")

    def _new_builder(self, chosen: dict[str, Any], names: tuple[str, ...]) -> StoryBuilder:
        known = {
            field.name: chosen[field.name] for field in fields(Options) if field.name in chosen
        }
        try:
            with public_errors():
                return StoryBuilder(Options(**known), names, self._observer)
        except Speech2TitleError as error:
            self._observer.warn(f"{error}; new titles come from the default model meanwhile")
            plain = {name: known[name] for name in ("script", "max_length") if name in known}
            return StoryBuilder(Options(**plain), names, self._observer)
