"""Puts a finished head into the package."""

import hashlib
import json
from typing import Any

from titling.head_files import CHECKSUMS, HEADS


def ship(name: str, data: bytes) -> None:
    (HEADS / name).write_bytes(data)
    heads = sorted(path for path in HEADS.iterdir() if path.name != CHECKSUMS)
    checksums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in heads}
    (HEADS / CHECKSUMS).write_text(json.dumps(checksums, indent=1) + "\n")


def ship_json(name: str, figures: Any, indent: int | None = None) -> None:
    ship(name, json.dumps(figures, ensure_ascii=False, indent=indent).encode() + b"\n")
