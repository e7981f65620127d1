"""What the tables and the page were last made from, and how we left them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from speech2title.inputs.folders import STATE_FOLDER
from speech2title.storage import write_atomically

_DIGESTS_KEPT = 9


class Stamp:
    """It has the ledger's version, and can be deleted at the cost of one rewrite."""

    def __init__(self, catalogue: Path) -> None:
        self._file = catalogue / STATE_FOLDER / "stamp.json"
        self.values: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self.values = dict(json.loads(self._file.read_bytes()))

    def knows(self, table: str, digest: str) -> bool:
        return digest in self.values.get(table, ())

    def add(self, table: str, digest: str) -> None:
        """Whichever version of a table a crash leaves in place, it isn't taken for a person's."""
        self.values[table] = [*self.values.get(table, ()), digest][-_DIGESTS_KEPT:]

    def save(self) -> None:
        write_atomically(self._file, json.dumps(self.values))
