"""Writes the model-written development programmes as subtitles, with their answers.

    python benchmarks/caption_programmes.py OUT

`stories.py --only programmes --folder OUT` scores them. The captions have no punctuation and no
gaps, so they are split by their words alone.
"""

import json
import re
import sys
from pathlib import Path

import pysubs2

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from recipes.segments.written import FOLDER, read_programme
from textproc.segments.clauses import split_clauses
from textproc.segments.spans import STORY

MILLISECONDS_A_CHARACTER = 220


def caption(path: Path, out: Path) -> dict[str, object]:
    captions, parts, end = pysubs2.SSAFile(), [], 0
    for kind, text in read_programme(path):
        first = end
        for clause in split_clauses(text):
            start, end = end, end + MILLISECONDS_A_CHARACTER * len(clause)
            captions.append(pysubs2.SSAEvent(start, end, re.sub(r"\W+$", "", clause)))
        parts.append({"kind": kind, "start": first / 1000, "end": end / 1000})
    captions.save(str(file := out / f"{path.stem}.srt"))
    return {
        "file": file.name,
        "kind": path.stem.partition("-")[0],
        "stories": [part for part in parts if part["kind"] == STORY],
        "other": [part for part in parts if part["kind"] != STORY],
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    rows = [caption(path, folder) for path in sorted((FOLDER / "dev").glob("*.txt"))]
    (folder / "manifest.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
