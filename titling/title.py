"""What goes into titling and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from titling.llm.server import Server

METHODS = ("headline", "trim", "aknn", "ir", "knn", "nbl", "nbf", "em", "tfidf", "lead")
DEFAULT_METHOD = "headline"
LLM_METHOD = "llm"  # no model has it: it needs a server
BERT_METHODS = frozenset({"headline", "trim", LLM_METHOD})  # the last two only check their titles
SERVER_FAILURE = "the language model's server"  # in a warning that a later run may mend
SUMMARY_CHARACTERS = 160
GIVES_WAY = "so trim wrote the titles"

# Forms that the papers describe and that are not our defaults.
IR_ATC = "ir-atc"
AKNN_UNTYPED = "aknn-untyped"
AKNN_PLAIN_WEIGHTS = "aknn-plain-weights"
AKNN_NEIGHBOUR_TEXT = "aknn-neighbour-text"
NBL_STORY_COUNTS = "nbl-story-counts"
TOPIC_ONLY = "topic-only"
VARIANTS = (
    IR_ATC,
    AKNN_UNTYPED,
    AKNN_PLAIN_WEIGHTS,
    AKNN_NEIGHBOUR_TEXT,
    NBL_STORY_COUNTS,
    TOPIC_ONLY,
)

OnProgress = Callable[[str, float], None]  # a stage's name, and the share of all work done


class ModelError(Exception):
    """A model can't be built, opened or used as asked. The message is one line."""


@dataclass(frozen=True)
class Example:
    text: str
    title: str | None = None
    topic: str | None = None
    date: str | None = None


@dataclass(frozen=True)
class TrainSettings:
    figures_only: bool = False
    key_phrases: bool = True
    segmenter: str = "jieba"
    language: str | None = None  # None: that of most stories
    jobs: int | None = None
    learn_trim: bool = True  # False takes the default model's, to spare the papers' ablations
    bert: Path | None = None  # converted weights; without them, `headline` learns only lengths
    # Runs of neighbouring stories whose boundaries people have set, each story as its sentences.
    marked_bulletins: tuple[tuple[tuple[str, ...], ...], ...] = ()


@dataclass(frozen=True)
class TitleSettings:
    max_length: int | None = None
    topic_models: bool = True
    as_published: bool = False
    variants: frozenset[str] = frozenset()
    names: tuple[str, ...] = ()  # kept whole
    bert: Path | None = None  # converted weights
    llm: Server | None = None

    def uses(self, variant: str) -> bool:
        # Each paper has its own NBL, and the default is one of them already.
        return variant in self.variants or (self.as_published and variant != NBL_STORY_COUNTS)


@dataclass(frozen=True)
class Title:
    text: str
    confidence: float | None = None
    alternatives: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    method: str = ""  # the one that really wrote it


@dataclass(frozen=True)
class Description:
    """What a catalogue record says of a story, besides its title, topic and keywords."""

    summary: str | None = None
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    organisations: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()  # IPTC's codes


@dataclass(frozen=True)
class Titled:
    titles: dict[str, Title]
    topic: str | None
    keywords: tuple[str, ...]
    warnings: tuple[str, ...]
    obstacle: str | None = None  # why `headline` gave way, unless it was for want of BERT
    description: Description = Description()
