"""Checks on what a program passes to the API, so that a slip is named before any work."""

import errno
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from speech2title.errors import InputError, Speech2TitleError, UsageError

_SHOWN_CHARACTERS = 60


def check_type(name: str, value: object, annotation: Any) -> None:
    if not _fits(value, annotation):
        wanted = " or ".join(dict.fromkeys(map(_describe, _choices(annotation))))
        raise UsageError(f"{name} got {repr(value)[:_SHOWN_CHARACTERS]}; give {wanted}")


def checked_path(given: object, failure: type[Speech2TitleError] = InputError) -> Path:
    """A path that the system can look up, whether or not anything is there."""
    if not isinstance(given, str | os.PathLike):
        raise UsageError(f"got a {type(given).__name__} in place of a path; pass each path alone")
    name = os.fsdecode(given)
    try:
        path = Path(name).expanduser()
        path.stat()
    except RuntimeError:  # no such user, so it is a name that begins with a tilde
        return Path(name).absolute()
    except (OSError, ValueError) as error:
        if isinstance(error, ValueError) or error.errno == errno.ENAMETOOLONG:
            raise failure(
                f"{name[:_SHOWN_CHARACTERS]!r}: is too long for a path, or holds a character "
                "that a path can't; check that it is a file's name and not its content"
            ) from error
    return path


def _choices(annotation: Any) -> Sequence[Any]:
    is_union = get_origin(annotation) in (UnionType, Union)
    return get_args(annotation) if is_union else [annotation]


def _fits(value: Any, annotation: Any) -> bool:
    return any(_is_a(value, get_origin(choice) or choice) for choice in _choices(annotation))


def _is_a(value: Any, kind: Any) -> bool:
    if kind is Mapping:
        return value is None or (isinstance(value, Mapping) and _are_strings(*value.items()))
    if kind is Sequence:
        return isinstance(value, Iterable) and not isinstance(value, str)
    if kind is int:
        return isinstance(value, Real) and value % 1 == 0
    return isinstance(value, {Literal: str, Path: os.PathLike, bool: object}.get(kind, kind))


def _are_strings(*pairs: tuple[object, object]) -> bool:
    return all(isinstance(item, str) for pair in pairs for item in pair)


def _describe(annotation: Any) -> str:
    kind = get_origin(annotation) or annotation
    names = {
        **dict.fromkeys((str, Literal), "a string"),
        int: "a whole number",
        Path: "a path",
        Mapping: "a dictionary of strings",
        Sequence: "a list",
        type(None): "None",
    }
    return names.get(kind) or f"{kind.__name__}(…)"
