"""A catalogue's own glossary, which every run on it reads."""

from pathlib import Path

from speech2title.errors import InputError
from speech2title.inputs import limits
from speech2title.inputs.files import read_text
from speech2title.inputs.plain import glossary_names
from speech2title.storage import write_atomically

NAMES_FILE = "glossary.txt"


def read_names(catalogue: Path) -> tuple[str, ...]:
    return glossary_names(_text(catalogue), catalogue / NAMES_FILE)


def add_name(catalogue: Path, name: str) -> None:
    """The caller holds the catalogue's lock."""
    try:
        [name] = glossary_names(name, catalogue / NAMES_FILE)
    except (InputError, ValueError) as error:
        raise InputError(f"{name[:40]!r} is not one name; give a name alone") from error
    if name not in read_names(catalogue):
        lines = [*_text(catalogue).splitlines(), name]
        write_atomically(catalogue / NAMES_FILE, "".join(f"{line}\n" for line in lines))


def _text(catalogue: Path) -> str:
    file = catalogue / NAMES_FILE
    return read_text(file, limits.TEXT_FILE_BYTES) if file.is_file() else ""
