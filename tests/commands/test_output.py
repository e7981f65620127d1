import os
from pathlib import Path

import pytest

from tests.support.catalogues import edited
from tests.support.commands import TINY, write_corpus


@pytest.fixture(autouse=True)
def table(workplace):
    write_corpus("t.csv", 3)


@pytest.mark.parametrize("output_format", ["text", "jsonl", "csv"])
@pytest.mark.parametrize("command", [(), ("evaluate",)])
def test_the_file_holds_what_standard_output_would(cli, command, output_format):
    arguments = (*command, "t.csv", "--format", output_format, *TINY)
    printed, written = cli(*arguments), cli(*arguments, "--output", "new/结果.txt")
    assert (written.status, written.out) == (0, "")
    assert Path("new/结果.txt").read_bytes() == printed.out.encode() != b""


def test_a_failed_input_leaves_the_others_results_and_a_failed_run_the_earlier_file(cli):
    assert cli("t.csv", "gone.txt", *TINY, "--output", "r.txt").status == 1
    results = Path("r.txt").read_text("utf-8")
    assert "大桥" in results
    for failing in (["gone.txt"], ["t.csv", "--model", "gone"]):
        assert cli(*failing, *TINY, "--output", "r.txt").status == 1
    assert Path("r.txt").read_text("utf-8") == results and not list(Path().glob(".*.part"))


def test_it_never_replaces_an_input_or_a_catalogues_own_file(cli):
    cli("t.csv", "--out", "out", *TINY)
    cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}}))
    for file in map(Path, ("t.csv", "out/corrections.jsonl", "out/.speech2title/ledger.jsonl")):
        before = file.read_bytes()
        assert cli("t.csv", *TINY, "--output", file).status == 2
        assert file.read_bytes() == before
    assert cli("t.csv", *TINY, "--output", "out").status == 2
    cli("correct", "out", "--history", "--output", "history.txt")
    assert "→ 甲" in Path("history.txt").read_text("utf-8")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_stays_a_pipe(cli):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        cli("t.csv", *TINY, "--output", "pipe")
        assert "大桥" in reader.read().decode() and Path("pipe").is_fifo()
