"""Give every story in a Chinese news broadcast a title, offline.

The names below are the whole public interface; the modules behind them may change.
"""

import speech2title.own_packages  # noqa: F401  (it must come before any of them is imported)
from speech2title.api import (
    evaluate,
    search_catalogue,
    title_audio,
    title_file,
    title_rows,
    title_text,
    train,
)
from speech2title.errors import InputError, ModelError, Speech2TitleError
from speech2title.options import Options
from speech2title.records import Result, Story
from speech2title.version import __version__ as __version__

__all__ = [
    "InputError",
    "ModelError",
    "Options",
    "Result",
    "Speech2TitleError",
    "Story",
    "evaluate",
    "search_catalogue",
    "title_audio",
    "title_file",
    "title_rows",
    "title_text",
    "train",
]
