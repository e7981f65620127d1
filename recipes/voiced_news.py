"""Voice the openings of news stories, so that Whisper's errors on them can be learned from.

    python -m recipes.voiced_news DATA WORK VOICES [--split dev --stories 6]

Writes WORK/SPLIT/NNN.flac and a manifest, and carries on where it was interrupted. The voices are
Kokoro's, through DATA/tools/speak.py, which says what to install and where to get VOICES.
"""

import argparse
import json
import random
import re
import runpy
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from recipes.sources import read_source
from textproc.script import to_simplified

# The trigram has read only the first of these, so most of the text is as new to it as a user's.
SOURCES = {
    "train": ("cctv", "voa", "cna_rti", "cctv", "roundups", "formosa_tv"),
    "dev": ("cctv", "chinanews", "cctv"),
}
VOICES = (
    *("zf_xiaobei", "zf_xiaoxiao", "zf_xiaoyi"),
    *("zm_yunjian", "zm_yunxi", "zm_yunxia", "zm_yunyang"),
)
RATE = 24_000
OPENING = re.compile(r".{80,170}。")
UNSPEAKABLE = re.compile(r"[A-Za-z（(【\[/]")


def openings(data: Path, split: str, source: str) -> Iterator[str]:
    stories = read_source(data / "corpus" / split / f"{source}.jsonl.xz")
    random.Random(f"voiced {source}").shuffle(stories)
    for story in stories:
        found = OPENING.match(re.sub(r"\s", "", story.text))
        if found and not UNSPEAKABLE.search(found[0]):
            yield to_simplified(found[0])


def main() -> None:
    import soundfile

    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "work", "voices"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--split", default="train", choices=list(SOURCES))
    parser.add_argument("--stories", type=int, default=48)
    options = parser.parse_args()
    speaker = runpy.run_path(str(options.data / "tools" / "speak.py"))["Speaker"](options.voices)
    sources = SOURCES[options.split]
    texts = {name: openings(options.data, options.split, name) for name in set(sources)}
    (folder := options.work / options.split).mkdir(parents=True, exist_ok=True)
    rows = []
    for number, source in enumerate(islice(cycle(sources), options.stories)):
        text, path = next(texts[source]), folder / f"{number:03}.flac"
        if not path.exists():
            samples, _ = speaker.read(text, [VOICES[number % len(VOICES)]], seed=number)
            soundfile.write(path, samples, RATE)
        rows.append(json.dumps({"audio": path.name, "text": text}, ensure_ascii=False) + "\n")
        (folder / "manifest.jsonl").write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main()
