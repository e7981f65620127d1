import json
import os
import random
from dataclasses import replace

import huggingface_hub
import pytest
from huggingface_hub import constants

from pretrained import DownloadError
from pretrained.hub import SHARD_INDEX, WEIGHTS_FILE, Repository, download
from tests.support.commands import python
from tests.support.hub import COMMIT, Hub, SocksProxy, running

WEIGHTS = random.Random(0).randbytes(300_000)
CONFIG = b"{}"
MODEL = Repository("station/model", ("config.json",), "--whisper", revision=COMMIT)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with running(Hub({"config.json": CONFIG, WEIGHTS_FILE: WEIGHTS})) as hub:
        # The client reads its settings once, when it is imported.
        template = hub.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("pretrained.transfer._PAUSE_SECONDS", 0)
        huggingface_hub.close_session()
        yield hub
    huggingface_hub.close_session()


def fetched(repository=MODEL, on_download=None):
    return (download(repository, on_download) / WEIGHTS_FILE).read_bytes()


def test_the_pinned_revision_is_fetched_once_into_the_hubs_own_cache(hub, tmp_path):
    assert fetched() == WEIGHTS
    assert {path.split("/")[-2] for path, _ in hub.requests} == {COMMIT}
    hub.requests.clear()
    assert fetched() == WEIGHTS and not hub.requests
    assert huggingface_hub.try_to_load_from_cache(MODEL.name, WEIGHTS_FILE, tmp_path, COMMIT)


def test_a_mirror_without_that_revision_gives_its_newest(hub):
    older = replace(MODEL, revision="a" * 40)
    assert fetched(older) == WEIGHTS
    hub.requests.clear()
    assert fetched(older) == WEIGHTS and not hub.requests


def test_a_connection_that_keeps_breaking_sends_no_byte_twice(hub):
    hub.bytes_an_answer = 20_000
    assert fetched() == WEIGHTS
    assert hub.bytes_sent == len(WEIGHTS) + len(CONFIG)


def test_the_next_run_resumes_and_its_progress_starts_where_the_last_stopped(hub):
    hub.bytes_in_all = 100_000 + len(CONFIG)
    with pytest.raises(DownloadError, match="resumes the download"):
        fetched()
    hub.bytes_in_all, seen = len(WEIGHTS) + len(CONFIG), []
    assert fetched(on_download=lambda *counts: seen.append(counts)) == WEIGHTS
    assert (seen[0], seen[-1]) == ((100_000, 300_000), (300_000, 300_000))


def test_a_mirror_that_breaks_off_and_cannot_resume_is_given_up(hub):
    hub.takes_ranges, hub.bytes_an_answer, seen = False, 100_000, []
    with pytest.raises(DownloadError, match=r"HF_ENDPOINT.*HF_HUB_DISABLE_XET.*--whisper"):
        fetched(on_download=lambda done, _: seen.append(done))
    assert max(seen) == 100_000 and hub.bytes_sent < 500_000
    hub.bytes_an_answer = len(WEIGHTS)
    assert fetched() == WEIGHTS


def test_a_hub_that_never_answers_is_given_up(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.2)
    hub.is_silent = True
    with pytest.raises(DownloadError, match="can't be reached"):
        fetched()


def test_a_damaged_download_is_not_kept(hub):
    hub.damage = lambda content: content.replace(WEIGHTS[:9], bytes(9))
    with pytest.raises(DownloadError, match="what arrived is damaged"):
        fetched()
    hub.damage = lambda content: content
    assert fetched() == WEIGHTS


def test_a_model_that_the_hub_lacks_is_not_called_unreachable(hub):
    hub.files.clear()
    with pytest.raises(DownloadError, match="answers with status 404"):
        fetched()


def test_shards_count_as_one_download(hub):
    shards = {"model-1.safetensors": WEIGHTS[:100_000], "model-2.safetensors": WEIGHTS[100_000:]}
    index = json.dumps({"weight_map": dict(zip("ab", shards, strict=True))}).encode()
    hub.files, seen = {"config.json": CONFIG, SHARD_INDEX: index, **shards}, []
    folder = download(MODEL, lambda *counts: seen.append(counts))
    assert {name: (folder / name).read_bytes() for name in shards} == shards
    assert seen == sorted(seen) and seen[-1] == (300_000, 300_000)


def test_a_socks_proxy_is_used(hub, monkeypatch):
    with running(SocksProxy(hub)) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.address)
        assert fetched() == WEIGHTS
        assert proxy.tunnels == len(hub.requests)


def test_a_proxy_of_an_unknown_kind_is_named(hub, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", hub.address.replace("http", "socks"))
    with pytest.raises(DownloadError, match=r"the proxy can't be used.*socks5://"):
        fetched()


def test_the_command_uses_hf_endpoint_and_sends_it_no_token_or_telemetry(hub, tmp_path):
    settings = {"HF_ENDPOINT": hub.address, "HF_TOKEN": "made-up", "HF_HUB_OFFLINE": "0"}
    folders = dict.fromkeys(("HF_HUB_CACHE", "SPEECH2TITLE_WEIGHTS"), str(tmp_path))
    ended = python("-m", "speech2title", "fetch", "--whisper", "tiny", **settings, **folders)
    [line] = ended.stderr.decode().splitlines()
    assert ended.returncode == 1 and line.startswith("error: whisper-tiny can't be downloaded")
    assert hub.requests
    for path, headers in hub.requests:
        assert path.startswith("/openai/whisper-tiny/") and not headers["Authorization"]
        assert "torch" not in headers["User-Agent"]


@pytest.mark.parametrize("module", ["speech2title", "asr.recogniser", "lm.bert"])
def test_telemetry_is_off_before_onnx_runtime_can_start(module):
    code = (
        "import os, sys; os.environ.pop('ORT_DISABLE_TELEMETRY', None);"
        "sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'onnxruntime'"
        " and print(os.environ.get('ORT_DISABLE_TELEMETRY')));"
        f"import {module}, onnxruntime"
    )
    assert python("-c", code).stdout.split() == [b"1"]
