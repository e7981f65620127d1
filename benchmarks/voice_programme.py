"""Reads a programme's subtitles aloud, so that it can be split from its sound.

    python benchmarks/voice_programme.py DATA NAME OUT VOICES [--music]

NAME is a file in DATA/programmes/dev. Its recording, with its answers at the new times, is added
to OUT, which `stories.py --only programmes --folder OUT` scores. DATA/tools/speak.py says what to
install, and what VOICES is. This script also needs pysubs2, but not speech2title.
"""

import argparse
import json
import random
import runpy
from bisect import bisect_right
from pathlib import Path

import numpy as np
import pysubs2
import soundfile
from scipy.signal import resample_poly

RATE = 24_000
ANCHOR, REPORTERS = "zf_xiaoxiao", ("zm_yunjian", "zm_yunxi", "zf_xiaoyi", "zm_yunyang")
ANCHOR_CUES = 6
# They overlap, so that no pause gives a boundary away.
PAUSE_WITHIN, PAUSE_BETWEEN = (0.15, 0.9), (0.5, 1.3)
MUSIC_LEVEL = 0.2  # of the speech's


def voiced(programme: dict, subtitles: Path, speak: dict, voices: Path) -> tuple[np.ndarray, dict]:
    speaker, chance = speak["Speaker"](voices), random.Random(0)
    parts = sorted([*programme["stories"], *programme.get("other", ())], key=lambda p: p["start"])
    starts, sounds, length, heard = [part["start"] for part in parts], [], 0, {}
    for cue in pysubs2.load(str(subtitles)):
        number = max(bisect_right(starts, (cue.start + cue.end) / 2000) - 1, 0)
        times = heard.setdefault(number, [])
        voice = ANCHOR if len(times) < ANCHOR_CUES else REPORTERS[number % len(REPORTERS)]
        pause = np.zeros(int(RATE * chance.uniform(*PAUSE_WITHIN if times else PAUSE_BETWEEN)), "f")
        said = [speaker.say(piece, voice) for piece in speak["pieces"](cue.plaintext)]
        start, length = length + len(pause), length + len(pause) + sum(map(len, said))
        sounds += [pause, *said]
        times.append((start / RATE, length / RATE))
    for number, times in heard.items():
        parts[number].update(start=times[0][0], end=times[-1][1])
    return np.concatenate(sounds), programme


def over_music(speech: np.ndarray, path: Path) -> np.ndarray:
    music, rate = soundfile.read(path, always_2d=True)
    bed = np.resize(resample_poly(music.mean(1), RATE, rate), len(speech))
    return speech + bed * MUSIC_LEVEL * speech.std() / bed.std()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "name", "out", "voices"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--music", action="store_true")
    options = parser.parse_args()
    folder, recording = options.data / "programmes/dev", options.name.with_suffix(".flac")
    rows = map(json.loads, (folder / "manifest.jsonl").read_bytes().splitlines())
    programme = next(row for row in rows if row["file"] == options.name.name)
    speak = runpy.run_path(str(options.data / "tools/speak.py"))
    sound, programme = voiced(programme, folder / options.name, speak, options.voices)
    if options.music:
        sound = over_music(sound, options.data / "cases/music_only.opus")
    options.out.mkdir(parents=True, exist_ok=True)
    soundfile.write(options.out / recording, sound / max(1, np.abs(sound).max()), RATE)
    with (options.out / "manifest.jsonl").open("a", encoding="utf-8") as manifest:
        print(json.dumps(programme | {"file": recording.name}), file=manifest)


if __name__ == "__main__":
    main()
