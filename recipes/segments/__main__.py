"""Rebuilds the tagger that finds a programme's segments.

    python -m recipes.segments DATA WORK [--start FILE]

DATA holds `corpus/train`. WORK keeps BERT's states and the examples; delete its `segments` folder
after a change to the practice programmes, the tagger's inputs or the default model.
--start gives a tagger from the first stage, so that only the second is run.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path

import joblib

import titling
from recipes.segments.examples import Example, programme_examples
from recipes.segments.programmes import Mix, broad_mix, hard_mix, long_mix, short_mix
from recipes.segments.training import fit_tagger, refine_tagger
from recipes.segments.written import FOLDER, written_examples
from recipes.shipping import ship
from recipes.state_cache import CachedBert
from textproc.head_files import HEADS
from textproc.segments.tagger import FILE_NAME

Sets = Mapping[str, tuple[Mix, int, bool]]  # the number of programmes, and whether BERT reads them
# BERT's states take most of the time, so most programmes go without.
FIRST_STAGE: Sets = {
    "read": (broad_mix, 240, True),
    "plain": (broad_mix, 800, False),
    "short read": (short_mix, 80, True),
    "short": (short_mix, 240, False),
    "hard": (hard_mix, 480, False),
}
# Beside the written programmes, so that the first stage is not forgotten.
SECOND_STAGE: Sets = {
    "read": (broad_mix, 60, True),
    "plain": (broad_mix, 160, False),
    "short read": (short_mix, 20, True),
    "short": (short_mix, 60, False),
    "hard": (hard_mix, 300, False),
    "long read": (long_mix, 40, True),
}
_PROGRAMMES_A_FILE = 20
_FIRST_EPOCHS, _SECOND_EPOCHS = 4, 6

_bert = cache(CachedBert)


def _kept(work: Path, name: str, make: Callable[[], Iterable[Example]]) -> list[Example]:
    path = work / "segments" / f"{name}.joblib"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        joblib.dump(list(make()), path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
        print(path.name, flush=True)
    return joblib.load(path)


def practice(data: Path, work: Path, sets: Sets) -> Iterator[Example]:
    splitter = titling.load_model(None).splitter

    def made(name: str, first: int) -> Iterator[Example]:
        mix, _, is_read = sets[name]
        bert = _bert(work) if is_read else None
        for number in range(first, first + _PROGRAMMES_A_FILE):
            seed = f"{name}{number}"
            yield from programme_examples(data / "corpus" / "train", seed, mix, splitter, bert)

    for name, (_, count, _) in sets.items():
        for first in range(0, count, _PROGRAMMES_A_FILE):
            yield from _kept(work, f"{name}-{first}", partial(made, name, first))


def written(work: Path) -> Iterator[Example]:
    splitter = titling.load_model(None).splitter
    for path in sorted((FOLDER / "train").glob("*.txt")):
        yield from _kept(work, path.stem, partial(written_examples, path, splitter, _bert(work)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--start", type=Path)
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    if arguments.start:
        start = arguments.start.read_bytes()
    else:
        start = fit_tagger(list(practice(data, work, FIRST_STAGE)), _FIRST_EPOCHS)
    examples = [*practice(data, work, SECOND_STAGE), *written(work)]
    ship(HEADS, FILE_NAME, refine_tagger(start, examples, _SECOND_EPOCHS))


if __name__ == "__main__":
    main()
