"""`--output FILE`, for shells such as PowerShell whose > damages UTF-8."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from speech2title.errors import UsageError
from speech2title.inputs.folders import CORRECTIONS_FILE, STATE_FOLDER, is_catalogue
from speech2title.storage import atomic_writer

Output = Annotated[
    Path | None,
    typer.Option("--output", metavar="FILE", help="Write the results to a file, in UTF-8."),
]
_CATALOGUES_OWN = (CORRECTIONS_FILE, "catalogue.csv", "catalogue.jsonl", "index.html")


def with_output(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flag, which takes all that it writes to standard output."""

    @functools.wraps(command)
    def wrapper(output: Path | None = None, **values: Any) -> None:
        if output is None or str(output) == "-":
            return command(**values)
        status = 0
        with output_file(output, _paths(values.values())) as file, redirect_stdout(file):
            try:
                command(**values)
            except typer.Exit as stop:
                status = stop.exit_code
                if status and file.seekable() and not file.tell():
                    raise  # with nothing to show, an earlier file stays
        raise typer.Exit(status)

    flag = inspect.Parameter(
        "output", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Output
    )
    parameters = [*inspect.signature(command).parameters.values(), flag]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


@contextmanager
def output_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[TextIO]:
    """It replaces an earlier file only when it is whole."""
    real = Path(os.path.realpath(path))
    if path.is_dir():
        raise UsageError(f"{path}: is a folder; give --output a file's name")
    if path.is_file() and any(other.is_file() and other.samefile(path) for other in inputs):
        raise UsageError(f"{path}: is an input too, and would be replaced; give --output another")
    if STATE_FOLDER in real.parts or (real.name in _CATALOGUES_OWN and is_catalogue(real.parent)):
        raise UsageError(f"{path}: is a catalogue's own file; give --output another")
    if path.exists() and not path.is_file():  # a device or a pipe must stay what it is
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            yield file
    else:
        with atomic_writer(real, locked=False) as file:
            yield file


def _paths(values: Iterable[object]) -> Iterator[Path]:
    for value in values:
        given = value if isinstance(value, list | tuple) else [value]
        yield from (Path(path) for path in given if isinstance(path, Path))
