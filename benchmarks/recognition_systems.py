"""One recogniser as a whole process, for `recognition.py` to time.

Usage: recognition_systems.py SYSTEM WHISPER LANGUAGE RECORDING...
Prints one JSON line a recording: its sentences as [start, end, text], and any warnings.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import asr

Output = dict[str, Any]
TURBO = "large-v3-turbo"
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ours(whisper: str, language: str, paths: list[Path]) -> Iterator[Output]:
    """The whole job, as the product runs it: recognition, repair, stories and titles."""
    from speech2title import Options, Result
    from speech2title.pipeline import Pipeline

    pipeline = Pipeline(Options(whisper=whisper, language=language))
    for path, result in pipeline.title_files(paths):
        if not isinstance(result, Result):
            yield {"error": str(result)}
            continue
        sentences = [sentence for segment in result.segments for sentence in segment.sentences]
        heard = pipeline.transcriber.cache.load(pipeline.transcriber.fingerprint(path).digest)
        yield {
            "sentences": [(s.start, s.end, s.text) for s in sentences],
            "unrepaired": " ".join(sentence.text for sentence in heard.sentences),
            "warnings": [*result.warnings, *(w for s in result.stories for w in s.warnings)],
        }


def ours_turbo(_: str, language: str, paths: list[Path]) -> Iterator[Output]:
    return ours(TURBO, language, paths)


def openai_whisper(whisper: str, language: str, paths: list[Path]) -> Iterator[Output]:
    """Its own greedy `transcribe`, on the same weights."""
    import torch

    from asr.whisper.openai_engine import load_whisper
    from asr.whisper.weights import original_weights

    torch.set_num_threads(CORES)
    model = load_whisper(original_weights(whisper, None))
    for path in paths:
        result = model.transcribe(_samples(path), language=language, temperature=0, fp16=False)
        yield {"sentences": [(s["start"], s["end"], s["text"]) for s in result["segments"]]}


def faster_whisper(
    whisper: str, language: str, paths: list[Path], workers: int = 1
) -> Iterator[Output]:
    """Batched, int8, greedy, with no prompt: its fastest settings, and its most accurate."""
    from faster_whisper import BatchedInferencePipeline, WhisperModel

    folder = str(asr.fetch_weights(asr.Settings(whisper, device="cuda")))  # CTranslate2's copy
    threads = CORES // workers
    model = WhisperModel(
        folder, "cpu", compute_type="int8", cpu_threads=threads, num_workers=workers
    )

    def transcribe(path: Path) -> Output:
        segments, _ = BatchedInferencePipeline(model).transcribe(
            _samples(path), language=language, beam_size=1, batch_size=8
        )
        return {"sentences": [(s.start, s.end, s.text) for s in segments]}

    with ThreadPoolExecutor(workers) as pool:
        longest_first = sorted(paths, key=lambda path: -path.stat().st_size)
        futures = {path: pool.submit(transcribe, path) for path in longest_first}
        yield from (futures[path].result() for path in paths)


def faster_whisper_workers(whisper: str, language: str, paths: list[Path]) -> Iterator[Output]:
    """The same with a recording on each core, in place of all cores on one recording."""
    return faster_whisper(whisper, language, paths, workers=min(CORES, len(paths)))


def _samples(path: Path) -> Any:
    """Our decoder for all: openai-whisper's needs ffmpeg, and faster-whisper's an older PyAV."""
    import numpy as np

    from asr.sound.audio import Sound

    return np.concatenate(list(Sound(path)))


SYSTEMS: dict[str, Callable[[str, str, list[Path]], Iterator[Output]]] = {
    "ours": ours,
    "ours-turbo": ours_turbo,
    "openai-whisper": openai_whisper,
    "faster-whisper": faster_whisper,
    "faster-whisper-workers": faster_whisper_workers,
}

if __name__ == "__main__":
    system, whisper, language, *recordings = sys.argv[1:]
    for output in SYSTEMS[system](whisper, language, list(map(Path, recordings))):
        print(json.dumps(output), flush=True)
