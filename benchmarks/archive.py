"""What a batch costs besides recognition.

    python benchmarks/archive.py DATA [--only rerun folder] [--files N] [--clips N] [--whisper SIZE]

`rerun` times the command over an archive that is already finished and corrected. With --against,
another release takes turns with it, on a catalogue of its own with no corrections. `folder` times
the clips of speech/stories as a folder, beside the same audio as one recording.
"""

import argparse
import json
import re
import sys
import tempfile
import wave
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import av
from whole_command import THIS_CHECKOUT, Cost, run_pipeline

import asr
from speech2title.cache import TranscriptCache
from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Correct
from speech2title.inputs.corpus import read_corpus
from speech2title.storage import file_digest, short_hash

RATE = 16_000
_ROUNDS = 5
_CORRECTED_FIELDS = ("title", "topic", "summary", "people", "places")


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
    checkouts = {"this": THIS_CHECKOUT} | ({"other": options.against} if options.against else {})

    def run(name: str, *python_options: str) -> Cost:
        settings = ["--method", "lead", "--no-repair", "--stories", "one"]
        settings += ["--bert", "none"] * (name == "this")  # only the first run would use it
        command = (scratch / "archive", "--out", scratch / name, *settings)
        return run_pipeline(
            *command,
            cache=scratch / "cache",
            python_options=python_options,
            checkout=checkouts[name],
        )

    texts = [row.text[:150] for row in read_corpus(options.data / "corpus/dev/cctv.jsonl.xz")]
    for number in range(options.files):
        add_recording(scratch, number, texts[number % len(texts)])
    for name in checkouts:
        run(name)
    fill_log(scratch / "this", options.log_entries)
    run("this")  # writes the corrections into every output
    imports = run("this", "-X", "importtime").messages
    whisper = re.search(r"\| +(ctranslate2|onnxruntime|whisper)\b", imports)
    print(f"{options.files:,} finished files, {options.log_entries:,} entries in this one's log")
    print(f"Whisper is {'loaded' if whisper else 'not loaded'}")
    rounds = [{name: run(name) for name in checkouts} for _ in range(_ROUNDS)]
    print_costs(f"Nothing new, median of {_ROUNDS}", rounds)
    new = add_recording(scratch, options.files, texts[0])
    print_costs("One new file", [{name: run(name) for name in checkouts}])
    new.unlink()


class FirstFormat(asr.Transcript):
    """A transcript that is stored as every release can read it."""

    def to_json(self) -> str:
        sentences = [{"start": s.start, "end": s.end, "text": s.text} for s in self.sentences]
        facts = {"problems": [], "duration": self.duration, "language": self.language}
        return json.dumps({"version": 1, "sentences": sentences, **facts})


def add_recording(scratch: Path, number: int, text: str) -> Path:
    path = scratch / "archive" / f"{number // 100:03}" / f"{number}.wav"
    if not path.exists():
        write_wav(path, [number.to_bytes(8)])
        cache = TranscriptCache([scratch / "cache" / "transcripts"], asr.Settings())
        cache.signature = short_hash("small", "fast", "zh")  # the key that every release looks for
        transcript = FirstFormat((asr.Sentence(0, 30, text),), (), 30, "zh")
        cache.store(file_digest(path), transcript)
    return path


def fill_log(folder: Path, entries: int) -> None:
    """Corrections spread evenly over the stories, made as the desk makes them."""
    operations = Operations(folder)
    sources, made = list(operations.recordings()), len(operations.history())
    for first, source in enumerate(sources[made:], made):
        [segment] = operations.view(source).segments
        fields = zip(range(first, entries, len(sources)), cycle(_CORRECTED_FIELDS))
        operations.apply([Correct(source, segment.place, f, f"改正{n}", None) for n, f in fields])


def print_costs(case: str, rounds: list[dict[str, Cost]]) -> None:
    print(case)
    medians = {}
    for name in rounds[0]:
        wall = median(costs[name].wall_seconds for costs in rounds)
        cpu = median(costs[name].cpu_seconds for costs in rounds)
        medians[name] = wall, cpu
        summary = next(line for line in rounds[0][name].messages.splitlines() if "skipped" in line)
        megabytes = rounds[0][name].peak_megabytes
        print(f"  {name}: {wall:.1f} s, {cpu:.1f} CPU s, {megabytes:.0f} MB; {summary}")
    if "other" in medians:
        wall, cpu = (ours / theirs for ours, theirs in zip(*medians.values(), strict=True))
        print(
            f"  this costs {wall:.2f} times the other's wall time, and {cpu:.2f} times its CPU time"
        )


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
    parser.add_argument("--log-entries", type=int, default=50_000)
    parser.add_argument("--against", type=Path, help="another release's checkout, to run in turn")
    parser.add_argument("--keep", type=Path, help="a folder to build in, and to use again")
    parser.add_argument("--clips", type=int)
    parser.add_argument("--whisper", default="small")
    parser.add_argument("--method", default="headline")
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](options, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
