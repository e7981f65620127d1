"""Time and memory of the main command on each kind of text input, at 1 and 10 times a large size.

    python benchmarks/scaling.py DATA [--method NAME]

Each figure is what the input adds to a run on one sentence.
"""

import argparse
import csv
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from whole_command import Cost, run_pipeline

from speech2title.exports import as_srt
from speech2title.inputs.corpus import read_corpus
from speech2title.records import Result, Sentence
from textproc.sentences import split_sentences

Maker = Callable[[list[str], int, Path], list[object]]


def story(texts: list[str], size: int, folder: Path) -> list[object]:
    (folder / "story.txt").write_text("\n".join(texts)[:size], "utf-8")
    return [folder / "story.txt"]


def unpunctuated(texts: list[str], size: int, folder: Path) -> list[object]:
    return story(["".join(filter(str.isalnum, "".join(texts)))], size, folder)


def subtitles(texts: list[str], size: int, folder: Path) -> list[object]:
    lines = islice(cycle(line for text in texts for line in split_sentences(text)), size)
    captions = tuple(Sentence(9.0 * n, 9.0 * n + 8.5, line) for n, line in enumerate(lines))
    (folder / "news.srt").write_text(as_srt(Result(source="", other_speech=captions)), "utf-8")
    return [folder / "news.srt"]


def table(texts: list[str], size: int, folder: Path) -> list[object]:
    with (folder / "table.csv").open("w", encoding="gb18030", newline="") as file:
        csv.writer(file).writerows([["正文"], *([text] for text in islice(cycle(texts), size))])
    return [folder / "table.csv"]


def glossary(texts: list[str], size: int, folder: Path) -> list[object]:
    letters = "".join(filter(str.isalpha, "".join(texts)))
    names = (letters[first : first + 4] for first in range(size))
    (folder / "names.txt").write_text("\n".join(names), "utf-8")
    return [*story(texts, 500, folder), "--glossary", folder / "names.txt"]


INPUTS: list[tuple[str, Maker, int]] = [
    ("characters in a story", story, 20_000),
    ("characters with no punctuation", unpunctuated, 20_000),
    ("captions", subtitles, 200),
    ("table rows", table, 100),
    ("glossary names", glossary, 10_000),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", default="headline")
    options = parser.parse_args()
    texts = [row.text for row in read_corpus(options.data / "corpus" / "dev" / "cctv.jsonl.xz")]
    with tempfile.TemporaryDirectory() as scratch:

        def cost(make: Maker, size: int) -> Cost:
            inputs = make(texts, size, Path(scratch))
            return run_pipeline(
                *inputs, "--method", options.method, "--jobs", 1, cache=Path(scratch)
            )

        base = min((cost(story, 50) for _ in range(2)), key=lambda run: run.cpu_seconds)
        print(f"One sentence: {base.cpu_seconds:.1f} CPU s, {base.peak_megabytes:.0f} MB")
        print("| Input | CPU s | MB | CPU s at 10 × | MB at 10 × |\n|---|---|---|---|---|")
        for name, make, size in INPUTS:
            added = [
                f"{run.cpu_seconds - base.cpu_seconds:.1f} | "
                f"{run.peak_megabytes - base.peak_megabytes:.0f}"
                for run in (cost(make, size), cost(make, 10 * size))
            ]
            print(f"| {size:,} {name} | {' | '.join(added)} |")


if __name__ == "__main__":
    main()
