"""Gives a text its titles, topic and keywords."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING

from textproc.language import LANGUAGE_NAMES, detect_language
from textproc.words import Segmenter, is_word
from titling.title import METHODS, ModelError, Title, Titled, TitleSettings
from titling.tokens import tokenise

if TYPE_CHECKING:
    from pathlib import Path

    from titling.model.loaded import Model
    from titling.story import AnalysedStory

KEYWORDS = 5
_MODULES = {"headline": "titling.trim.method", "lead": "titling.lead"}
_BATCH = 50
_FEWEST_FOR_WORKERS = 400  # below this, loading the model again costs more than it saves


class Titler:
    def __init__(self, model: "Model", settings: TitleSettings | None = None) -> None:
        self.model = model
        self.settings = settings or TitleSettings()
        self._segmenter = Segmenter(model.segmenter.kind, self.settings.names)

    def read(self, text: str) -> "AnalysedStory":
        from titling.story import AnalysedStory

        return AnalysedStory(text, self.model, self.settings, self._segmenter)

    def title(self, text: str, methods: Sequence[str]) -> Titled:
        for method in methods:
            self._check(method)
        if "headline" in methods or "ir" in methods:
            self.model.start_unpacking("ir")
        story = self.read(text)
        if not any(map(is_word, story.text.tokens)):
            empty = dict.fromkeys(methods, Title(""))
            return Titled(empty, None, (), ("the text has no words, so it has no title",))
        titles = {method: self._run(method, story) for method in methods}
        topic = self.model.topics[story.topic] if self.model.topics else None
        return Titled(titles, topic, _keywords(story), self._language_warnings(story.body))

    def title_many(
        self, texts: Iterable[str], methods: Sequence[str], jobs: int | None = None
    ) -> Iterator[Titled]:
        """Title texts in order, on all cores if there are many."""
        rest = iter(texts)
        first = list(islice(rest, _FEWEST_FOR_WORKERS))
        every = chain(first, rest)
        if len(first) < _FEWEST_FOR_WORKERS or jobs == 1:
            return (self.title(text, methods) for text in every)
        from titling.workers import in_workers

        model = (self.model.parts.folder.parent, self.model.fingerprint)
        batches = iter(lambda: list(islice(every, _BATCH)), [])
        tasks = ((*model, self.settings, batch, methods) for batch in batches)
        return chain.from_iterable(in_workers(_title_batch, tasks, jobs))

    def _check(self, method: str) -> None:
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
            title = import_module("titling.lead").title(story)
        return replace(title, text=self._shorten(title.text))

    def _shorten(self, title: str) -> str:
        """Cut between words, for the methods that can't aim at a length."""
        limit = self.settings.max_length
        if limit is None or len(title) <= limit:
            return title
        text = tokenise(title, self._segmenter)
        stops = [stop for stop, token in enumerate(text.tokens, 1) if is_word(token)]
        cuts = [text.source(0, stop) for stop in stops[:limit]]
        return max((cut for cut in cuts if len(cut) <= limit), key=len, default=title[:limit])

    def _language_warnings(self, text: str) -> tuple[str, ...]:
        found, known = detect_language(text), self.model.language
        if found in (None, known) or (found == "other" and known not in ("zh", "en")):
            return ()
        return (
            f"the text seems to be in {LANGUAGE_NAMES[found or 'other']}, but the model knows only "
            f"{LANGUAGE_NAMES.get(known, known)}, so the title may be nonsense; "
            "train a model on stories in that language",
        )


def _keywords(story: "AnalysedStory") -> tuple[str, ...]:
    """The terms that are both typical of this story and likely in a title."""
    weights = story.by_term(story.tf * story.idf * (story.title_rates + 0.05))
    terms = [term for term in weights if len(term) > 1 and not term[0].isdigit()]
    best = sorted(terms, key=lambda term: -weights[term])[:KEYWORDS]
    return tuple(story.spell([term]) for term in best)


@lru_cache(maxsize=1)
def _worker_titler(folder: "Path", fingerprint: str, settings: TitleSettings) -> Titler:
    from titling import load_model

    model = load_model(folder)
    if model.fingerprint != fingerprint:
        raise ModelError(f"{folder}: the model was replaced during the run; run it again")
    return Titler(model, settings)


def _title_batch(
    folder: "Path", fingerprint: str, settings: TitleSettings, texts: list[str], methods: list[str]
) -> list[Titled]:
    titler = _worker_titler(folder, fingerprint, settings)
    return [titler.title(text, methods) for text in texts]
