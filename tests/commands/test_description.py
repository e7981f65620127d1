"""The machine's names, subjects and summary reach the outputs."""

import csv
from pathlib import Path

from tests.support.commands import FOOTBALL, catalogue

STORY = FOOTBALL + "教练王志明在上海接受了采访。"


def test_script_applies_to_every_field(cli):
    Path("story.txt").write_text(STORY, "utf-8")
    cli("story.txt", "--script", "traditional", "--out", "out")
    [record] = catalogue()
    assert (record["topic"], record["people"], record["places"][-1]) == ("體育", ["王志明"], "上海")
    assert record["subjects"] == [{"code": "medtop:15000000", "name": "體育"}]
    assert record["summary"].startswith("星海隊昨晚奪得")
    [row] = csv.DictReader(Path("out/catalogue.csv").read_text("utf-8-sig").splitlines())
    assert (row["summary"], row["people"], row["subjects"]) == (record["summary"], "王志明", "體育")


def test_without_bert_they_are_simpler_and_one_warning_says_so(cli):
    Path("story.txt").write_text(STORY, "utf-8")
    for method in ("headline", "trim"):
        done = cli(
            "story.txt", "story.txt", "--method", method, "--bert", "none", "--format", "jsonl"
        )
        [warning] = done.err.splitlines()
        assert "names, subjects" in warning
        assert done.records[0]["people"] == ["王志明"] and done.records[0]["subjects"]
