"""What a batch costs besides recognition.

    python benchmarks/archive.py DATA [--only rerun folder] [--files N] [--clips N] [--whisper SIZE]

`rerun` times the command over an archive that is already finished. `folder` times the clips of
speech/stories as a folder, beside the same audio as one recording.
"""

import argparse
import re
import sys
import tempfile
import wave
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import av
from whole_command import run_pipeline

import asr
from speech2title.cache import TranscriptCache
from speech2title.readers.corpus import read_corpus
from speech2title.storage import file_digest

RATE = 16_000


def write_wav(path: Path, pieces: Iterable[bytes]) -> float:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for piece in pieces:
            file.writeframes(piece)
        return file.getnframes() / RATE


def decoded(path: Path) -> bytes:
    resampler = av.AudioResampler("s16", "mono", RATE)
    with av.open(str(path)) as clip:
        frames = (part for frame in clip.decode(audio=0) for part in resampler.resample(frame))
        return b"".join(frame.to_ndarray().tobytes() for frame in frames)


def rerun(options: argparse.Namespace, scratch: Path) -> None:
    """The first run finds its transcripts in the cache, which spares weeks of recognition."""
    cache = TranscriptCache([scratch / "cache" / "transcripts"], asr.Settings())
    rows = cycle(read_corpus(options.data / "corpus" / "dev" / "cctv.jsonl.xz"))
    for number, row in zip(range(options.files), rows, strict=False):
        path = scratch / "archive" / f"{number // 100:03}" / f"{number}.wav"
        write_wav(path, [number.to_bytes(8)])
        sentence = asr.Sentence(0, 30, row.text[:150])
        cache.store(file_digest(path), asr.Transcript((sentence,), (), 30, "zh"))
    command = (scratch / "archive", "--out", scratch / "out", "--method", "lead", "--no-repair")
    run_pipeline(*command, "--stories", "one", cache=scratch / "cache")
    cost = run_pipeline(
        *command, "--stories", "one", cache=scratch / "cache", python_options=("-X", "importtime")
    )
    whisper = re.search(r"\| +(ctranslate2|onnxruntime|whisper)\b", cost.messages)
    print(
        f"Rerun over {options.files:,} finished files: {cost.wall_seconds:.1f} s "
        f"({cost.cpu_seconds:.1f} CPU s), Whisper {'loaded' if whisper else 'not loaded'}"
    )
    print("  " + next(line for line in cost.messages.splitlines() if "skipped" in line))


def folder(options: argparse.Namespace, scratch: Path) -> None:
    asr.fetch_weights(asr.Settings(options.whisper))
    clips = sorted((options.data / "speech" / "stories").glob("*.opus"))[: options.clips]
    for clip in clips:
        write_wav(scratch / "clips" / f"{clip.stem}.wav", [decoded(clip)])
    seconds = write_wav(scratch / "joined" / "all.wav", map(decoded, clips))
    print(f"{len(clips)} clips, {seconds / 60:.0f} min, whisper-{options.whisper}")
    costs = {}
    settings = ("--whisper", options.whisper, "--method", options.method)
    for name in ("joined", "clips"):
        command = (scratch / name, "--out", scratch / f"{name} out", *settings)
        costs[name] = cost = run_pipeline(*command, cache=scratch / f"{name} cache")
        print(
            f"  {name}: {seconds / cost.wall_seconds:.1f} × real time, {cost.cpu_seconds:.0f} CPU s"
        )
    joined, apart = costs.values()
    print(
        f"  the folder runs at {joined.wall_seconds / apart.wall_seconds:.0%} of the speed "
        f"({joined.cpu_seconds / apart.cpu_seconds:.0%} by CPU time)"
    )


def main() -> None:
    parts = {"rerun": rerun, "folder": folder}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--clips", type=int)
    parser.add_argument("--whisper", default="small")
    parser.add_argument("--method", default="headline")
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](options, Path(scratch))


if __name__ == "__main__":
    main()
