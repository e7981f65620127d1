"""`headline` beside `trim` and sumy's LexRank and TextRank: scores, confidence, speech and speed.

    python benchmarks/titles.py DATA [--model FOLDER] [--only PART...] [--sample FILE]

The parts are scores, speech, speed, bulletins, known_house and new_house.
`trim` runs without BERT.
--sample writes 20 stories a source, each once with our title and once with its publisher's, in
random order, for a reader to judge; FILE.key says which is which.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import speech2title
from benchmarks.title_sets import SOURCES, print_table, test_sets
from benchmarks.whole_command import run_pipeline, run_with_workers
from recipes.sources import CorpusStory, read_source, shuffled
from speech2title import Options
from speech2title.evaluation.measures import character_f1
from speech2title.inputs.corpus import read_corpus
from textproc.sentences import split_sentences
from textproc.words import Segmenter
from titling.tokens import story_body
from titling.workers import in_workers

PEERS = ("LexRank", "TextRank")
SAMPLED, SEED = 20, 11
TIMED_EVERY, TIMED_BULLETINS = 5, 2
HOUSE_STORIES, NEW_HOUSE_SCORED = 500, 200
FAST = ("--method", "trim", "--bert", "none")


class Tokenizer:
    """Gives sumy our own sentences and words; its Chinese tokenizer needs downloaded data."""

    language = "chinese"

    def to_sentences(self, text: str) -> list[str]:
        return split_sentences(text)

    def to_words(self, sentence: str) -> list[str]:
        return Segmenter().cut(sentence)


def peer_titles(peer: str, texts: list[str]) -> list[str]:
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer

    summarise = LexRankSummarizer() if peer == "LexRank" else TextRankSummarizer()
    documents = (PlaintextParser.from_string(story_body(t), Tokenizer()).document for t in texts)
    return ["".join(map(str, summarise(document, 1))) for document in documents]


def scores(data: Path, model: Path | None) -> None:
    rows: dict[str, list[object]] = {}
    for path in test_sets(data):
        evaluation = speech2title.evaluate(path, options=Options(model=model))
        others = speech2title.evaluate(
            path, options=Options(model=model, method="trim,aknn,lead", bert="none")
        )
        ours, stories = evaluation.scores[0], evaluation.stories
        figures: dict[str, object] = {f"`{s.method}`": s.f1 for s in (ours, *others.scores)}
        tasks = [(peer, [story.text for story in stories]) for peer in PEERS]
        for peer, titles in zip(PEERS, in_workers(peer_titles, tasks, None), strict=True):
            figures[f"sumy {peer}"] = fmean(
                map(character_f1, titles, (s.reference for s in stories))
            )
        thirds = ours.f1_by_confidence or (None,) * 3
        figures |= {
            "mean confidence": fmean(s.titles["headline"].confidence or 0 for s in stories),
            "F1, least confident third": thirds[0],
            "F1, most confident third": thirds[2],
            "titles with a name or number that the story lacks": ours.unsupported_titles,
            "the same for `aknn`": others.scores[1].unsupported_titles,
        }
        for name, value in figures.items():
            rows.setdefault(name, []).append(value)
    print_table(["", *SOURCES], [[name, *values] for name, values in rows.items()])


def speech(data: Path, model: Path | None) -> None:
    manifest = data / "speech/stories/manifest.jsonl"
    found = speech2title.evaluate(manifest, options=Options(model=model))
    print_table(
        ["", "F1 from text", "F1 from audio", "Titles with a name or number that the text lacks"],
        [[s.method, s.text_f1, s.speech_f1, s.speech_unsupported_titles] for s in found.scores],
    )


def _write_table(path: Path, rows: Iterable[dict[str, str]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def speed(data: Path, model: Path | None) -> None:
    texts = [row.text for path in test_sets(data) for row in read_corpus(path)][::TIMED_EVERY]
    chosen, rows = ("--model", model) if model else (), []
    with tempfile.TemporaryDirectory() as name:
        one = _write_table(Path(name, "one.jsonl"), [{"text": texts[0]}])
        every = _write_table(Path(name, "all.jsonl"), ({"text": text} for text in texts))
        for method, flags in (("headline", chosen), ("trim", (*chosen, *FAST))):
            seconds, gigabytes = run_with_workers(every, *flags)
            rows.append([method, len(texts) / seconds, gigabytes, run_with_workers(one, *flags)[0]])
    for peer in PEERS:
        started = time.monotonic()
        list(in_workers(peer_titles, [(peer, texts[half::2]) for half in (0, 1)], None))
        rows.append([f"sumy {peer}", len(texts) / (time.monotonic() - started), None, None])
    print_table([f"{len(texts)} stories", "A second", "Peak GB", "Seconds for one"], rows)


def bulletins(data: Path, model: Path | None) -> None:
    """The titles' cost is timed on stored transcripts, where recognition's noise can't hide it."""
    files = sorted((data / "speech/bulletins").glob("*.opus"))[:TIMED_BULLETINS]
    given = (*files, *(("--model", model) if model else ()))
    with tempfile.TemporaryDirectory() as name:
        whole = run_pipeline(*given, *FAST, cache=Path(name)).wall_seconds
        headline, trim, no_bert = (
            median(run_pipeline(*given, *flags, cache=Path(name)).wall_seconds for _ in range(3))
            for flags in ((), ("--method", "trim"), FAST)
        )
    print(
        f"With trim and no BERT, the whole command takes {whole:.0f} s. All of BERT's work adds "
        f"{(headline - no_bert) / whole:.1%}, of which headline in place of trim adds "
        f"{(headline - trim) / whole:.1%}."
    )


