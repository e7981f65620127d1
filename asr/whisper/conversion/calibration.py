"""Find the encoder's outlier channels, by running it in NumPy on a few seconds of speech.

int8 takes one scale for a layer's whole input, so a few large channels would leave the rest only
a few levels. Knowing them lets the graph move their size into the weights (SmoothQuant).
"""

from pathlib import Path

import numpy as np

from asr.sound.audio import Sound
from asr.whisper.spectrogram import log_mel
from pretrained.tensors import Tensors

SAMPLE = Path(__file__).with_name("calibration.opus")
SAMPLE_FRAMES = 1200


def input_peaks(tensors: Tensors) -> dict[str, np.ndarray]:
    """For each linear layer of the encoder, the largest magnitude in each input channel."""
    peaks = {}

    def linear(state: np.ndarray, name: str) -> np.ndarray:
        peaks[name] = np.abs(state).max(axis=0)
        weight, bias = tensors.linear(name)
        return state @ weight.T + bias

    state = _embed(tensors)
    heads = tensors.config["encoder_attention_heads"]
    for number in range(tensors.config["encoder_layers"]):
        name = f"encoder.layers.{number}"
        normed = _normalise(state, *tensors.linear(f"{name}.self_attn_layer_norm"))
        projected = [linear(normed, f"{name}.self_attn.{part}_proj") for part in "qkv"]
        state = state + linear(_attend(projected, heads), f"{name}.self_attn.out_proj")
        normed = _normalise(state, *tensors.linear(f"{name}.final_layer_norm"))
        state = state + linear(_gelu(linear(normed, f"{name}.fc1")), f"{name}.fc2")
    return peaks


def _embed(tensors: Tensors) -> np.ndarray:
    samples = np.concatenate(list(Sound(SAMPLE)))
    state = log_mel(samples, tensors.config["num_mel_bins"], SAMPLE_FRAMES)
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        weight, bias = tensors.linear(name)
        spans = np.lib.stride_tricks.sliding_window_view(np.pad(state, ((0, 0), (1, 1))), 3, 1)
        state = _gelu(np.tensordot(weight, spans[:, ::stride], ((1, 2), (0, 2))) + bias[:, None])
    return state.T + tensors["encoder.embed_positions.weight"][: state.shape[1]]


def _attend(projected: list[np.ndarray], heads: int) -> np.ndarray:
    query, key, value = (part.reshape(len(part), heads, -1).swapaxes(0, 1) for part in projected)
    scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    mixed = weights @ value / weights.sum(axis=-1, keepdims=True)
    return mixed.swapaxes(0, 1).reshape(projected[0].shape)


def _normalise(state: np.ndarray, scale: np.ndarray, shift: np.ndarray) -> np.ndarray:
    centred = state - state.mean(axis=1, keepdims=True)
    return centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5) * scale + shift


def _gelu(state: np.ndarray) -> np.ndarray:
    return 0.5 * state * (1 + np.tanh(0.7978846 * state * (1 + 0.044715 * state * state)))
