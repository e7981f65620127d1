"""openai-whisper in PyTorch, from the same hub weights or from a `.pt` file."""

import pickle
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import whisper
from safetensors import SafetensorError
from whisper.decoding import DecodingTask
from whisper.tokenizer import get_tokenizer

from asr.settings import Settings
from asr.whisper.engine import (
    FIRST_MEL_BINS,
    MAX_TOKENS,
    Engine,
    Hypothesis,
    Spans,
    sample_states,
    unknown_language,
)
from asr.whisper.spectrogram import log_mel
from pretrained import WeightsError
from pretrained.tensors import Tensors

# From the hub's names to openai-whisper's, applied in this order.
RENAMINGS = (
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("final_layer_norm", "mlp_ln"),
    ("_layer_norm", "_ln"),
    ("layers", "blocks"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
)
DIMENSIONS = {
    "n_mels": "num_mel_bins",
    "n_vocab": "vocab_size",
    "n_audio_ctx": "max_source_positions",
    "n_audio_state": "d_model",
    "n_audio_head": "encoder_attention_heads",
    "n_audio_layer": "encoder_layers",
    "n_text_ctx": "max_target_positions",
    "n_text_state": "d_model",
    "n_text_head": "decoder_attention_heads",
    "n_text_layer": "decoder_layers",
}


class OpenaiEngine(Engine):
    # Its cache hangs on the model, so threads can't share it; in floats, batches sway results.
    workers = batch_size = 1

    def __init__(self, weights: Path, settings: Settings, cores: int) -> None:
        if settings.device == "cuda" and not torch.cuda.is_available():
            raise WeightsError("no CUDA device was found; use --device cpu")
        torch.set_num_threads(cores)
        self._model = model = load_whisper(weights).to(settings.device)
        self._tokenizer = get_tokenizer(model.is_multilingual, num_languages=model.num_languages)
        known = self._tokenizer.all_language_codes if model.is_multilingual else ("en",)
        if settings.language not in known:
            raise unknown_language(settings)
        self.locates_languages = model.dims.n_mels == FIRST_MEL_BINS

    @torch.no_grad()
    def encode(self, samples: np.ndarray) -> torch.Tensor:
        mel = torch.from_numpy(log_mel(samples, self._model.dims.n_mels))
        return self._model.encoder(mel[None].to(self._model.device))

    def decode(
        self, encodings: Sequence[torch.Tensor], prompt: str, language: str
    ) -> list[Hypothesis]:
        options = whisper.DecodingOptions(
            language=language, prompt=prompt or None, sample_len=MAX_TOKENS, fp16=False
        )
        results = [DecodingTask(self._model, options).run(states)[0] for states in encodings]
        return [
            Hypothesis(
                self._tokenizer.decode_with_timestamps(result.tokens),
                result.avg_logprob,
                len(result.tokens) >= MAX_TOKENS,
            )
            for result in results
        ]

    @torch.no_grad()
    def languages(self, encoding: torch.Tensor, spans: Spans | None) -> list[dict[str, float]]:
        if not self._model.is_multilingual:
            return [{"en": 1.0}] * (1 if spans is None else len(spans))
        tokenizer, device = self._tokenizer, self._model.device
        states = torch.from_numpy(sample_states(encoding[0].cpu().numpy(), spans)).to(device)
        logits = self._model.logits(torch.full((len(states), 1), tokenizer.sot).to(device), states)
        odds = logits[:, 0, list(tokenizer.all_language_tokens)].softmax(dim=1).tolist()
        return [dict(zip(tokenizer.all_language_codes, row, strict=True)) for row in odds]


def load_whisper(weights: Path) -> whisper.Whisper:
    """An openai-whisper model from a `.pt` file, or from a folder in the hub's layout."""
    try:
        if weights.is_file():
            stored = torch.load(weights, map_location="cpu", weights_only=True)  # runs no code
            dimensions, state = stored["dims"], stored["model_state_dict"]
        else:
            tensors = Tensors(weights)
            dimensions = {ours: tensors.config[theirs] for ours, theirs in DIMENSIONS.items()}
            names = [name for name in tensors.names() if not name.startswith("proj_out")]
            state = {_rename(name): torch.from_numpy(tensors[name]) for name in names}
        model = whisper.Whisper(whisper.ModelDimensions(**dimensions))
        model.load_state_dict(state)
    except (
        *(OSError, EOFError, LookupError, RuntimeError, TypeError, ValueError),
        *(pickle.UnpicklingError, SafetensorError),
    ) as error:
        raise WeightsError(f"{weights}: not whole Whisper weights; fetch them again") from error
    return model.eval()


def _rename(name: str) -> str:
    for theirs, ours in RENAMINGS:
        name = name.replace(theirs, ours)
    return name
