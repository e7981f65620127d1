"""The fast engine on a GPU: the same int8 weights, all in CTranslate2."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from ctranslate2 import DataType, StorageView, get_cuda_device_count, models

from asr.settings import Settings
from asr.whisper.engine import FIRST_MEL_BINS, MAX_TOKENS, Engine, Hypothesis, Spans, sample_states
from asr.whisper.spectrogram import log_mel
from asr.whisper.tokens import Tokens
from pretrained import WeightsError


def check_device() -> None:
    try:
        count = get_cuda_device_count()
    except RuntimeError:  # there is no driver
        count = 0
    if not count:
        raise WeightsError("no CUDA device was found; use --device cpu")


class CudaEngine(Engine):
    workers, batch_size = 1, 16

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._tokens = Tokens(folder, settings)
        self._model = models.Whisper(str(folder), device=settings.device, compute_type="auto")
        self.locates_languages = self._model.n_mels == FIRST_MEL_BINS

    def encode(self, samples: np.ndarray) -> np.ndarray:
        mel = np.ascontiguousarray(log_mel(samples, self._model.n_mels)[None])
        states = self._model.encode(StorageView.from_array(mel), to_cpu=True)
        return np.array(states.to(DataType.float32))

    def decode(
        self, encodings: Sequence[np.ndarray], prompt: str, language: str
    ) -> list[Hypothesis]:
        results = self._model.generate(
            StorageView.from_array(np.concatenate(encodings)),
            [self._tokens.opening(prompt, language)] * len(encodings),
            beam_size=1,
            max_length=2 * MAX_TOKENS,  # CTranslate2 decodes half of this
            return_scores=True,
        )
        return [self._tokens.hypothesis(r.sequences_ids[0], r.scores[0]) for r in results]

    def languages(self, encoding: np.ndarray, spans: Spans | None) -> list[dict[str, float]]:
        if not self._tokens.languages:
            return [{"en": 1.0}] * (1 if spans is None else len(spans))
        states = StorageView.from_array(sample_states(encoding[0], spans))
        return [
            {token.strip("<|>"): probability for token, probability in found}
            for found in self._model.detect_language(states)
        ]
