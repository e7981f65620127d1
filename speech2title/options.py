"""The choices that shape a run, shared by the command line and the Python API."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, get_args

from asr import DEVICES, ENGINES
from asr.whisper.weights import SIZES
from speech2title.arguments import check_type, checked_path
from speech2title.cache import is_weights_path
from speech2title.errors import UsageError
from titling import DEFAULT_METHOD, LLM_METHOD, METHODS, VARIANTS
from titling.llm.server import TIMEOUT_SECONDS, Server

SHORTEST_MAX_LENGTH = 4


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to recognise and title. Each field is the command-line option of the same name."""

    method: str = DEFAULT_METHOD
    """A method's name, several joined by commas, or "all". The first gives the title."""
    model: str | Path | None = None
    stories: Literal["auto", "one", "split"] = "auto"
    transcripts: str | Path | None = None
    """A folder of subtitles or transcripts, to use in place of recognising their recordings."""
    script: Literal["auto", "simplified", "traditional"] = "auto"
    max_length: int | None = None
    glossary: str | Path | None = None
    repair: bool = True
    columns: Mapping[str, str] = field(default_factory=dict)
    """Our column names mapped to a table's own, such as {"text": "稿件"}."""
    encoding: str | None = None
    """The encoding of text files that aren't Unicode, such as "big5". By default it is detected."""
    bert: str | Path | None = None
    """A folder of BERT's weights, or "none" to do without. By default they are downloaded once."""
    whisper: str | Path = "small"
    engine: Literal["fast", "openai"] = "fast"
    device: Literal["cpu", "cuda"] = "cpu"
    language: str | None = None
    track: int | None = None
    channel: int | None = None
    """Which sound to hear, counted from 1. By default, that which has speech in the language."""
    jobs: int | None = None
    topic_models: bool = True
    as_published: bool = False
    variants: Sequence[str] = ()
    llm_url: str | None = None
    """An OpenAI-compatible server, for the method llm. Without it, no story is sent anywhere."""
    llm_model: str | None = None
    llm_timeout: float = TIMEOUT_SECONDS

    def __post_init__(self) -> None:
        for option in fields(self):
            self._check_value(option.name, option.type)
        check_encoding(self.encoding)
        if self.method != "all":
            known = (*METHODS, LLM_METHOD)
            for name in self.method.split(","):
                check_choice("method", name, (*known, "all") if name != "all" else known)
        _check_llm(self)
        for variant in self.variants:
            check_choice("variant", variant, VARIANTS)
        check_choice("stories", self.stories, ("auto", "one", "split"))
        check_choice("script", self.script, ("auto", "simplified", "traditional"))
        check_choice("engine", self.engine, ENGINES)
        if not is_weights_path(str(self.whisper)) and self.whisper not in SIZES:
            raise UsageError(
                f"whisper {str(self.whisper)!r} is neither a size nor a folder; "
                f"choose from {', '.join(SIZES)}"
            )
        check_choice("device", self.device, DEVICES)
        check_least("max-length", self.max_length, SHORTEST_MAX_LENGTH)
        check_least("jobs", self.jobs, 1)
        check_least("track", self.track, 1)
        check_least("channel", self.channel, 1)

    def _check_value(self, name: str, annotation: Any) -> None:
        value = getattr(self, name)
        check_type(name, value, annotation)
        if value is not None and Path in get_args(annotation):
            checked_path(value, UsageError)


def check_encoding(name: str | None) -> None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError) as error:
        raise UsageError(
            f"unknown encoding {name!r}; give one such as gb18030, big5, cp1252 or utf-16-le"
        ) from error


def llm_server(options: Options) -> Server | None:
    if options.llm_url is None:
        return None
    return Server(options.llm_url, options.llm_model or "", options.llm_timeout)


def _check_llm(options: Options) -> None:
    server, is_named = llm_server(options), LLM_METHOD in options.method.split(",")
    if server is None:
        if is_named or options.llm_model:
            raise UsageError("llm needs a server; give --llm-url URL and --llm-model NAME")
    elif not is_named and options.method != "all":
        raise UsageError("llm-url is used only by the method llm; add --method llm")
    elif fault := server.fault():
        raise UsageError(fault)


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {option} {value!r}; choose from {', '.join(choices)}")


def check_least(option: str, value: int | None, least: int) -> None:
    if value is not None and value < least:
        raise UsageError(f"{option} is {value}; give {least} or more")
