import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import asr
from asr.whisper import weights
from tests.support.sounds import ROOT, speech

TINY = asr.Settings("tiny")


def fetch_offline(tmp_path, whisper):
    """A first run on a machine with no network and empty caches."""
    code = f"import asr; print(asr.fetch_weights(asr.Settings({whisper!r})))"
    empty = {name: str(tmp_path / "empty") for name in ("HF_HUB_CACHE", "SPEECH2TITLE_WEIGHTS")}
    environment = os.environ | empty | {"HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_a_first_run_without_network_says_what_to_do(tmp_path):
    last_line = fetch_offline(tmp_path, "tiny").stderr.splitlines()[-1]
    assert "DownloadError: whisper-tiny can't be downloaded" in last_line
    assert "connect to the network" in last_line


def test_a_copied_folder_works_offline_and_damage_to_it_is_named(tmp_path):
    copy = shutil.copytree(asr.fetch_weights(TINY), tmp_path / "权重 copy")
    assert fetch_offline(tmp_path, str(copy)).returncode == 0
    assert "欢迎" in asr.Recogniser(asr.Settings(str(copy))).transcribe(speech()).sentences[0].text
    encoder = copy / weights.ENCODER
    encoder.write_bytes(bytes(encoder.stat().st_size))
    with pytest.raises(asr.WeightsError, match="damaged"):
        asr.Recogniser(asr.Settings(str(copy))).transcribe(speech())
    encoder.write_bytes(b"cut short")
    with pytest.raises(asr.WeightsError, match="incomplete"):
        asr.fetch_weights(asr.Settings(str(copy)))


def test_two_runs_convert_once_after_an_interrupted_one(tmp_path, monkeypatch):
    settings = asr.Settings(str(weights.original_weights("tiny", None)))
    monkeypatch.setenv("SPEECH2TITLE_WEIGHTS", str(tmp_path))
    calls, convert = [], weights._convert

    def interrupted_once(source, folder, for_cuda):
        calls.append(folder)
        if len(calls) == 1:
            (folder / "half-written").touch()
            raise KeyboardInterrupt
        convert(source, folder, for_cuda)

    monkeypatch.setattr(weights, "_convert", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        asr.fetch_weights(settings)
    with ThreadPoolExecutor(2) as pool:
        [folder] = set(pool.map(asr.fetch_weights, [settings] * 2))
    assert len(calls) == 2
    assert not (folder / "half-written").exists()
    assert "欢迎" in asr.Recogniser(settings).transcribe(speech()).sentences[0].text


def test_ctranslate2s_copy_is_written_only_for_a_gpu():
    folder = asr.fetch_weights(TINY)
    assert not (folder / "model.bin").exists()
    with pytest.raises(asr.WeightsError, match="fetch it again with --device cuda"):
        asr.fetch_weights(asr.Settings(str(folder), device="cuda"))


def test_wrong_weights_are_named(tmp_path):
    with pytest.raises(asr.WeightsError, match="smal: neither a Whisper size"):
        asr.fetch_weights(asr.Settings("smal"))
    (tmp_path / "a.pt").touch()
    with pytest.raises(asr.WeightsError, match="--engine openai"):
        asr.fetch_weights(asr.Settings(str(tmp_path / "a.pt")))
