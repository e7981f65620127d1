"""The model-written wording in `recipes/data/programmes`, whose README gives its format."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "data" / "programmes"
_CHOICE = re.compile(r"\{([^{}]*)\}")
_REFERENCE = re.compile(r"<(\w+)>")


@cache
def _lists(region: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = defaultdict(list)
    for path in sorted((_FOLDER / region).iterdir()):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("["):
                alternatives = lists[line.strip("[]")]
            else:
                alternatives.append(line)
    return dict(lists)


def phrase(region: str, name: str, rng: random.Random, headlines: Sequence[str] = ()) -> str:
    """A line of the list `name`, with its choices made."""
    text, unused = rng.choice(_lists(region)[name]), list(headlines)
    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text)

    def filled(reference: re.Match[str]) -> str:
        if reference[1] != "headline":
            return phrase(region, reference[1], rng)
        return unused.pop(0) if unused else ""

    return _REFERENCE.sub(filled, text)
