"""When `headline` can't run, `trim` does, and the run says so once."""

import json
import socket
from pathlib import Path

from speech2title import Options, title_text
from tests.support.commands import BRIDGE, HARVEST, catalogue, python

ENGLISH = "The harbour bridge opened to traffic on Monday after three years of work."


def table(*texts):
    Path("stories.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
    return "stories.jsonl"


def test_without_bert_there_is_one_warning_a_run(cli):
    done = cli(table(BRIDGE, HARVEST), "--bert", "none", "--format", "jsonl")
    assert [record["method"] for record in done.records] == ["trim", "trim"]
    assert done.err.count("headline needs BERT") == 1
    assert done.status == 0


def test_a_catalogue_is_titled_again_once_bert_is_there(cli):
    cli(table(BRIDGE), "--bert", "none", "--out", "out")
    assert catalogue()[0]["method"] == "trim"
    cli("stories.jsonl", "--out", "out")
    assert catalogue()[0]["method"] == "headline"


def test_only_the_english_stories_of_a_table_go_to_trim(cli):
    done = cli(table(ENGLISH, BRIDGE, ENGLISH), "--format", "jsonl")
    assert [record["method"] for record in done.records] == ["trim", "headline", "trim"]
    assert done.err.count("headline writes only Chinese") == 1


def test_each_call_of_the_api_is_told(workplace):
    for _ in range(2):
        story = title_text(BRIDGE, options=Options(bert="none"))
        assert story.method == "trim"
        assert sum("headline needs BERT" in warning for warning in story.warnings) == 1


def test_the_record_names_lead_when_that_wrote_the_title(cli):
    [record] = cli(table("了了了"), "--method", "nbl", "--format", "jsonl").records
    assert (record["title"], record["method"]) == ("了了了", "lead")


def test_a_hub_that_refuses_costs_one_warning_and_trim_does_not_ask_it(workplace):
    with socket.socket() as closed:  # bound and not listening, so it refuses
        closed.bind(("127.0.0.1", 0))
        environment = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HUB_CACHE": str(workplace / "hub"),
            "SPEECH2TITLE_WEIGHTS": str(workplace / "weights"),
            "NO_PROXY": "127.0.0.1",
        }
        command = ("-m", "speech2title", table(BRIDGE), "--format", "jsonl")
        headline = python(*command, **environment)
        trim = python(*command, "--method", "trim", **environment)
    assert json.loads(headline.stdout)["method"] == "trim"
    [warning] = headline.stderr.decode().splitlines()
    assert "headline needs BERT" in warning
    assert "--bert" in warning
    assert trim.stdout == headline.stdout
    assert trim.stderr.decode().count("\n") == 1 and b"without BERT" in trim.stderr


def test_a_wrong_bert_folder_is_one_line(cli):
    Path("empty").mkdir()
    done = cli(table(BRIDGE), "--bert", "empty")
    assert (done.status, done.out) == (1, "")
    [line] = done.err.splitlines()
    assert "BERT's weights are not here" in line
