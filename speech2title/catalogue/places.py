"""What a person was looking at, as one string that a page or a spreadsheet hands back."""

import re
from typing import NamedTuple

from speech2title.catalogue.timeline import Extent
from speech2title.errors import InputError
from speech2title.storage import checksum

_TIME = r"(-?\d{1,10}(?:\.\d{1,20})?)"
_WRITTEN = re.compile(rf"([0-9a-z]{{1,64}})_((?:\d{{1,9}}x\w{{4}})?)_{_TIME}_{_TIME}_(\w{{8}})")


class Place(NamedTuple):
    digest: str
    row: str
    """Empty, except in a table."""
    span: Extent
    words: str
    """A checksum of the machine's words there."""

    @property
    def row_number(self) -> int:
        return int(self.row.partition("x")[0] or -1)

    def __str__(self) -> str:
        return f"{self.digest}_{self.row}_{self.span.start}_{self.span.end}_{self.words}"

    @classmethod
    def parse(cls, text: str) -> "Place":
        found = _WRITTEN.fullmatch(text)
        if not found or float(found[3]) >= float(found[4]):
            raise InputError(f"{text[:80]!r} is not a place in a recording; load the story again")
        return cls(found[1], found[2], Extent(_number(found[3]), _number(found[4])), found[5])


def row_mark(row: int | None, id: str) -> str:
    # An id of ours starts with the table's name, which a rename changes.
    return f"{row}x{checksum(id.rpartition('#')[2])[:4]}"


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)
