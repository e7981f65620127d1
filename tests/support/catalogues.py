"""Editing a catalogue as a librarian does: in copies of its CSV, and in files from its page."""

import csv
import json
from pathlib import Path

from speech2title.exports import as_srt
from speech2title.records import Result, Sentence
from tests.support.commands import BULLETIN, catalogue, transcript_of


def subtitled(path, paragraphs=BULLETIN, delay=0):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    said = transcript_of(paragraphs).sentences
    captions = tuple(Sentence(s.start + delay, s.end + delay, s.text) for s in said)
    text = as_srt(Result(source="", other_speech=captions)).replace("[not a story] ", "")
    path.write_text(text, "utf-8")
    return path


def exported(file="out/catalogue.csv"):
    with Path(file).open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def edited(name, changes, encoding="utf-8-sig", of="out/catalogue.csv", without=()):
    """A copy of the CSV with some cells changed. Like Excel, it writes ? for what it can't."""
    rows = [row | changes.get(number, {}) for number, row in enumerate(exported(of))]
    with Path(name).open("w", encoding=encoding, errors="replace", newline="") as file:
        columns = [column for column in rows[0] if column not in without]
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return name


def from_page(name, story, made, **values):
    """A file as release 1.0.0's page saves it."""
    place = {key: story[key] for key in ("source", "id", "start", "end")}
    line = {"version": 1, **place, **values, "made": made}
    Path(name).write_text(json.dumps(line, ensure_ascii=False) + "\n", "utf-8")
    return name


def titles(folder="out"):
    return [story["title"] for story in catalogue(folder)]


def logged(folder="out"):
    file = Path(folder, "corrections.jsonl")
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    return [json.loads(line) for line in lines]