def _house(data: Path, model: Path | None, source: str, scored: list[dict[str, str]]) -> None:
    # The last stories of the recipes' order, which no head was trained on.
    stories, rows = shuffled(data, source)[-HOUSE_STORIES:], []
    with tempfile.TemporaryDirectory() as name:
        table = _write_table(Path(name, "own.jsonl"), map(_row, stories))
        others = _write_table(Path(name, "others.jsonl"), scored)
        own = speech2title.train(table, out=Path(name, "model")).folder
        for label, folder in (("default", model), (f"{HOUSE_STORIES} of its own", own)):
            found = speech2title.evaluate(others, options=Options(model=folder))
            length = fmean(len(story.titles["headline"].text) for story in found.stories)
            rows.append([label, found.scores[0].f1, length])
    rows.append(["its editors", None, fmean(len(story.reference) for story in found.stories)])
    print_table([source, "F1", "Mean length"], rows)


def _row(story: CorpusStory) -> dict[str, str]:
    return {"text": story.text, "title": story.title}


def known_house(data: Path, model: Path | None) -> None:
    stories = read_source(data / "corpus/test/tainan.jsonl.xz")
    _house(data, model, "tainan", list(map(_row, stories)))


def new_house(data: Path, model: Path | None) -> None:
    """The default model never saw the round-ups' titles, so they need no test set of their own."""
    _house(data, model, "roundups", list(map(_row, shuffled(data, "roundups")[:NEW_HOUSE_SCORED])))


def write_sample(data: Path, model: Path | None, out: Path) -> None:
    chance, items = random.Random(SEED), []
    for source, path in zip(SOURCES, test_sets(data), strict=True):
        for row in chance.sample(read_corpus(path).rows, SAMPLED):
            ours = speech2title.title_text(row.text, options=Options(model=model)).title
            items += [(source, "ours", ours, row.text), (source, "publisher", row.title, row.text)]
    chance.shuffle(items)
    shown = (
        {"item": n, "title": title, "story": text} for n, (_, _, title, text) in enumerate(items)
    )
    out.write_text("".join(json.dumps(item, ensure_ascii=False) + "\n" for item in shown), "utf-8")
    out.with_name(f"{out.name}.key").write_text(json.dumps([item[:2] for item in items]), "utf-8")


def main() -> None:
    parts = {
        part.__name__: part for part in (scores, speech, speed, bulletins, known_house, new_house)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--only", nargs="*", choices=parts, default=list(parts))
    parser.add_argument("--sample", type=Path)
    arguments = parser.parse_args()
    if arguments.sample:
        write_sample(arguments.data, arguments.model, arguments.sample)
    for name in arguments.only:
        parts[name](arguments.data, arguments.model)


if __name__ == "__main__":
    main()
