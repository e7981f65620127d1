"""Whisper in int8: the encoder in ONNX Runtime, the decoder in CTranslate2, a worker per core."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import ctranslate2
import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from asr.engine import MAX_TOKENS, Hypothesis, sample_states, unknown_language
from asr.errors import WeightsError
from asr.records import Settings
from asr.spectrogram import log_mel
from asr.weights import ENCODER


class FastEngine:
    def __init__(self, folder: Path, settings: Settings, cores: int) -> None:
        on_gpu = settings.device == "cuda"
        if on_gpu and not ctranslate2.get_cuda_device_count():
            raise WeightsError("no CUDA device was found; use --device cpu")
        self.workers, self.batch_size = (1, 16) if on_gpu else (cores, 8)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._model = ctranslate2.models.Whisper(
            str(folder),
            device=settings.device,
            compute_type="auto" if on_gpu else "int8",
            inter_threads=self.workers,
            intra_threads=1,
        )
        self._encoder = None if on_gpu else _open_encoder(folder / ENCODER)
        self._task = self._task_tokens(settings)
        self._first_timestamp = self._tokenizer.token_to_id("<|notimestamps|>") + 1

    def encode(self, samples: np.ndarray) -> np.ndarray:
        mel = log_mel(samples, self._model.n_mels)[None]
        if self._encoder is None:
            states = self._model.encode(ctranslate2.StorageView.from_array(mel), to_cpu=True)
            return np.array(states.to(ctranslate2.DataType.float32))
        return self._encoder.run(None, {"mel": mel})[0]

    def decode(self, encodings: Sequence[np.ndarray], prompt: str) -> list[Hypothesis]:
        tokens = self._task
        if prompt:
            previous = self._tokenizer.encode(f"<|startofprev|>{prompt}", add_special_tokens=False)
            tokens = previous.ids + tokens
        results = self._model.generate(
            ctranslate2.StorageView.from_array(np.concatenate(encodings)),
            [tokens] * len(encodings),
            beam_size=1,
            max_length=2 * MAX_TOKENS,  # CTranslate2 decodes half of this
            return_scores=True,
        )
        return [self._hypothesis(result.sequences_ids[0], result.scores[0]) for result in results]

    def languages(
        self, encoding: np.ndarray, spans: Sequence[tuple[float, float]]
    ) -> list[dict[str, float]]:
        if not spans or not self._model.is_multilingual:
            return [{"en": 1.0} for _ in spans]
        states = ctranslate2.StorageView.from_array(sample_states(encoding[0], spans))
        return [
            {token.strip("<|>"): probability for token, probability in found}
            for found in self._model.detect_language(states)
        ]

    def _task_tokens(self, settings: Settings) -> list[int]:
        names = ["startoftranscript", settings.language, "transcribe"]
        if settings.language == "en" and not self._model.is_multilingual:
            names = names[:1]
        tokens = [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]
        if None in tokens or (len(names) > 1 and not self._model.is_multilingual):
            raise unknown_language(settings)
        return tokens

    def _hypothesis(self, tokens: list[int], score: float) -> Hypothesis:
        parts = []
        for is_time, group in groupby(tokens, lambda token: token >= self._first_timestamp):
            if is_time:
                parts += [f"<|{(token - self._first_timestamp) * 0.02:.2f}|>" for token in group]
            else:
                parts.append(self._tokenizer.decode(list(group)))
        return Hypothesis("".join(parts), score, len(tokens) >= MAX_TOKENS - 1)


def _open_encoder(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
