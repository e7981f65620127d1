"""A trained model, whose parts load when first needed."""

import hashlib
import json
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_matrix

from lm.scoring import LanguageModel
from textproc.normalise import normalise
from textproc.phrases import KeyPhrases
from textproc.state_classifier import StateClassifier
from textproc.topics import TopicClassifier
from textproc.vocabulary import Vocabulary
from textproc.words import Segmenter
from titling.headline.house import FILE as HOUSE_FILE
from titling.headline.house import House
from titling.model.model_folder import Parts
from titling.papers.associations import Associations, unpack_table
from titling.papers.neighbours import Neighbours
from titling.title import METHODS, ModelError

if TYPE_CHECKING:
    from textproc.segments import Splitter
    from titling.trim.scorers import TrimScorers

DEFAULT_FOLDER = Path(__file__).parents[1] / "default_model"
TOPIC_STATES = "topic_states"


def story_checksum(text: str) -> int:
    """Recognises a story by its opening, whatever its script and punctuation."""
    letters = "".join(filter(str.isalnum, normalise(text[:400])))[:120]
    return int.from_bytes(hashlib.sha256(letters.encode()).digest()[:5], "big")


class Model:
    """A *word* is what the segmenter gives; a *term* is a word or a key phrase's words, spaced."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.language: str = parts.facts["language"]
        self.own_topics: tuple[str, ...] = tuple(parts.facts["topics"])
        self.fingerprint = parts.folder.name.removeprefix("parts-")
        self.segmenter = Segmenter(parts.facts["segmenter"])
        self.methods = tuple(m for m in METHODS if m != "knn" or not parts.facts["figures_only"])
        self._associations: dict[str, Associations] = {}
        self._unpacking: dict[str, Future[csr_matrix]] = {}

    @property
    def description(self) -> dict[str, Any]:
        names = ("language", "segmenter", "key_phrases", "figures_only", "stories")
        return {name: self.parts.facts[name] for name in names}

    @property
    def can_write_headlines(self) -> bool:
        return self.language == "zh" and self.parts.format > 1

    def _or_default(self, part: str) -> "Model":
        return default_model() if part in self.parts.facts.get("inherits", ()) else self

    @property
    def general(self) -> "Model":
        """The model that knows the language at large: the default one, if the corpus was small."""
        return self._or_default("language")

    @property
    def topic_model(self) -> "Model":
        """The model that gives topics: the default one, if the corpus had none."""
        return self._or_default("topics")

    @property
    def topics(self) -> tuple[str, ...]:
        return self.topic_model.own_topics

    @cached_property
    def house(self) -> House | None:
        """None for the default model, whose style the shipped heads know."""
        has_one = self.parts.has(f"{HOUSE_FILE}.xz")
        return House(**json.loads(self.parts.unpack(HOUSE_FILE))) if has_one else None

    @property
    def title_terms_wanted(self) -> int:
        """The papers' L: the mean length of the training titles."""
        return min(max(1, round(self.parts.facts["mean_title_terms"])), 30)

    def block_of(self, topic: int) -> int:
        """Which block of the tables is a topic's own; 0, the whole corpus's, if it has none."""
        modelled = self.parts.facts["modelled_topics"]
        return modelled.index(topic) + 1 if topic in modelled else 0

    def _vocabulary(self, name: str) -> Vocabulary:
        stories = self.parts.read_arrays(name)["stories"]
        return Vocabulary(self.parts.read_lines(name), stories, self.parts.facts["stories"])

    @cached_property
    def word_counts(self) -> Vocabulary:
        return self._vocabulary("words")

    @cached_property
    def terms(self) -> Vocabulary:
        return self._vocabulary("terms")

    @cached_property
    def title_terms(self) -> np.ndarray:
        """The numbers of the terms that the tables' columns stand for."""
        return self.parts.read_arrays("title_terms")["numbers"]

    @cached_property
    def title_columns(self) -> np.ndarray:
        """Each term's column, or -1. The extra last entry is for unknown terms."""
        columns = np.full(len(self.terms) + 1, -1)
        columns[self.title_terms] = np.arange(len(self.title_terms))
        return columns

    @cached_property
    def key_phrases(self) -> KeyPhrases[str]:
        return KeyPhrases(line.split(" ") for line in self.parts.read_lines("phrases"))

    @cached_property
    def classifier(self) -> TopicClassifier:
        return TopicClassifier(self.own_topics, **self.parts.read_arrays("topics"))

    @cached_property
    def topics_by_states(self) -> StateClassifier | None:
        """What `train` learned of the model's own topics with BERT."""
        if not self.parts.has(f"{TOPIC_STATES}.npz.xz"):
            return None
        return StateClassifier(**self.parts.read_arrays(TOPIC_STATES))

    @cached_property
    def title_rates(self) -> dict[str, np.ndarray]:
        """NBL's P(w) in both forms, a row a block; NaN where a topic has nothing to add."""
        return self.parts.read_arrays("nbl")

    def associations(self, name: str) -> Associations:
        if name not in self._associations:
            started = self._unpacking.get(name)
            table = started.result() if started else unpack_table(self.parts.read_arrays(name))
            self._associations[name] = Associations(table, len(self.terms))
        return self._associations[name]

    def start_unpacking(self, name: str) -> None:
        """A table is the slowest part to load, and can load on another core meanwhile.

        That costs 60 MB, since the thread's freed memory is not used again.
        """
        if name not in self._unpacking:
            pool = ThreadPoolExecutor(1)
            self._unpacking[name] = pool.submit(lambda: unpack_table(self.parts.read_arrays(name)))
            pool.shutdown(wait=False)

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours.load(self.parts)

    @cached_property
    def news_lm(self) -> LanguageModel:
        return LanguageModel(self.parts.unpack("news.arpa"))

    @cached_property
    def trim(self) -> "TrimScorers":
        from titling.trim.scorers import TrimScorers

        return TrimScorers(self.parts)

    @cached_property
    def splitter(self) -> "Splitter":
        from textproc.segments import Splitter

        try:
            return Splitter.load(self.parts.folder / "splitter")
        except ValueError as error:
            raise ModelError(f"{self.parts.folder.parent}: {error}") from error

    @cached_property
    def _seen(self) -> np.ndarray:
        return np.cumsum(self.parts.read_arrays("seen")["gaps"])

    def has_seen(self, text: str) -> bool:
        checksum = story_checksum(text)
        return bool(self._seen[np.searchsorted(self._seen, checksum) % len(self._seen)] == checksum)


@cache
def default_model() -> Model:
    return Model(Parts.open(DEFAULT_FOLDER))
