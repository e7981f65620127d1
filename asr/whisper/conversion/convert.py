"""Convert OpenAI's weights to all that the fast engine loads."""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors import SafetensorError

from asr.sound.audio import SAMPLE_RATE, Sound
from asr.whisper import files
from asr.whisper.conversion.calibration import SAMPLE
from asr.whisper.conversion.decoder_graph import write_decoder, write_memory, write_output
from asr.whisper.conversion.encoder_graph import write_encoder
from asr.whisper.output_layer import shortlist
from asr.whisper.spectrogram import log_mel
from pretrained import WeightsError
from pretrained.runtime import open_graph
from pretrained.tensors import Tensors


def convert(source: Path, folder: Path, for_cuda: bool = False) -> None:
    try:
        tensors = Tensors(source)
        _write_descriptions(tensors, folder)
        _write_graphs(tensors, folder)
        if for_cuda:
            from asr.whisper.conversion.ctranslate2_model import write_ctranslate2

            write_ctranslate2(tensors, folder)
    except (SafetensorError, KeyError, ValueError, TypeError) as error:
        raise WeightsError(
            f"{source}: these Whisper weights are damaged; delete the folder and fetch them again"
        ) from error
    _write_silence(folder, tensors.config["num_mel_bins"])


def _write_descriptions(tensors: Tensors, folder: Path) -> None:
    shutil.copyfile(tensors.folder / "tokenizer.json", folder / "tokenizer.json")
    shutil.copyfile(tensors.folder / "config.json", folder / files.SHAPE)
    generation = tensors.read_json("generation_config.json")
    special = {
        "suppress_ids": generation["suppress_tokens"],
        "lang_ids": sorted(generation.get("lang_to_id", {}).values()),
    }
    (folder / files.SPECIAL_TOKENS).write_text(json.dumps(special))


def _write_graphs(tensors: Tensors, folder: Path) -> None:
    write_encoder(tensors, folder / files.ENCODER)
    write_memory(tensors, folder / files.MEMORY)
    write_decoder(tensors, folder / files.DECODER)
    write_output(tensors, folder / files.OUTPUT, slice(None))
    vocabulary = tensors.read_json("tokenizer.json")["model"]["vocab"]
    short = shortlist(vocabulary, tensors.config["vocab_size"])
    np.save(folder / files.SHORTLIST, short)
    write_output(tensors, folder / files.SHORT_OUTPUT, short)


def _write_silence(folder: Path, bins: int) -> None:
    """Store the states of a window that is silent after one second of speech."""
    speech = np.concatenate(list(Sound(SAMPLE)))[:SAMPLE_RATE]
    [states] = open_graph(folder / files.ENCODER).run(None, {"mel": log_mel(speech, bins)[None]})
    np.save(folder / files.SILENCE, states)
