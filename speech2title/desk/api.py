"""The desk's JSON routes."""

import sqlite3
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Mend
from speech2title.catalogue.view import View
from speech2title.desk import lists, misheard, parameters
from speech2title.desk.downloads import Downloads
from speech2title.desk.playback import Playback
from speech2title.desk.programme import programme
from speech2title.desk.publisher import Publisher
from speech2title.desk.responses import Json
from speech2title.desk.watcher import Watcher
from speech2title.page.writer import DOUBTFUL_BELOW
from speech2title.search.aliases import Aliases
from speech2title.search.conditions import Search
from speech2title.search.counting import count_by
from speech2title.search.finding import find_sources
from speech2title.search.indexer import Indexer
from speech2title.search.query import Term
from speech2title.search.related import related_stories
from speech2title.storage import short_hash

_COUNTS_SHOWN = 20


class Api:
    def __init__(
        self,
        folder: Path,
        operations: Operations,
        indexer: Indexer,
        watcher: Watcher,
        publisher: Publisher,
    ) -> None:
        self._folder = folder
        self._operations = operations
        self._indexer = indexer
        self._index = indexer.index
        self._watcher = watcher
        self._publisher = publisher
        self._key = short_hash(folder.resolve())
        self._playback = Playback(folder, operations, indexer.index)
        # Every tab asks for these again and again, and they change only with their last argument.
        self._summary = lru_cache(1)(self._summarise)
        self._cached_view = lru_cache(2)(lambda source, _revision: operations.view(source))

    def routes(self) -> list[Route]:
        return [
            Route("/api/catalogue", self.catalogue),
            Route("/api/stories", self.stories),
            Route("/api/other-speech", self.other_speech),
            Route("/api/counts", self.counts),
            Route("/api/related", self.related),
            Route("/api/recordings", self.recordings),
            Route("/api/programme", self.programme),
            Route("/api/occurrences", self.occurrences),
            Route("/api/changes", self.changes, methods=["POST"]),
            Route("/download/{view}", Downloads(self._folder, self._index).respond),
            Route("/media/{form}", self._playback.respond),
        ]

    def catalogue(self, _: Request) -> Response:
        indexed, generation = self._watcher.share, self._index.generation()
        state = {
            "name": self._folder.resolve().name,
            "key": self._key,
            "doubtful_below": DOUBTFUL_BELOW,
            "indexed": indexed,
            "generation": generation,
            "tables_are_current": self._publisher.is_current,
            "problem": self._watcher.problem or self._publisher.problem,
        }
        return Json(state | self._summary(generation))

    def stories(self, request: Request) -> Response:
        query = parameters.StoriesQuery.model_validate(dict(request.query_params))
        search = query.search(Aliases.read(self._folder))
        with self._index.reading() as database:
            return Json(lists.stories(database, search, query.ordering(), query.page, query.rows))

    def other_speech(self, request: Request) -> Response:
        query = parameters.StoriesQuery.model_validate(dict(request.query_params))
        search = query.search(Aliases.read(self._folder))
        with self._index.reading() as database:
            return Json(lists.other_speech(database, search))

    def counts(self, request: Request) -> Response:
        query = parameters.StoriesQuery.model_validate(dict(request.query_params))
        with self._index.reading() as database:
            counts = count_by(database, query.search(Aliases.read(self._folder)), query.by)
        shown = counts if query.by == "month" else counts[:_COUNTS_SHOWN]
        return Json([count._asdict() for count in shown])

    def related(self, request: Request) -> Response:
        query = parameters.RecordingQuery.model_validate(dict(request.query_params))
        view, aliases = self._view(query.source), Aliases.read(self._folder)
        story = next((s for s in view.result.stories if s.id == query.id), None) if view else None
        with self._index.reading() as database:
            found = related_stories(database, story, aliases) if story else []
        return Json([lists.story_row(placed) | {"shared": shared} for placed, shared in found])

    def recordings(self, request: Request) -> Response:
        query = parameters.RecordingsQuery.model_validate(dict(request.query_params))
        with self._index.reading() as database:
            return Json(lists.recordings(database, query.state, query.page))

    def programme(self, request: Request) -> Response:
        query = parameters.RecordingQuery.model_validate(dict(request.query_params))
        view = self._view(query.source)
        if view is None:
            raise HTTPException(404, f"{query.source}: has no stories in this catalogue")
        shown = programme(view, self._operations.history(query.source), query.id)
        return Json(shown | {"playback": self._playback.sources(view.recording)})

    def occurrences(self, request: Request) -> Response:
        """The recording that is open comes first, and is also searched by sound."""
        query = parameters.NameQuery.model_validate(dict(request.query_params))
        with self._index.reading() as database:
            others = find_sources(database, Search(Term(query.heard)))
        every = chain.from_iterable(
            misheard.occurrences(view, query.heard, query.name, source == query.source)
            for source in dict.fromkeys([query.source, *others])
            if (view := self._view(source))
        )
        found = list(islice(every, parameters.REQUESTS_A_CHANGE))
        return Json({"requests": found, "has_more": next(every, None) is not None})

    async def changes(self, request: Request) -> Response:
        # A form on another site can't send this type.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise HTTPException(415, "send application/json")
        change = parameters.Change.model_validate_json(await request.body())
        if change.catalogue != self._key:
            raise HTTPException(503, "another catalogue is now served at this address")
        return Json(await run_in_threadpool(self._make, change))

    def _make(self, change: parameters.Change) -> dict[str, Any]:
        sources = {(r.source, r.digest) for r in change.requests}
        names = {source: self._index.source_now(source, digest) for source, digest in sources}
        requests = [sent.to_request(names[sent.source]) for sent in change.requests]
        if change.glossary:
            self._operations.add_name(change.glossary)
        if change.undo is None:
            outcome = self._operations.apply(requests, change.change)
        else:
            outcome = self._operations.undo(change.undo, change.change)
        self._publisher.note_change()
        # The change is saved whatever becomes of the index, which catches up by itself.
        with suppress(sqlite3.Error, OSError):
            self._indexer.update(outcome.sources)
        match requests:
            case [Mend(was=was, text=text)] if outcome.applied:
                return asdict(outcome) | {"mended_name": misheard.mended_name(was, text)}
        return asdict(outcome)

    def _view(self, source: str) -> View | None:
        recording = self._operations.recording(source)
        if recording is None or recording.state == "failed":
            return None
        return self._cached_view(source, recording.revision)

    def _summarise(self, _generation: str) -> dict[str, Any]:
        with self._index.reading() as database:
            return lists.summary(database)
