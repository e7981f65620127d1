"""Command-line flags that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from speech2title.errors import UsageError
from speech2title.options import Options
from titling import LLM_METHOD, METHODS, VARIANTS

Format = Annotated[
    Literal["text", "jsonl", "csv"], Option("--format", help="What goes to standard output.")
]
Columns = Annotated[
    list[str] | None,
    Option(metavar="OURS=YOURS", help="Name a table's columns, as in text=稿件,title=题目."),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The encoding of text files, where it can't be told."),
]
Jobs = Annotated[int | None, Option(metavar="N", help="Cores to use.  [default: all]")]
Whisper = Annotated[
    str, Option(metavar="SIZE|DIR", help="An official Whisper size, or a folder of weights.")
]
Engine = Annotated[Literal["fast", "openai"], Option(help="What runs Whisper.")]
Device = Annotated[Literal["cpu", "cuda"], Option(help="Where Whisper runs.")]
Bert = Annotated[
    str | None,
    Option(metavar="DIR|none", help="A folder of BERT's weights, or none to do without."),
]

_FLAGS: dict[str, Any] = {
    "method": Annotated[
        str,
        Option(
            metavar="NAME|all",
            help=f"One of {', '.join((*METHODS, LLM_METHOD))}; or several, as a,b.",
        ),
    ],
    "model": Annotated[Path | None, Option(metavar="DIR", help="A model made by `train`.")],
    "stories": Annotated[
        Literal["auto", "one", "split"],
        Option(help="Split a recording into stories, take it as one, or split plain text too."),
    ],
    "transcripts": Annotated[
        Path | None,
        Option(metavar="DIR", help="Use the transcripts here, in place of recognition."),
    ],
    "script": Annotated[
        Literal["auto", "simplified", "traditional"],
        Option(help="auto follows text input, and is Simplified for speech."),
    ],
    "max_length": Annotated[int | None, Option(metavar="N", help="Most characters in a title.")],
    "glossary": Annotated[
        Path | None, Option(metavar="FILE", help="Names to spell as given, one a line.")
    ],
    "repair": Annotated[bool, Option(help="Repair Whisper's homophone errors.")],
    "columns": Columns,
    "encoding": Encoding,
    "bert": Bert,
    "llm_url": Annotated[
        str | None,
        Option(metavar="URL", help="For llm: an OpenAI-compatible server. Stories are sent to it."),
    ],
    "llm_model": Annotated[
        str | None, Option(metavar="NAME", help="For llm: the server's name for the model.")
    ],
    "llm_timeout": Annotated[
        float, Option(metavar="SECONDS", help="For llm: how long to wait for a title.")
    ],
    "whisper": Whisper,
    "engine": Engine,
    "device": Device,
    "language": Annotated[
        str | None, Option(metavar="CODE", help="The spoken language.  [default: the model's]")
    ],
    "track": Annotated[
        int | None, Option(metavar="N", help="The sound track to hear.  [default: by its speech]")
    ],
    "channel": Annotated[
        int | None, Option(metavar="N", help="The channel to hear; 1 is the left.")
    ],
    "jobs": Jobs,
    "topic_models": Annotated[bool, Option(help="Condition the methods on the story's topic.")],
    "as_published": Annotated[
        bool, Option("--as-published", help="Use the papers' own forms of ir and aknn.")
    ],
    "variants": Annotated[
        list[str] | None,
        Option("--variant", metavar="NAME", help=f"One such form alone: {', '.join(VARIANTS)}."),
    ],
}


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each field of Options, and call it with `options`."""
    defaults = vars(Options()) | {"columns": None, "variants": None}
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "options"]
    shared = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=defaults[name], annotation=flag
        )
        for name, flag in _FLAGS.items()
    ]

    @functools.wraps(command)
    def wrapper(**values: Any) -> None:
        chosen = {name: values.pop(name) for name in _FLAGS}
        chosen["columns"] = parse_columns(chosen["columns"])
        chosen["variants"] = tuple(chosen["variants"] or ())
        command(**values, options=Options(**chosen))

    wrapper.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in [*own, *shared]}
    return wrapper


def parse_columns(values: list[str] | None) -> dict[str, str]:
    columns = {}
    for pair in (pair for value in values or () for pair in value.replace("，", ",").split(",")):
        ours, _, theirs = pair.partition("=")
        if not theirs.strip():
            raise UsageError(f"--columns got {pair!r}; write it as text=NAME,title=NAME")
        columns[ours.strip().lower()] = theirs.strip()
    return columns
