"""Weights as the Hugging Face hub lays them out, read with NumPy alone."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

Array = np.ndarray


def _plain_name(stored: str) -> str:
    """Without the model's prefix, and with today's names for a normalisation's two tensors."""
    name = stored.removeprefix("model.").removeprefix("bert.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


class Tensors:
    """The tensors of one or several safetensors shards, each read when asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = self.read_json("config.json")
        self._shards = {
            _plain_name(name): (path, name)
            for path in sorted(folder.glob("model*.safetensors"))
            for name in list(safe_open(path, "numpy").keys())
        }

    def read_json(self, name: str) -> dict[str, Any]:
        return json.loads((self.folder / name).read_text("utf-8"))

    def names(self) -> list[str]:
        return list(self._shards)

    def __getitem__(self, name: str) -> Array:
        path, stored_name = self._shards[name]
        # An open shard would keep all that was read from it in memory.
        with safe_open(path, "numpy") as shard:
            return shard.get_tensor(stored_name).astype(np.float32, copy=False)

    def linear(self, *layers: str) -> tuple[Array, Array]:
        """Weight and bias of the layers stacked into one; `k_proj` has no bias, so gets zeros."""
        weights = [self[f"{layer}.weight"] for layer in layers]
        biases = [
            self[f"{layer}.bias"] if f"{layer}.bias" in self._shards else np.zeros(len(weight))
            for layer, weight in zip(layers, weights, strict=True)
        ]
        return np.concatenate(weights), np.concatenate(biases).astype(np.float32)
