"""Names, subjects, topics and summaries, and the time that they add.

    python benchmarks/record.py DATA [--only PART...] [--work FOLDER]

The parts are names, subjects, topics, summaries and time. --work keeps BERT's states between runs.
"""

import argparse
import csv
import json
import lzma
import random
import sys
import tempfile
import time
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import opencc

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.title_sets import SOURCES, print_table
from lm.bert import fetch_bert
from recipes.reader import Reader
from textproc.sentences import split_sentences
from textproc.tags import word_kind
from textproc.words import Segmenter
from titling import Titler, TitleSettings, load_model
from titling.describer import Describer
from titling.title import Description

KINDS = {"people": "person", "places": "place", "organisations": "organisation"}
SUMMARISED, SEED = 10, 16
LABELS = Path(__file__).with_name("data") / "subjects_test.tsv"


def read(path: Path) -> list[dict]:
    return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


def test_stories(data: Path, source: str, count: int | None = None) -> list[dict]:
    rows = read(data / "corpus/test" / f"{source}.jsonl.xz")
    return random.Random(SEED).sample(rows, count) if count else rows


def describer(reader: Reader, text: str, with_bert: bool) -> Describer:
    story = reader.read(text)
    return Describer(story, None, with_bert and story.has_bert)


def without_marks(text: str) -> str:
    return "".join(c for c in text if c in "·." or unicodedata.category(c)[0] not in "PZ")


def names_f1(rows: list[dict], form: Callable[[str], str], find: Callable[[str], set]) -> float:
    """Over each sentence's set of names with their kinds, as the record lists them."""
    right = total = 0
    for row in rows:
        text = form(row["text"])
        is_aligned = len(text) == len(row["text"])  # a script's spelling depends on its context
        wanted = {
            (text[a:b] if is_aligned else form(row["text"][a:b]), kind)
            for a, b, kind in row["names"]
        }
        found = find(text)
        right, total = right + len(found & wanted), total + len(found) + len(wanted)
    return 2 * right / total


def names(data: Path, reader: Reader) -> None:
    def ours(with_bert: bool) -> Callable[[str], set]:
        def find(text: str) -> set:
            found = describer(reader, text, with_bert).names()
            return {(name, kind) for kind in KINDS for name in getattr(found, kind)}

        return find

    def by_jieba(text: str) -> set:
        words = Segmenter().cut(text)
        return {
            (word, ours)
            for word in words
            for ours, kind in KINDS.items()
            if word_kind(word) == kind
        }

    rows = read(data / "names/test.jsonl.xz")
    forms = (str, opencc.OpenCC("s2tw").convert, without_marks)
    systems = {"With BERT": ours(True), "Without": ours(False), "jieba's tags": by_jieba}
    print_table(
        ("Names, F1", "As written", "Traditional", "No punctuation"),
        ([name, *(names_f1(rows, form, find) for form in forms)] for name, find in systems.items()),
    )


def labelled_stories(data: Path) -> list[dict]:
    texts = {row["id"]: row["text"] for source in SOURCES for row in test_stories(data, source)}
    rows = csv.DictReader(LABELS.read_text("utf-8").splitlines(), delimiter="\t")
    return [row | {"text": texts[row["id"]]} for row in rows]


def subjects(data: Path, reader: Reader) -> None:
    rows, table = labelled_stories(data), []
    for with_bert in (True, False):
        found = [describer(reader, row["text"], with_bert).subjects() for row in rows]
        given = [[code[7:9] for code in codes] for codes in found]
        pairs = [(ours, row["subjects"].split()) for ours, row in zip(given, rows, strict=True)]
        table.append(
            (
                "With BERT" if with_bert else "Without",
                fmean(bool(ours) and ours[0] in wanted for ours, wanted in pairs),
                fmean(ours[:1] == wanted[:1] for ours, wanted in pairs),
                fmean(ours[1] in wanted for ours, wanted in pairs if ours[1:]),
                fmean(not ours for ours in given),
            )
        )
    print_table(
        ("Subjects", "First acceptable", "First is best", "Second acceptable", "Empty"), table
    )


def topics(data: Path, reader: Reader) -> None:
    sets = {
        source: [row for row in test_stories(data, source) if row["topic"]]
        for source in ("chinanews", "sina")
    }
    sets["model-labelled"] = labelled_stories(data)

    def accuracy(rows: list[dict], with_bert: bool) -> float:
        return fmean(describer(reader, r["text"], with_bert).topic() == r["topic"] for r in rows)

    systems = {"With BERT": True, "Words alone": False}
    print_table(
        ("Topics right", *sets),
        ([name, *(accuracy(rows, on) for rows in sets.values())] for name, on in systems.items()),
    )


def sampled(data: Path) -> list[dict]:
    return [row for source in SOURCES for row in test_stories(data, source, SUMMARISED)]


def summaries(data: Path, _: Reader) -> None:
    """How much of the publisher's title a summary holds, beside the story's first sentences."""

    def pairs(text: str) -> set[tuple[str, str]]:
        return set(pairwise(filter(str.isalnum, text)))

    titler, rows = Titler(load_model(), TitleSettings(bert=fetch_bert()), threads=1), sampled(data)
    systems = {
        "`summary`": [
            titler.title(r["text"], ["headline"]).description.summary or "" for r in rows
        ],
        "First sentence": [split_sentences(r["text"])[0][:160] for r in rows],
        "First two": ["".join(split_sentences(r["text"])[:2])[:160] for r in rows],
    }
    table = []
    for name, texts in systems.items():
        titles = zip((pairs(row["title"]) for row in rows), texts, strict=True)
        held = fmean(len(title & pairs(text)) / len(title) for title, text in titles)
        table.append((name, held, round(fmean(map(len, texts))), texts.count("")))
    print_table(("Summaries", "Title's pairs held", "Characters", "Empty"), table)


def added_time(data: Path, _: Reader) -> None:
    """Processor time within the new fields, against the rest of the same run."""
    spent = 0.0

    def timed(method: Callable) -> Callable:
        def call(describer: Describer) -> Description | str | None:
            nonlocal spent
            started = time.process_time()
            result = method(describer)
            spent += time.process_time() - started
            return result

        return call

    titler = Titler(load_model(), TitleSettings(bert=fetch_bert()), threads=1)
    first, *rows = sampled(data)
    titler.title(first["text"], ["headline"])
    started = time.process_time()
    with patch.multiple(
        Describer, description=timed(Describer.description), topic=timed(Describer.topic)
    ):
        for row in rows:
            titler.title(row["text"], ["headline"])
    rest = time.process_time() - started - spent
    print_table(
        ("`headline`, s a story", "The fields", "Added"),
        [(rest / len(rows), spent / len(rows), f"{spent / rest:.1%}")],
    )


PARTS = {
    "names": names,
    "subjects": subjects,
    "topics": topics,
    "summaries": summaries,
    "time": added_time,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--work", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        shared_reader = Reader(arguments.work or Path(scratch))
        for part in arguments.only:
            PARTS[part](arguments.data, shared_reader)
