"""Convert OpenAI's weights to all that the fast engine loads."""

import shutil
from pathlib import Path

import numpy as np
from safetensors import SafetensorError

from asr.sound.audio import SAMPLE_RATE, Sound
from asr.whisper.conversion.calibration import SAMPLE
from asr.whisper.conversion.ctranslate2_model import write_ctranslate2
from asr.whisper.conversion.decoder_graph import write_decoder, write_memory
from asr.whisper.conversion.encoder_graph import write_encoder
from asr.whisper.files import DECODER, ENCODER, MEMORY, SHAPE, SILENCE
from asr.whisper.spectrogram import log_mel
from pretrained import WeightsError
from pretrained.runtime import open_graph
from pretrained.tensors import Tensors


def convert(source: Path, folder: Path) -> None:
    try:
        tensors = Tensors(source)
        write_ctranslate2(tensors, folder)
        write_encoder(tensors, folder / ENCODER)
        write_memory(tensors, folder / MEMORY)
        write_decoder(tensors, folder / DECODER)
    except (SafetensorError, KeyError, ValueError, TypeError) as error:
        raise WeightsError(
            f"{source}: these Whisper weights are damaged; delete the folder and fetch them again"
        ) from error
    _write_silence(folder, tensors.config["num_mel_bins"])
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    shutil.copyfile(source / "config.json", folder / SHAPE)


def _write_silence(folder: Path, bins: int) -> None:
    """Store the states of a window that is silent after one second of speech."""
    speech = np.concatenate(list(Sound(SAMPLE)))[:SAMPLE_RATE]
    [states] = open_graph(folder / ENCODER).run(None, {"mel": log_mel(speech, bins)[None]})
    np.save(folder / SILENCE, states)
