"""Have Whisper hear news whose words are known.

    python -m recipes.repair.hearing DATA WORK SYLLABLES [--stories 48]

SYLLABLES is gcin-voice's `ogg` folder. Its speaker reads more stories into WORK/syllables. Then
each clip there, and each that `recipes.voiced_news` left in WORK, gets its transcript beside it.
"""

import argparse
import json
import wave
from contextlib import suppress
from itertools import islice
from pathlib import Path

import asr
from recipes.repair.syllables import RATE, read_aloud
from recipes.voiced_news import openings

# The trigram has read only chinanews, so most of the text is as new to it as a user's.
SOURCES = ("voa", "cna_rti", "chinanews", "roundups", "voa", "formosa_tv", "chinanews")
PACES = (4.0, 4.3, 4.6)  # syllables a second
_TAKEN_BY_OTHER_VOICES = 20


def voice(data: Path, folder: Path, syllables: Path, stories: int) -> None:
    texts = {s: islice(openings(data, "train", s), _TAKEN_BY_OTHER_VOICES, None) for s in SOURCES}
    folder.mkdir(parents=True, exist_ok=True)
    rows: list[str] = []
    while (number := len(rows)) < stories:
        text, name = next(texts[SOURCES[number % len(SOURCES)]]), f"{number:03}.wav"
        with suppress(FileNotFoundError):
            samples = read_aloud(text, PACES[number % len(PACES)], syllables)
            with wave.open(str(folder / name), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
            rows.append(json.dumps({"audio": name, "text": text}, ensure_ascii=False) + "\n")
    (folder / "manifest.jsonl").write_text("".join(rows), "utf-8")


def hear(work: Path) -> None:
    clips = sorted(path for kind in ("flac", "wav") for path in work.glob(f"*/*.{kind}"))
    jobs = (asr.Job(clip) for clip in clips if not clip.with_suffix(".json").exists())
    for job, transcript in asr.Recogniser(asr.Settings()).transcribe_many(jobs):
        if not isinstance(transcript, asr.Transcript):
            raise transcript
        job.path.with_suffix(".json").write_text(transcript.to_json(), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "work", "syllables"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--stories", type=int, default=48)
    options = parser.parse_args()
    voice(options.data, options.work / "syllables", options.syllables, options.stories)
    hear(options.work)


if __name__ == "__main__":
    main()
