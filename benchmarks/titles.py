"""`headline` beside sumy's LexRank and TextRank: scores, confidence, speech and speed.

    python benchmarks/titles.py DATA [--model FOLDER] [--only scores speech speed] [--sample FILE]

--sample writes 20 stories a source, each once with our title and once with its publisher's, in
random order, for a reader to judge; FILE.key says which is which.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import speech2title
from benchmarks.tables import SOURCES, print_table, test_sets
from benchmarks.whole_command import run_pipeline
from speech2title import Options
from speech2title.evaluation.measures import character_f1
from speech2title.readers.corpus import read_corpus
from textproc.sentences import split_sentences
from textproc.words import Segmenter
from titling.tokens import story_body
from titling.workers import in_workers

PEERS = ("LexRank", "TextRank")
SAMPLED, SEED = 20, 2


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
        evaluation = speech2title.evaluate(
            path, options=Options(model=model, method="headline,aknn,lead")
        )
        ours, stories = evaluation.scores[0], evaluation.stories
        figures: dict[str, object] = {f"`{s.method}`": s.f1 for s in evaluation.scores}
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
        }
        for name, value in figures.items():
            rows.setdefault(name, []).append(value)
    print_table(["", *SOURCES], [[name, *values] for name, values in rows.items()])


def speech(data: Path, model: Path | None) -> None:
    manifest = data / "speech/stories/manifest.jsonl"
    found = speech2title.evaluate(manifest, options=Options(model=model, method="headline,aknn"))
    print_table(
        ["", "F1 from text", "F1 from audio", "Titles with a name or number that the text lacks"],
        [[s.method, s.text_f1, s.speech_f1, s.speech_unsupported_titles] for s in found.scores],
    )


def speed(data: Path, model: Path | None) -> None:
    texts = [row.text for path in test_sets(data) for row in read_corpus(path)]
    chosen = ("--model", model) if model else ()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "one.txt").write_text(texts[0], "utf-8")
        lines = (json.dumps({"text": text}) + "\n" for text in texts)
        (folder / "all.jsonl").write_text("".join(lines), "utf-8")
        cold = [run_pipeline(folder / "one.txt", *chosen, cache=folder) for _ in range(3)]
        whole = run_pipeline(folder / "all.jsonl", *chosen, cache=folder)
    print(f"One text file, whole process: {median(cost.wall_seconds for cost in cold):.1f} s")
    print(f"headline, whole process: {len(texts) / whole.wall_seconds:.0f} stories a second")
    for peer in PEERS:
        started = time.monotonic()
        list(in_workers(peer_titles, [(peer, texts[half::2]) for half in (0, 1)], None))
        print(f"sumy {peer}: {len(texts) / (time.monotonic() - started):.0f} stories a second")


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
    parts = {"scores": scores, "speech": speech, "speed": speed}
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
