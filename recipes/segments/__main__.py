"""Rebuilds the tagger that finds a programme's segments.

    python -m recipes.segments DATA WORK

DATA holds `corpus/train`. WORK keeps BERT's states and the examples; delete its `segments` folder
after a change to the practice programmes, the tagger's inputs or the default model.
"""

import argparse
from pathlib import Path

import joblib

import titling
from recipes.segments.examples import Example, programme_examples
from recipes.segments.programmes import broad_mix, hard_mix, short_mix
from recipes.segments.training import fit_tagger
from recipes.shipping import ship
from recipes.state_cache import CachedBert
from textproc.head_files import HEADS
from textproc.segments.tagger import FILE_NAME

# BERT's states take most of the time, so most programmes go without.
SETS = {  # the mix, the number of programmes, and whether BERT reads them
    "read": (broad_mix, 240, True),
    "plain": (broad_mix, 800, False),
    "short read": (short_mix, 80, True),
    "short": (short_mix, 240, False),
    "hard": (hard_mix, 480, False),
}
_PROGRAMMES_A_FILE = 80
_EPOCHS = 4


def examples_of(data: Path, work: Path, name: str, first: int) -> list[Example]:
    path = work / "segments" / f"{name}-{first}.joblib"
    if not path.exists():
        mix, _, is_read = SETS[name]
        splitter = titling.load_model(None).splitter
        bert = CachedBert(work) if is_read else None
        folder, seeds = data / "corpus" / "train", range(first, first + _PROGRAMMES_A_FILE)
        found = [
            e for n in seeds for e in programme_examples(folder, f"{name}{n}", mix, splitter, bert)
        ]
        path.parent.mkdir(parents=True, exist_ok=True)
        joblib.dump(found, path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
        print(f"{path.name}: {sum(len(e.opens) for e in found):,} clauses", flush=True)
    return joblib.load(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    examples = [
        example
        for name, (_, count, _) in SETS.items()
        for first in range(0, count, _PROGRAMMES_A_FILE)
        for example in examples_of(arguments.data, arguments.work, name, first)
    ]
    ship(HEADS, FILE_NAME, fit_tagger(examples, _EPOCHS))


if __name__ == "__main__":
    main()
