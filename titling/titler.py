"""Gives a text its titles, topic and keywords."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING

from textproc.language import LANGUAGE_NAMES
from textproc.words import Segmenter, is_word
from titling.title import (
    BERT_METHODS,
    GIVES_WAY,
    LLM_METHOD,
    METHODS,
    ModelError,
    Title,
    Titled,
    TitleSettings,
)
from titling.tokens import tokenise

if TYPE_CHECKING:
    from pathlib import Path

    from lm.bert import Bert
    from titling.llm.client import Client
    from titling.model.loaded import Model
    from titling.story import AnalysedStory

KEYWORDS = 5
_MODULES = {
    "headline": "titling.headline.method",
    "trim": "titling.trim.method",
    "lead": "titling.lead",
}
# With fewer texts than this, loading the model again costs more than it saves.
_FEWEST_FOR_WORKERS, _FEWEST_WITH_BERT = 400, 80
_BATCHES_OF_FEWEST = 8
_MOST_THREADS = 4


class Titler:
    def __init__(
        self, model: "Model", settings: TitleSettings | None = None, threads: int | None = None
    ) -> None:
        """BERT uses `threads` cores, or else a few. They don't change its result."""
        self.model = model
        self.settings = settings or TitleSettings()
        self._segmenter = Segmenter(model.segmenter.kind, self.settings.names)
        self._threads = min(threads or os.cpu_count() or 1, _MOST_THREADS)

    @cached_property
    def bert(self) -> "Bert | None":
        if self.settings.bert is None:
            return None
        from lm.bert import Bert

        return Bert(self.settings.bert, self._threads)

    @cached_property
    def _llm_client(self) -> "Client":
        from titling.llm.client import Client

        assert self.settings.llm is not None
        return Client(self.settings.llm)

    def read(self, text: str, announced: Sequence[str] = ()) -> "AnalysedStory":
        from titling.story import AnalysedStory

        bert = (lambda: self.bert) if self.settings.bert and self.model.language == "zh" else None
        return AnalysedStory(text, self.model, self.settings, self._segmenter, bert, announced)

    def title(self, text: str, methods: Sequence[str], announced: Sequence[str] = ()) -> Titled:
        """`announced` has the programme's own headlines for the story, which `headline` may use."""
        from titling.describer import Describer

        for method in methods:
            self._check(method)
        if self._threads > 1 and not {"headline", "trim", "ir"}.isdisjoint(methods):
            self.model.start_unpacking("ir")
        story = self.read(text, announced)
        if not any(map(is_word, story.text.tokens)):
            empty = {method: Title("", method=method) for method in methods}
            return Titled(empty, None, (), ("the text has no words, so it has no title",))
        titles, fault, obstacle = self._write(story, methods)
        warnings = self._language_warnings(story) + titles[methods[0]].warnings
        if fault:
            warnings += (f"{titles[LLM_METHOD].method} wrote the title in llm's place: {fault}",)
        # The other methods are fast, and would be many times slower with BERT.
        ours = next((titles[name].text for name in methods if name in BERT_METHODS), None)
        describer = Describer(story, ours, with_bert=ours is not None and story.has_bert)
        topic, description = describer.topic(), describer.description()
        return Titled(titles, topic, _keywords(story), warnings, obstacle, description)

    def _write(
        self, story: "AnalysedStory", methods: Sequence[str]
    ) -> tuple[dict[str, Title], str | None, str | None]:
        """Each method's title, why `llm` gave way to `headline`, and why that did to `trim`."""
        used, written, fault = {name: name for name in methods}, dict[str, Title](), None
        if LLM_METHOD in methods:
            from titling.llm import method as llm

            try:
                written[LLM_METHOD] = llm.title(story, self._llm_client)
            except llm.NoTitle as error:
                used[LLM_METHOD], fault = "headline", str(error)
        obstacle = self._headline_obstacle(story) if "headline" in used.values() else None
        if obstacle or not story.has_bert:
            used = {name: "trim" if m == "headline" else m for name, m in used.items()}
        for method in used.values():
            if method not in written:
                written[method] = self._run(method, story)
        return {name: written[method] for name, method in used.items()}, fault, obstacle

    def title_many(
        self, texts: Iterable[str], methods: Sequence[str], jobs: int | None = None
    ) -> Iterator[Titled]:
        """Title texts in order, on all cores if there are many."""
        runs_bert = self.settings.bert and not BERT_METHODS.isdisjoint(methods)
        fewest = _FEWEST_WITH_BERT if runs_bert else _FEWEST_FOR_WORKERS
        rest = iter(texts)
        first = list(islice(rest, fewest))
        every = chain(first, rest)
        if len(first) < fewest or jobs == 1:
            return (self.title(text, methods) for text in every)
        from titling.workers import in_workers

        model = (self.model.parts.folder.parent, self.model.fingerprint)
        batches = iter(lambda: list(islice(every, fewest // _BATCHES_OF_FEWEST)), [])
        tasks = ((*model, self.settings, batch, methods) for batch in batches)
        return chain.from_iterable(in_workers(_title_batch, tasks, jobs))

    def _headline_obstacle(self, story: "AnalysedStory") -> str | None:
        if self.model.language != "zh" or story.language not in ("zh", None):
            return f"headline writes only Chinese, {GIVES_WAY} of the stories in other languages"
        if not self.model.can_write_headlines:
            return f"this model is from release 1.0.0 (train it again for headline), {GIVES_WAY}"
        return None

    def _check(self, method: str) -> None:
        if method == LLM_METHOD and self.settings.llm:
            return
        if method not in METHODS:
            raise ModelError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
        if method not in self.model.methods:
            raise ModelError(
                f"{method} copies a training title, and this model holds none; "
                "build a model of your own with train"
            )

    def _run(self, method: str, story: "AnalysedStory") -> Title:
        title: Title = import_module(_MODULES.get(method, f"titling.papers.{method}")).title(story)
        if not title.text:
            title, method = import_module(_MODULES["lead"]).title(story), "lead"
        return replace(title, text=self._shorten(title.text), method=method)

    def _shorten(self, title: str) -> str:
        """Cut between words, for the methods that can't aim at a length."""
        limit = self.settings.max_length
        if limit is None or len(title) <= limit:
            return title
        text = tokenise(title, self._segmenter)
        stops = [stop for stop, token in enumerate(text.tokens, 1) if is_word(token)]
        cuts = [text.source(0, stop) for stop in stops[:limit]]
        return max((cut for cut in cuts if len(cut) <= limit), key=len, default=title[:limit])

    def _language_warnings(self, story: "AnalysedStory") -> tuple[str, ...]:
        found, known = story.language, self.model.language
        if found in (None, known) or (found == "other" and known not in ("zh", "en")):
            return ()
        return (
            f"the text seems to be in {LANGUAGE_NAMES[found or 'other']}, but the model knows only "
            f"{LANGUAGE_NAMES.get(known, known)}, so the title may be nonsense; "
            "train a model on stories in that language",
        )


def _keywords(story: "AnalysedStory") -> tuple[str, ...]:
    weights = story.term_weights
    terms = [term for term in weights if len(term) > 1 and not term[0].isdigit()]
    best = sorted(terms, key=lambda term: -weights[term])[:KEYWORDS]
    return tuple(story.spell([term]) for term in best)


@lru_cache(maxsize=1)
def _worker_titler(folder: "Path", fingerprint: str, settings: TitleSettings) -> Titler:
    from titling import load_model

    model = load_model(folder)
    if model.fingerprint != fingerprint:
        raise ModelError(f"{folder}: the model was replaced during the run; run it again")
    return Titler(model, settings, threads=1)


def _title_batch(
    folder: "Path", fingerprint: str, settings: TitleSettings, texts: list[str], methods: list[str]
) -> list[Titled]:
    titler = _worker_titler(folder, fingerprint, settings)
    return [titler.title(text, methods) for text in texts]
