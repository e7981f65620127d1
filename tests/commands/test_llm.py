"""--method llm from the command line, against a scripted server and against llama.cpp's."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from speech2title import Options
from speech2title.catalogue.retitling import title_options
from speech2title.story_builder import StoryBuilder
from tests.support.chat_servers import llama_server, says, scripted_server, write_small_model
from tests.support.commands import BRIDGE, catalogue, needs
from titling.llm.client import Client, ServerError
from titling.llm.server import KEY_VARIABLE, Server

TITLE, KEY = "云溪市第一座跨江大桥正式通车", "made-up-key"
UNUSED = "http://127.0.0.1:1"


def flags(url):
    return "--method", "llm", "--llm-url", url, "--llm-model", "small"


@pytest.fixture
def story(workplace, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    Path("story.txt").write_text(BRIDGE, "utf-8")
    return "story.txt"


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("--method", "llm"), "--llm-url URL"),
        (("--llm-url", UNUSED, "--llm-model", "small"), "add --method llm"),
        (("--method", "llm", "--llm-url", UNUSED), "--llm-model NAME"),
        (flags("localhost:11434"), "not a web address"),
        (flags(f"{UNUSED}/v1?key=secret"), KEY_VARIABLE),
        ((*flags(UNUSED), "--llm-timeout", "0"), "give seconds"),
    ],
)
def test_wrong_usage_is_one_line(cli, story, arguments, remedy):
    done = cli(story, *arguments)
    [line] = done.err.splitlines()
    assert done.status == 2 and remedy in line and "secret" not in line


def test_all_includes_it_only_with_a_server(workplace):
    assert "llm" not in StoryBuilder(Options(method="all")).methods
    assert "llm" in StoryBuilder(Options(method="all", llm_url=UNUSED, llm_model="small")).methods


def test_a_catalogue_asks_again_after_a_failure_and_keeps_no_key_or_server(cli, story):
    with scripted_server() as server:
        server.replies[:] = [(401, {"error": f"{KEY} has expired"}), says(TITLE)]
        assert "status 401" in cli(story, *flags(server.url), "--out", "out").err
        assert catalogue()[0]["method"] == "headline"
        for _ in range(2):
            cli(story, *flags(server.url), "--out", "out")
    assert [(s["method"], s["title"], s["warnings"]) for s in catalogue()] == [("llm", TITLE, [])]
    assert len(server.requests) == 2
    stored = b"".join(file.read_bytes() for file in Path().rglob("*") if file.is_file())
    assert KEY.encode() not in stored and server.url.encode() not in stored


def test_a_story_that_a_person_reshapes_later_goes_to_headline():
    kept = title_options(Options(method="llm", llm_url=UNUSED, llm_model="small"))
    assert Options(**kept).method == "headline"


def test_evaluate_scores_it(cli):
    Path("test.csv").write_text(f"title,text\n{TITLE},{BRIDGE}\n", "utf-8")
    with scripted_server() as server:
        server.replies[:] = [says(TITLE)]
        [score] = cli("evaluate", "test.csv", *flags(server.url), "--format", "jsonl").records
    assert (score["method"], score["f1"]) == ("llm", 1) and "llm:small" in score["signature"]


@pytest.fixture(scope="module")
def real_server(tmp_path_factory):
    program = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
    needs("llama.cpp's llama-server, and the package gguf", program and find_spec("gguf"))
    model = tmp_path_factory.mktemp("llm") / "small.gguf"
    write_small_model(model)
    with llama_server(program, model, KEY) as url:
        yield url
    model.unlink()


def test_a_real_server_answers_and_wants_its_key(real_server, monkeypatch):
    asked = [{"role": "user", "content": "What is the capital of France? Answer briefly."}]
    with pytest.raises(ServerError, match=f"401.*{KEY_VARIABLE}"):
        Client(Server(real_server, "small")).complete(asked)
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    assert "Paris" in Client(Server(real_server, "small")).complete(asked)


def test_a_real_models_answer_is_checked(cli, story, real_server, monkeypatch):
    monkeypatch.setattr("titling.llm.client.MOST_TOKENS", 48)  # so small a model may never stop
    [record] = cli(story, *flags(real_server), "--format", "jsonl").records
    assert "大桥" in record["title"]
    if record["method"] != "llm":
        [warning] = record["warnings"]
        assert record["method"] == "headline" and "server" not in warning
