"""A package's shipped heads on BERT's states. `recipes/` rebuilds them."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pretrained.errors import WeightsError

if TYPE_CHECKING:
    import onnxruntime

CHECKSUMS = "checksums.json"


@dataclass(frozen=True)
class Heads:
    folder: Path

    def read(self, name: str) -> bytes:
        # A changed weight would still load, and spoil every result in silence.
        try:
            data, checksums = (self.folder / name).read_bytes(), json.loads(self._listing())
            if hashlib.sha256(data).hexdigest() == checksums[name]:
                return data
        except (OSError, ValueError, KeyError):
            pass
        raise self._damaged(name)

    def graph(self, name: str) -> "onnxruntime.InferenceSession":
        return _opened(self, name)

    def fingerprint(self) -> str:
        """Changes with any of the heads."""
        return hashlib.sha256(b"".join(self._listing().split())).hexdigest()[:12]

    def _listing(self) -> bytes:
        try:
            return (self.folder / CHECKSUMS).read_bytes()
        except OSError as error:
            raise self._damaged(CHECKSUMS) from error

    def _damaged(self, name: str) -> WeightsError:
        return WeightsError(
            f"{self.folder / name}: is missing or damaged; install speech2title again"
        )


@cache
def _opened(heads: Heads, name: str) -> "onnxruntime.InferenceSession":
    from pretrained.runtime import open_graph

    heads.read(name)
    return open_graph(heads.folder / name, keeps_memory=False)
