"""Write OpenAI's weights as an int8 CTranslate2 model, without torch."""

import json
from pathlib import Path
from typing import Any

from ctranslate2.specs import WhisperSpec

from asr.whisper.tokens import TIMESTAMP_SECONDS
from pretrained.tensors import Tensors


def write_ctranslate2(tensors: Tensors, folder: Path) -> None:
    config = tensors.config
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_encoder(spec.encoder, tensors)
    _fill_decoder(spec.decoder, tensors)
    generation = tensors.read_json("generation_config.json")
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.register_vocabulary(_vocabulary(tensors))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _vocabulary(tensors: Tensors) -> list[str]:
    tokenizer = json.loads((tensors.folder / "tokenizer.json").read_text("utf-8"))
    ids = tokenizer["model"]["vocab"] | {t["content"]: t["id"] for t in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    unlisted = tensors.config["vocab_size"] - len(tokens)
    return tokens + [f"<|{step * TIMESTAMP_SECONDS:.2f}|>" for step in range(unlisted)]


def _fill_encoder(encoder: Any, tensors: Tensors) -> None:
    _fill_linear(encoder.conv1, tensors, "encoder.conv1")
    _fill_linear(encoder.conv2, tensors, "encoder.conv2")
    _fill_stack(encoder, tensors, "encoder")


def _fill_decoder(decoder: Any, tensors: Tensors) -> None:
    decoder.embeddings.weight = decoder.projection.weight = tensors["decoder.embed_tokens.weight"]
    _fill_stack(decoder, tensors, "decoder")
    for number, layer in enumerate(decoder.layer):
        name = f"decoder.layers.{number}.encoder_attn"
        _fill_norm(layer.attention.layer_norm, tensors, f"{name}_layer_norm")
        _fill_linear(layer.attention.linear[0], tensors, f"{name}.q_proj")
        _fill_linear(layer.attention.linear[1], tensors, f"{name}.k_proj", f"{name}.v_proj")
        _fill_linear(layer.attention.linear[2], tensors, f"{name}.out_proj")


def _fill_stack(stack: Any, tensors: Tensors, side: str) -> None:
    """Fill what encoder and decoder have in common."""
    stack.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, tensors, f"{side}.layer_norm")
    for number, layer in enumerate(stack.layer):
        name = f"{side}.layers.{number}"
        projections = [f"{name}.self_attn.{part}_proj" for part in "qkv"]
        _fill_norm(layer.self_attention.layer_norm, tensors, f"{name}.self_attn_layer_norm")
        _fill_linear(layer.self_attention.linear[0], tensors, *projections)
        _fill_linear(layer.self_attention.linear[1], tensors, f"{name}.self_attn.out_proj")
        _fill_norm(layer.ffn.layer_norm, tensors, f"{name}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, tensors, f"{name}.fc1")
        _fill_linear(layer.ffn.linear_1, tensors, f"{name}.fc2")


def _fill_linear(spec: Any, tensors: Tensors, *layers: str) -> None:
    spec.weight, spec.bias = tensors.linear(*layers)


def _fill_norm(spec: Any, tensors: Tensors, name: str) -> None:
    spec.gamma, spec.beta = tensors.linear(name)
