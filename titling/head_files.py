"""The shipped heads on BERT's states. `recipes/` rebuilds them."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from titling.title import ModelError

HEADS = Path(__file__).with_name("heads")
CHECKSUMS = "checksums.json"


def read_head(name: str) -> bytes:
    try:
        data = (HEADS / name).read_bytes()
        if hashlib.sha256(data).hexdigest() == json.loads((HEADS / CHECKSUMS).read_bytes())[name]:
            return data
    except (OSError, ValueError, KeyError):
        pass
    raise ModelError(f"{HEADS / name}: is missing or damaged; install speech2title again")


@cache
def open_head(name: str) -> Any:
    from pretrained.runtime import open_graph

    read_head(name)
    return open_graph(HEADS / name)
