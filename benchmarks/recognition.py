"""Speed, character error, sentence ends and peak memory of whole recognition processes.

    python benchmarks/recognition.py DATA                      # speech/human, every system
    python benchmarks/recognition.py DATA --sets stories --systems ours faster-whisper
    python benchmarks/recognition.py DATA --cases              # the awkward files in cases/
    python benchmarks/recognition.py DATA --memory --whisper tiny

DATA holds speech/SET/manifest.jsonl and cases/manifest.jsonl. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import wave
from dataclasses import asdict, dataclass
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import asr
from asr.sound.audio import SAMPLE_RATE, Sound
from benchmarks.recognition_scores import harmful_changes, pooled_error, right_numbers
from benchmarks.recognition_systems import SYSTEMS, TURBO
from speech2title import Options
from speech2title.evaluation.boundaries import boundary_overlap
from speech2title.evaluation.measures import Overlap, character_errors
from speech2title.story_builder import StoryBuilder

Row = dict[str, Any]
RUNNER = Path(__file__).with_name("recognition_systems.py")
SENTENCE_END_TOLERANCE_SECONDS = 1.0
CASE_ERROR_LIMIT = 0.3
MEMORY_MINUTES = (18, 180)
COLUMNS = (
    "System",
    "Seconds",
    "CPU seconds",
    "× real time",
    "Peak MB",
    "Error before repair",
    "After",
    "Harmful repairs",
    "Right numbers",
    "Sentence-end F1",
)


@dataclass(frozen=True)
class Run:
    outputs: list[Row]
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def run_system(system: str, paths: list[Path], language: str, options: argparse.Namespace) -> Run:
    """One process from start to exit, with an empty transcript cache unless one is given."""
    command = [sys.executable, str(RUNNER), system, options.whisper, language, *map(str, paths)]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        environment = os.environ | {"SPEECH2TITLE_CACHE": str(options.cache or scratch)}
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            sys.exit(f"{system} failed")
        output.seek(0)
        outputs = [json.loads(line) for line in output]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Run(outputs, seconds, usage.ru_utime + usage.ru_stime, megabytes)


def read_manifest(folder: Path) -> tuple[list[Row], list[Path]]:
    lines = (folder / "manifest.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    return rows, [folder / row["audio"] for row in rows]


def text_of(output: Row) -> str:
    return " ".join(text for _, _, text in output["sentences"])


def repaired(output: Row, language: str) -> str:
    """A peer's text after our repair, which then has none of Whisper's probabilities to go by."""
    sentences = tuple(asr.Sentence(*sentence) for sentence in output["sentences"])
    transcript = asr.Transcript(sentences, (), sentences[-1].end if sentences else 0, language)
    result = _builder().from_transcript(transcript, "peer", whole=True)
    return " ".join(story.text for story in result.stories)


@cache
def _builder() -> StoryBuilder:
    return StoryBuilder(Options())


def sentence_end_f1(outputs: list[Row], rows: list[Row]) -> float:
    """Each pause in the reference can be claimed once. A recording's own end doesn't count."""
    total = Overlap(0, 0, 0)
    for output, row in zip(outputs, rows, strict=True):
        ends = [0.0] + [end for _, end, _ in output["sentences"][:-1]]
        expected = [(sentence["start"], sentence["end"]) for sentence in row["sentences"]]
        found = [(end, end) for end in ends]
        total += boundary_overlap(found, expected, SENTENCE_END_TOLERANCE_SECONDS)
    return total.f1


def kept_run(system: str, name: str, paths: list[Path], options: argparse.Namespace) -> Run:
    file = options.runs and options.runs / f"{name}-{options.every}-{system}.json"
    if file and file.exists():
        return Run(**json.loads(file.read_text()))
    run = run_system(system, paths, language_of(name), options)
    if file:
        file.write_text(json.dumps(asdict(run)))
    return run


def language_of(name: str) -> str:
    return "en" if name == "english" else "zh"


def scores(run: Run, rows: list[Row], language: str) -> list[str]:
    said, texts = [row["text"] for row in rows], list(map(text_of, run.outputs))
    if "unrepaired" in run.outputs[0]:
        before, after = [output["unrepaired"] for output in run.outputs], texts
    else:
        before, after = texts, [repaired(output, language) for output in run.outputs]
    return [
        *(f"{pooled_error(side, said):.2%}" for side in (before, after)),
        "{} of {}".format(*harmful_changes(before, after, said)),
        "{} of {}".format(*right_numbers(after, said)),
        f"{sentence_end_f1(run.outputs, rows):.3f}",
    ]


def compare(name: str, options: argparse.Namespace) -> None:
    rows, paths = read_manifest(options.data / "speech" / name)
    rows, paths = rows[:: options.every], paths[:: options.every]
    audio_seconds = sum(asr.probe(path).duration or 0 for path in paths)
    # All run before any is scored, since a child's peak memory starts from its parent's.
    runs = {system: kept_run(system, name, paths, options) for system in options.systems}
    print(f"\n{name}: {len(paths)} recordings, {audio_seconds:.0f} s, whisper {options.whisper}\n")
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for system, run in runs.items():
        print(
            f"| {system} | {run.seconds:.1f} | {run.cpu_seconds:.0f} "
            f"| {audio_seconds / run.seconds:.1f} | {run.peak_megabytes:.0f} |",
            " | ".join(scores(run, rows, language_of(name))),
            "|",
            flush=True,
        )


def judge_case(row: Row, output: Row) -> tuple[bool, str]:
    if "error" in output:
        return row["expect"] == "error", output["error"].rpartition(": ")[2]
    count = len(output["sentences"])
    if row["expect"] != "speech":
        return row["expect"] == "no_speech" and not count, f"{count} sentences"
    rate = character_errors(text_of(output), row["text"]).rate
    is_right = rate <= CASE_ERROR_LIMIT and count >= row.get("min_sentences", 1)
    return is_right, "; ".join([f"{rate:.1%} error, {count} sentences", *output["warnings"]])


def check_cases(options: argparse.Namespace) -> None:
    rows, paths = read_manifest(options.data / "cases")
    outputs = run_system("ours", paths, "zh", options).outputs
    verdicts = [judge_case(row, output) for row, output in zip(rows, outputs, strict=True)]
    for row, (is_right, detail) in zip(rows, verdicts, strict=True):
        print(f"{'ok   ' if is_right else 'WRONG'} {row['audio']} ({row['expect']}): {detail}")
    if not all(is_right for is_right, _ in verdicts):
        sys.exit(1)


def write_repeated(sources: list[Path], minutes: int, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        for piece in (piece for source in cycle(sources) for piece in Sound(source)):
            file.writeframes((piece.clip(-1, 1) * 32767).astype("<i2").tobytes())
            if file.getnframes() >= minutes * 60 * SAMPLE_RATE:
                break


def measure_memory(options: argparse.Namespace) -> None:
    _, sources = read_manifest(options.data / "speech" / options.sets[0])
    for minutes in MEMORY_MINUTES:
        with tempfile.TemporaryDirectory() as folder:
            write_repeated(sources, minutes, path := Path(folder, "long.wav"))
            run = run_system("ours", [path], "zh", options)
        print(
            f"{minutes} minutes: peak {run.peak_megabytes:.0f} MB, {run.cpu_seconds:.0f} CPU s",
            flush=True,
        )


def fetch_untimed(options: argparse.Namespace) -> None:
    """In processes of their own, since a child's peak memory starts from its parent's."""
    wanted = [["--whisper", options.whisper]]
    systems = [] if options.cases or options.memory else options.systems
    if "ours-turbo" in systems:
        wanted.append(["--whisper", TURBO])
    if any(system.startswith("faster-whisper") for system in systems):
        wanted.append(["--whisper", options.whisper, "--device", "cuda"])
    for arguments in wanted:
        command = [sys.executable, "-m", "speech2title", "fetch", *arguments]
        subprocess.run(command, cwd=RUNNER.parents[1], capture_output=True, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=["human"], help="folders of DATA/speech")
    parser.add_argument("--systems", nargs="+", default=list(SYSTEMS), choices=list(SYSTEMS))
    parser.add_argument("--every", type=int, default=1, help="take every Nth recording")
    parser.add_argument("--whisper", default="small")
    parser.add_argument("--cache", type=Path, help="reuse our transcripts; voids our timings")
    parser.add_argument("--runs", type=Path, help="keep each finished run here, and carry on")
    parser.add_argument("--cases", action="store_true")
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    fetch_untimed(options)
    if options.cases:
        check_cases(options)
    elif options.memory:
        measure_memory(options)
    else:
        for name in options.sets:
            compare(name, options)


if __name__ == "__main__":
    main()
