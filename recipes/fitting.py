"""The training loop and the export that the heads share."""

import io
import random
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from pretrained.heads import Heads
from recipes.shipping import ship
from titling.head_files import HEADS

Example = TypeVar("Example")
PADDING = -1e4
_WARM_UP_STEPS = 100


def precision() -> torch.autocast:
    """bfloat16 is several times as fast where the processor has it, and far slower elsewhere."""
    return torch.autocast("cpu", torch.bfloat16, torch.cpu.get_capabilities()["avx512_bf16"])


def padded(arrays: Sequence[np.ndarray], fill: float = 0) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.full((len(arrays), *shape), fill, arrays[0].dtype)
    for row, array in enumerate(arrays):
        stacked[(row, *map(slice, array.shape))] = array
    return torch.from_numpy(stacked)


def padding_for(lengths: Sequence[int]) -> Tensor:
    return padded([np.zeros(length, np.float32) for length in lengths], PADDING)


def batches(
    examples: Sequence[Example], length: Callable[[Example], int], size: int, seed: int
) -> list[list[Example]]:
    """Shuffled batches, each of about one length so that little of it is padding."""
    chance = random.Random(seed)
    ordered = sorted(examples, key=lambda example: length(example) + 24 * chance.random())
    found = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(found)
    return found


def fit(
    network: nn.Module,
    epochs: Sequence[Sequence[Any]],
    loss: Callable[[Any], Tensor],
    rate: float,
    checkpoint: Path,
    after_epoch: Callable[[], str],
) -> None:
    """Train on each epoch's batches, going on from the checkpoint if there is one."""
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    done, total = 0, sum(map(len, epochs))
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for number in range(done, len(epochs)):
        torch.manual_seed(number)
        network.train()
        losses = []
        for step, batch in enumerate(epochs[number], sum(map(len, epochs[:number]))):
            share = min((step + 1) / _WARM_UP_STEPS, 1, 2 * (1 - step / total))
            optimiser.param_groups[0]["lr"] = rate * share
            with precision():
                value = loss(batch)
            optimiser.zero_grad()
            value.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            losses.append(value.item())
        torch.save((number + 1, network.state_dict(), optimiser.state_dict()), checkpoint)
        network.eval()
        with torch.no_grad(), precision():
            print(f"epoch {number + 1}: loss {np.mean(losses):.3f}; {after_epoch()}", flush=True)
    network.eval()


def export(
    network: nn.Module,
    inputs: dict[str, Tensor],
    fixed: dict[str, Sequence[int]],
    name: str,
    heads: Heads = HEADS,
) -> None:
    """Ship an ONNX graph with half-size weights. Inputs may vary on every axis but the `fixed`."""
    axes = {
        key: {axis: f"{key}{axis}" for axis in range(value.ndim) if axis not in fixed.get(key, ())}
        for key, value in inputs.items()
    }
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(), tuple(inputs.values()), file, input_names=list(inputs),
            dynamic_axes=axes, opset_version=17, dynamo=False,
        )  # fmt: skip
    model = onnx.load_from_string(file.getvalue())
    for weight in model.graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT:
            full, values = weight.name, numpy_helper.to_array(weight)
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{full}.half"))
            cast = helper.make_node("Cast", [weight.name], [full], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    for node in model.graph.node:
        node.doc_string = ""  # it would hold the paths of the machine that trained it
    ship(heads, name, model.SerializeToString())
