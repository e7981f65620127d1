"""Have Whisper hear news whose words are known.

    python -m recipes.repair.hearing DATA WORK SYLLABLES [--stories 200]

SYLLABLES is gcin-voice's `ogg` folder. Its speaker reads more stories into WORK/syllables, and
the clips that `recipes.voiced_news` left in WORK/train are copied to WORK/rooms with another pitch,
an echo and noise. Then each clip gets its transcript beside it.
"""

import argparse
import json
import wave
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import signal

import asr
from asr.sound.audio import Sound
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
            _write(folder / name, read_aloud(text, PACES[number % len(PACES)], syllables))
            rows.append(json.dumps({"audio": name, "text": text}, ensure_ascii=False) + "\n")
    (folder / "manifest.jsonl").write_text("".join(rows), "utf-8")


def in_a_room(samples: np.ndarray, seed: int) -> np.ndarray:
    chance = np.random.default_rng(seed)
    shifted = signal.resample_poly(samples, 20, chance.choice([18, 19, 22, 23]))
    echo = 0.02 * chance.normal(size=RATE // 4) * np.exp(-np.linspace(0, 6, RATE // 4))
    echo[0] = 1
    noise = signal.lfilter([0.44], [1, -0.9], chance.normal(size=len(shifted)))
    return signal.fftconvolve(shifted, echo)[: len(shifted)] + 0.08 * shifted.std() * noise


def copy_to_rooms(source: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for number, clip in enumerate(sorted(source.glob("*.flac"))):
        samples = np.concatenate(list(Sound(clip)))
        _write(folder / f"{clip.stem}.wav", 0.5 * in_a_room(samples, number))
    manifest = (source / "manifest.jsonl").read_text("utf-8")
    (folder / "manifest.jsonl").write_text(manifest.replace(".flac", ".wav"), "utf-8")


def _write(path: Path, samples: np.ndarray) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())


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
    parser.add_argument("--stories", type=int, default=200)
    options = parser.parse_args()
    voice(options.data, options.work / "syllables", options.syllables, options.stories)
    copy_to_rooms(options.work / "train", options.work / "rooms")
    hear(options.work)


if __name__ == "__main__":
    main()
