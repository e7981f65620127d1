"""Time and memory of `train`, on a tenth of DATA/corpus/train and on all of it.

    python benchmarks/training.py DATA --out MODEL

Memory is the peak of all its processes together. The whole corpus's model is left in MODEL.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.title_sets import print_table
from benchmarks.whole_command import run_with_workers
from speech2title.inputs.corpus import read_corpus


def measure(corpus: Path, model: Path) -> tuple[int, str]:
    seconds, gigabytes = run_with_workers("train", corpus, "--out", model)
    return round(seconds), f"{gigabytes:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    corpus = arguments.data / "corpus/train"
    rows = read_corpus(corpus).rows
    with tempfile.TemporaryDirectory() as folder:
        tenth = Path(folder, "tenth.jsonl")
        fields = (
            {"text": r.text, "title": r.title, "topic": r.topic, "date": r.date} for r in rows[::10]
        )
        tenth.write_text("".join(json.dumps(row) + "\n" for row in fields), "utf-8")
        whole = [len(rows), *measure(corpus, arguments.out)]
        small = [len(rows[::10]), *measure(tenth, Path(folder, "model"))]
    print_table(["Stories", "Seconds", "Peak GB"], [small, whole])


if __name__ == "__main__":
    main()
