"""Puts a finished head into its package."""

import hashlib
import json
from typing import Any

from pretrained.heads import CHECKSUMS, Heads


def ship(heads: Heads, name: str, data: bytes) -> None:
    heads.folder.mkdir(exist_ok=True)
    (heads.folder / name).write_bytes(data)
    files = sorted(path for path in heads.folder.iterdir() if path.name != CHECKSUMS)
    checksums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    (heads.folder / CHECKSUMS).write_text(json.dumps(checksums, indent=1) + "\n")


def ship_json(heads: Heads, name: str, figures: Any, indent: int | None = None) -> None:
    ship(heads, name, json.dumps(figures, ensure_ascii=False, indent=indent).encode() + b"\n")
