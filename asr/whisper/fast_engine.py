"""Whisper in int8 on the processor, in ONNX Runtime, with one thread for each worker."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from asr.settings import Settings
from asr.sound.audio import SAMPLE_RATE
from asr.whisper.engine import FIRST_MEL_BINS, Engine, Hypothesis, Spans, sample_states
from asr.whisper.files import DECODER, ENCODER, MEMORY, SHAPE, SILENCE
from asr.whisper.output_layer import OutputLayer
from asr.whisper.search import GreedySearch
from asr.whisper.spectrogram import HOP_SAMPLES, WINDOW_FRAMES, log_mel
from asr.whisper.tokens import Tokens
from pretrained.runtime import open_graph

TRAILING_FRAMES = 200  # two seconds of silence show the encoder that the speech is over
LANGUAGE_TRAILING_FRAMES = 800  # enough for turbo to name the language, at a third of the cost
LARGEST_BATCH = 8  # beyond it the decoder gains no speed
BATCH_BYTES = 250_000_000


@dataclass(frozen=True)
class Encoding:
    states: np.ndarray
    seconds: float


class FastEngine(Engine):
    def __init__(self, folder: Path, settings: Settings, cores: int) -> None:
        self._tokens = Tokens(folder, settings)
        self._shape = json.loads((folder / SHAPE).read_text("utf-8"))
        self._encoder = open_graph(folder / ENCODER)
        self._memory = open_graph(folder / MEMORY)
        self._decoder = open_graph(folder / DECODER)
        self._silence = np.load(folder / SILENCE, allow_pickle=False)
        self._output = OutputLayer(folder, self._shape["vocab_size"], settings.language)
        is_int8 = "int8" in self._memory.get_outputs()[0].type
        number_bytes = 1 if is_int8 else self._silence.itemsize
        window_bytes = 2 * self._shape["decoder_layers"] * self._silence.size * number_bytes
        self.workers = cores
        self.locates_languages = self._shape["num_mel_bins"] == FIRST_MEL_BINS
        self.batch_size = max(1, min(LARGEST_BATCH, BATCH_BYTES // window_bytes))

    def encode(self, samples: np.ndarray) -> Encoding:
        """The decoder expects 30 s of states, and those of the padding can be stored ones.

        But turbo keeps the language and the speech's end in them, so it needs its own.
        """
        trailing = TRAILING_FRAMES if self.locates_languages else WINDOW_FRAMES
        states = self._states(samples, trailing)
        padded = np.concatenate([states, self._silence[:, states.shape[1] :]], axis=1)
        return Encoding(padded, len(samples) / SAMPLE_RATE)

    def _states(self, samples: np.ndarray, trailing_frames: int) -> np.ndarray:
        """One window at a time, since the encoder takes one int8 scale for its whole input."""
        frames = min(WINDOW_FRAMES, (len(samples) // HOP_SAMPLES + trailing_frames) // 4 * 4)
        mel = log_mel(samples, self._shape["num_mel_bins"], frames)
        return self._encoder.run(None, {"mel": mel[None]})[0]

    def decode(self, encodings: Sequence[Encoding], prompt: str, language: str) -> list[Hypothesis]:
        active = searches = [GreedySearch(self._tokens, encoding.seconds) for encoding in encodings]
        cache = self._start([encoding.states for encoding in encodings])
        tokens = [self._tokens.opening(prompt, language)] * len(active)
        while active:
            rows = self._output.logits(self._step(tokens, cache))
            for search, logits in zip(active, rows, strict=True):
                search.choose(logits)
            for row in reversed(range(len(active))):
                if active[row].is_done:
                    active = _drop_row(row, active, cache)
            tokens = [search.tokens[-1:] for search in active]
        return [self._tokens.hypothesis(s.tokens, s.log_probability, s.rivals) for s in searches]

    def languages(self, encoding: Encoding, spans: Spans | None) -> list[dict[str, float]]:
        codes = self._tokens.languages
        if not codes:
            return [{"en": 1.0}] * (1 if spans is None else len(spans))
        samples = sample_states(encoding.states[0], spans)
        states = self._step([[self._tokens.start]] * len(samples), self._start([samples]))
        logits = self._output.logits(states)[:, list(codes.values())]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return [dict(zip(codes, (row / row.sum()).tolist(), strict=True)) for row in odds]

    def language_of(self, samples: np.ndarray) -> dict[str, float]:
        if self.locates_languages:
            return super().language_of(samples)
        states = self._states(samples, LANGUAGE_TRAILING_FRAMES)
        return self.languages(Encoding(states, len(samples) / SAMPLE_RATE), None)[0]

    def _start(self, parts: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
        """The decoder's cache: keys and values of the sound, and of no tokens yet."""
        # A window at a time, which stays in the processor's cache.
        memories = [self._memory.run(None, {"states": states}) for states in parts]
        cache = {
            f"memory{number}": np.concatenate(values)
            for number, values in enumerate(zip(*memories, strict=True))
        }
        heads, layers = self._shape["decoder_attention_heads"], self._shape["decoder_layers"]
        shape = (len(cache["memory0"]), heads, 0, self._shape["d_model"] // heads)
        return cache | {f"past{n}": np.zeros(shape, np.float32) for n in range(2 * layers)}

    def _step(self, tokens: list[list[int]], cache: dict[str, np.ndarray]) -> np.ndarray:
        """The state that follows `tokens`, which join the cache."""
        positions = cache["past0"].shape[2] + np.arange(len(tokens[0]), dtype=np.int64)
        feed = cache | {"tokens": np.array(tokens, np.int64), "positions": positions}
        state, *present = self._decoder.run(None, feed)
        cache.update((f"past{number}", values) for number, values in enumerate(present))
        return state


def _drop_row(
    row: int, active: list[GreedySearch], cache: dict[str, np.ndarray]
) -> list[GreedySearch]:
    """Take a finished window out of the batch; the last moves to its place, to copy little."""
    for name, values in cache.items():
        values[row] = values[-1]
        cache[name] = values[:-1]
    return [*active[:row], active[-1], *active[row + 1 :]][:-1]
