import numpy as np
import pytest

from asr.whisper.conversion import encoder_graph
from asr.whisper.spectrogram import log_mel
from asr.whisper.weights import original_weights
from pretrained.runtime import open_graph
from pretrained.tensors import Tensors
from tests.support.sounds import speech


def test_each_block_of_states_weighs_about_the_whole_window():
    places, weights = encoder_graph.block_keys(1500)
    totals = (np.exp(weights) * (places < 1500)).sum(axis=1)
    assert totals == pytest.approx([1500] * 6, abs=encoder_graph.FAR_STEP)


@pytest.mark.parametrize("frames", [40, 504, 1000, 3000])
def test_attending_in_blocks_gives_nearly_the_states_of_full_attention(
    frames, tmp_path, monkeypatch
):
    tensors, states = Tensors(original_weights("tiny", None)), []
    mel = log_mel(speech(0, frames / 100), 80, frames)[None]
    for local_layers in (0, 1):
        monkeypatch.setitem(encoder_graph.LOCAL_LAYERS, 4, local_layers)
        encoder_graph.write_encoder(tensors, path := tmp_path / f"{local_layers}.onnx")
        states.append(open_graph(path).run(None, {"mel": mel})[0].ravel())
    assert np.corrcoef(states)[0, 1] > 0.98
    assert frames < 600 or not np.array_equal(*states)
