"""Reruns both papers' experiments, and prints the tables in Markdown.

    python benchmarks/papers.py DATA --models FOLDER [--only methods ablations speech english]

Models already in FOLDER (`chinese`, `no-key-phrases`, `english`) are used; others are trained.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import speech2title
import titling
from benchmarks.title_sets import SOURCES, print_table, test_sets
from speech2title import Options
from speech2title.evaluation.scores import Evaluation
from speech2title.evaluation.statistics import paired_test
from speech2title.inputs.corpus import read_corpus

AKNN_PAPER = "aknn,knn,nbl,nbf,tfidf"
ABLATED = f"{AKNN_PAPER},ir,em"


def model(folder: Path, corpus: Path, **settings: bool) -> Path:
    if not (folder / "model.json").exists():
        rows = read_corpus(corpus)
        examples = [titling.Example(row.text, row.title, row.topic, row.date) for row in rows]
        titling.train(examples, folder, titling.TrainSettings(**settings))
    return folder


def every_method(data: Path, options: Options) -> Evaluation:
    columns: dict[str, list[float | None]] = {}
    compared = replace(options, method=f"trim,{ABLATED}", bert="none")
    for source, path in zip(SOURCES, test_sets(data), strict=True):
        started = time.monotonic()
        evaluation = speech2title.evaluate(path, options=compared)
        first = evaluation.scores[0]
        print(f"{source}: {first.stories} stories in {time.monotonic() - started:.0f} s")
        for score in evaluation.scores:
            columns.setdefault(score.method, []).append(score.f1)
        columns.setdefault("topic accuracy", []).append(first.topic_accuracy)
        if source == "cctv":
            cctv = evaluation
    print_table(["Character F1", *SOURCES], [[name, *row] for name, row in columns.items()])
    print_table(
        ["cctv", "ROUGE-2", "ROUGE-L", "Titles with a name or number that the story lacks"],
        [[s.method, s.rouge_2, s.rouge_l, s.unsupported_titles] for s in cctv.scores],
    )
    return cctv


def f1_list(evaluation: Evaluation, method: str) -> list[float]:
    return [story.titles[method].f1 for story in evaluation.stories]


def ablations(data: Path, options: Options, without_phrases: Path, full: Evaluation | None) -> None:
    """On cctv, the broadcast set. A star marks a difference with p < 0.05 in the paired test."""
    corpus, options = test_sets(data)[0], replace(options, method=ABLATED)
    full = full or speech2title.evaluate(corpus, options=options)
    changes = {
        "no key phrases": replace(options, model=without_phrases),
        "no topics": replace(options, topic_models=False),
        "its topic's models alone": replace(options, variants=["topic-only"]),
        "as published": replace(options, as_published=True),
    }
    methods = ABLATED.split(",")
    means = {score.method: score.f1 for score in full.scores}
    rows: list[Sequence[object]] = [["defaults", *(means[method] for method in methods)]]
    for name, changed in changes.items():
        evaluation = speech2title.evaluate(corpus, options=changed)
        cells = []
        for score in evaluation.scores:
            p = paired_test(f1_list(evaluation, score.method), f1_list(full, score.method))
            cells.append(f"{score.f1:.3f}" + "*" * (p is not None and p < 0.05))
        rows.append([name, *cells])
    print_table(["cctv", *methods], rows)


def speech(data: Path, options: Options) -> None:
    manifest = data / "speech/stories/manifest.jsonl"
    scores = speech2title.evaluate(manifest, options=replace(options, method=ABLATED)).scores
    print(f"Character error: {scores[0].character_error:.3f}")
    print_table(
        ["", *(score.method for score in scores)],
        [
            ["from text", *(s.text_f1 for s in scores)],
            ["from speech", *(s.speech_f1 for s in scores)],
        ],
    )


def english(data: Path, options: Options) -> None:
    corpus = data / "corpus/english/reuters_test.jsonl.xz"
    published = replace(
        options, method="ir,nbl,knn,em", topic_models=False, variants=["ir-atc", "nbl-story-counts"]
    )
    ours = replace(options, method="ir,nbl,knn,em,aknn,trim,lead")
    for name, chosen in (("As published", published), ("Our defaults", ours)):
        scores = speech2title.evaluate(corpus, options=chosen).scores
        print_table(
            [name, "Word F1", "Compared with", "F-test p"],
            [[s.method, s.word_f1, s.compared_with, s.f_test_p] for s in scores],
        )


def main() -> None:
    parts = ["methods", "ablations", "speech", "english"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    data, models, only = arguments.data, arguments.models, arguments.only
    train, full = data / "corpus/train", None

    def chinese() -> Options:
        return Options(model=model(models / "chinese", train))

    if "methods" in only:
        full = every_method(data, chinese())
    if "ablations" in only:
        plain = model(models / "no-key-phrases", train, key_phrases=False, learn_trim=False)
        ablations(data, chinese(), plain, full)
    if "speech" in only:
        speech(data, chinese())
    if "english" in only:
        reuters = data / "corpus/english/reuters_train.jsonl.xz"
        english(data, Options(model=model(models / "english", reuters, key_phrases=False)))


if __name__ == "__main__":
    main()
