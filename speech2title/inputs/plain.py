"""Plain text files: one story, a programme, or a glossary."""

import re
from pathlib import Path

from speech2title.errors import InputError
from speech2title.inputs import limits
from speech2title.inputs.captions import Caption, Captions, take_speaker
from speech2title.inputs.files import read_text
from speech2title.inputs.tidy import tidy_label, tidy_story

TEXT_SUFFIXES = frozenset({".txt", ".text", ".md"})
_LONGEST_NAME = 100


def read_story(path: Path, encoding: str | None = None) -> str:
    text = read_text(path, limits.TEXT_FILE_BYTES, encoding)
    limits.check_story_length(text, str(path))
    return tidy_story(text)


def read_programme(path: Path, encoding: str | None = None) -> Captions:
    """A whole programme's text, as lines with no times."""
    lines = []
    for block in re.split(r"\n\s*\n", read_text(path, limits.TEXT_FILE_BYTES, encoding)):
        for number, paragraph in enumerate(tidy_story(block).split("\n")):
            speaker, said = take_speaker(paragraph)
            lines.append(Caption(None, None, said.strip(), speaker, 1 if number else 2))
    return Captions([line for line in lines if any(map(str.isalnum, line.text))])


def read_glossary(path: Path, encoding: str | None = None) -> tuple[str, ...]:
    names = glossary_names(read_text(path, limits.TEXT_FILE_BYTES, encoding), path)
    if not names:
        raise InputError(f"{path}: the glossary is empty; put one name a line")
    return names


def glossary_names(text: str, path: Path) -> tuple[str, ...]:
    """A name a line. Blank lines and lines that start with # are passed over."""
    names = []
    for number, line in enumerate(text.split("\n"), 1):
        # A column saved from a spreadsheet may carry quotes and empty cells.
        name = line.strip().strip(",;\t ").strip('"')
        if name.startswith("#"):
            continue
        if len(name) > _LONGEST_NAME or re.search("[\t，；]|[^ -~][,;]", name):
            raise InputError(f"{path}: line {number} holds more than a name; put one name a line")
        if name := tidy_label(name):
            names.append(name)
    return tuple(dict.fromkeys(names))
