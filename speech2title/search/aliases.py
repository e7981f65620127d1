"""Names that stand for the same thing, such as 台积电 and TSMC."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from speech2title.errors import InputError
from speech2title.inputs import limits
from speech2title.inputs.files import read_text
from speech2title.inputs.folders import is_there
from speech2title.inputs.tidy import tidy_label
from speech2title.page.variants import folded

ALIASES_FILE = "aliases.txt"
_SEPARATOR = re.compile("[,，、\t=|]")


class Aliases:
    def __init__(self, groups: Iterable[Sequence[str]] = ()) -> None:
        self._groups = {folded(name): group for group in groups for name in group}

    @classmethod
    def read(cls, catalogue: Path, file: Path | None = None) -> Self:
        """From `file`, or else from the catalogue's own, which need not exist."""
        if file is None and not is_there(catalogue / ALIASES_FILE):
            return cls()
        file = file or catalogue / ALIASES_FILE
        groups, lines = [], dict[str, int]()
        for number, line in enumerate(read_text(file, limits.TEXT_FILE_BYTES).split("\n"), 1):
            cells = [] if line.lstrip().startswith("#") else _SEPARATOR.split(line)
            groups.append([name for cell in cells if (name := " ".join(tidy_label(cell).split()))])
            for name in groups[-1]:
                if (first := lines.setdefault(folded(name), number)) != number:
                    cause = f"line {number} repeats {name} from line {first}"
                    raise InputError(f"{file}: {cause}; join the two lines")
        return cls(groups)

    def of(self, name: str) -> Sequence[str]:
        """All the names of what `name` stands for, with the one to show first."""
        return self._groups.get(folded(name), [name])
