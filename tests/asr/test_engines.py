from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import asr
from asr.decoding.decoder import Decoder
from asr.sound.detection import detect_frames
from asr.sound.utterances import find_utterances
from asr.sound.windows import pack_windows
from asr.whisper.cuda_engine import CudaEngine
from asr.whisper.fast_engine import FastEngine
from asr.whisper.search import GreedySearch
from asr.whisper.spectrogram import log_mel
from asr.whisper.tokens import Tokens
from asr.whisper.weights import original_weights
from pretrained.graph import quantise
from speech2title.evaluation.measures import character_errors
from tests.support.sounds import ENGLISH, GREETING, read, speech

TINY = asr.Settings("tiny")


@pytest.fixture(scope="module")
def tokens():
    return Tokens(asr.fetch_weights(TINY), TINY)


def test_the_openai_engine_hears_the_same_from_hub_weights_and_a_pt_file(tmp_path):
    pytest.importorskip("whisper")
    import torch

    from asr.whisper.openai_engine import load_whisper

    model = load_whisper(original_weights("tiny", None))
    torch.save(
        {"dims": asdict(model.dims), "model_state_dict": model.state_dict()}, tmp_path / "a.pt"
    )
    from_hub, from_file = (
        asr.Recogniser(asr.Settings(whisper, "openai", jobs=1)).transcribe(speech(0, 8))
        for whisper in ("tiny", str(tmp_path / "a.pt"))
    )
    assert from_hub == from_file
    assert (len(from_hub.sentences), from_hub.problems) == (2, ())
    assert character_errors(from_hub.sentences[0].text, GREETING).rate < 0.2


@pytest.mark.parametrize("bins", [80, 128])
def test_the_spectrogram_is_openai_whispers(bins):
    whisper = pytest.importorskip("whisper")
    expected = whisper.log_mel_spectrogram(whisper.pad_or_trim(speech()), bins).numpy()
    assert np.abs(log_mel(speech(), bins) - expected).max() < 1e-3


def test_the_gpu_engines_code_runs_on_a_processor():
    engine = CudaEngine(asr.fetch_weights(asr.Settings("tiny", device="cuda")), TINY)
    [window] = pack_windows(find_utterances(detect_frames([speech(0, 8)])))
    [heard] = Decoder(engine, "zh").hear([window], [engine.encode(window.samples)])
    assert "欢迎收听" in "".join(phrase.text for phrase in heard.phrases)
    assert heard.problems == ()


def test_a_window_decodes_to_the_last_bit_alike_in_any_batch():
    engine = FastEngine(asr.fetch_weights(TINY), TINY, 1)
    encodings = [engine.encode(speech(*span)) for span in ((0, 4), (4, 11.5), (4, 8))]
    alone = [engine.decode([one], "", "zh")[0] for one in encodings]
    assert engine.decode(encodings, "", "zh") == alone


@given(st.integers(0, 999), st.floats(0, 5))
def test_int8_pairs_cannot_saturate_sixteen_bits(seed, offset):
    weight = np.random.default_rng(seed).normal(offset, 1, (16, 8))
    matrix, scale = quantise(weight)
    assert np.abs(matrix[::2].astype(int) + matrix[1::2]).max() * 255 < 2**15
    assert np.all(np.abs(matrix * scale - weight) <= 0.501 * scale)


def follow(tokens, seconds, wishes):
    """The text that results when the model wants each of `wishes` in turn, else the word "a"."""
    search = GreedySearch(tokens, seconds)
    for wish in wishes:
        logits = np.full(tokens.first_timestamp + 1501, -50, np.float32)
        logits[64] = 0
        logits[
            tokens.end
            if wish is None
            else 64
            if wish == "a"
            else tokens.first_timestamp + 50 * wish
        ] = 9
        search.choose(logits)
    return tokens.hypothesis(search.tokens, 0).text, search.is_done


def test_the_search_ends_when_the_speech_does(tokens):
    assert follow(tokens, 5, [0, "a", 4, None]) == ("<|0.00|>a<|4.00|>", True)


@pytest.mark.parametrize("wishes", [[4, None], [4, 9], [4, 1]], ids=["stop", "jump", "go back"])
def test_the_search_cannot_leave_speech_out(tokens, wishes):
    assert follow(tokens, 20, [0, "a", *wishes]) == ("<|0.00|>a<|4.00|><|4.00|>", False)


def test_turbos_way_of_encoding_uses_no_stored_padding():
    """With stored padding, turbo loops on short windows and takes English for Chinese."""
    engine = FastEngine(asr.fetch_weights(TINY), TINY, 1)
    stored = engine.encode(speech(0, 4)).states
    engine.locates_languages = False
    filled = np.pad(speech(0, 4), (0, 26 * 16000))
    own = engine.encode(speech(0, 4)).states
    assert np.array_equal(own, engine.encode(filled).states) and not np.array_equal(own, stored)
    assert engine.language_of(speech(0, 4))["zh"] > 0.9
    assert engine.language_of(read(ENGLISH)[:64000])["en"] > 0.9
