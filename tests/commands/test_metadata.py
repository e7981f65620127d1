"""The archive's own columns: a table's other ones, and those of --metadata."""

import csv
import datetime as dt
import io
import json
from pathlib import Path

import openpyxl
import pytest

from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Split
from speech2title.catalogue.results import ResultFiles
from tests.support.catalogues import edited, exported, subtitled
from tests.support.commands import BRIDGE, HARVEST, TINY, catalogue

OWN = {"索书号": "007", "标题": "=早间新闻"}


def listing(*rows, header="file,索书号,标题,播出日期"):
    Path("list.csv").write_text("\n".join([header, *rows]), "utf-8")
    return "--metadata", "list.csv"


@pytest.fixture
def build(cli):
    subtitled("archive/a/20250301.srt", [BRIDGE]), subtitled("archive/b/news.srt", [HARVEST])
    return lambda *options: cli("archive", "--out", "out", *TINY, *options)


def test_a_tables_other_columns_reach_the_record_and_the_csv(cli):
    book = openpyxl.Workbook()
    book.active.append(["编号", "正文", "频道", "频道", None, "入库", "file"])
    book.active.append([1, BRIDGE, "一套", 2.0, "no header", dt.datetime(1987, 3, 12), "x.wav"])
    book.active.append([2, HARVEST])
    book.save("t.xlsx")
    own = {"频道": "一套", "频道 2": "2", "入库": "1987-03-12", "file": "x.wav"}
    assert [r["metadata"] for r in cli("t.xlsx", "--format", "jsonl", *TINY).records] == [own, {}]
    for out in ((), ("--out", "out")):
        first, _ = csv.DictReader(io.StringIO(cli("t.xlsx", "--format", "csv", *TINY, *out).out))
        assert {name: first[f"metadata.{name}"] for name in own} == own
    assert exported()[0]["metadata.频道"] == "一套"


def test_they_reach_every_output_and_their_date_beats_a_names(build, cli):
    table = listing(r"a\20250301.srt,007,=早间新闻,76年3月12日", "NEWS,B-2,,约1980年代")
    printed = cli("archive", "--format", "jsonl", *TINY, *table).records
    assert "is ambiguous or not a date" in build(*table).err
    expected = [(OWN, "1987-03-12"), ({"索书号": "B-2", "date": "约1980年代"}, None)]
    for stories in (printed, catalogue()):
        assert [(story["metadata"], story["date"]) for story in stories] == expected
    assert exported()[0]["metadata.标题"] == "'=早间新闻"
    assert json.loads(Path("out/a/20250301.srt.json").read_bytes())["stories"][0]["metadata"] == OWN
    assert "\n索书号: 007\n" in Path("out/a/20250301.srt.txt").read_text("utf-8")


def test_rows_that_fit_no_file_or_several_are_reported(build):
    subtitled("archive/c/news.srt", [BRIDGE])
    rows = ("gone.srt,1", "news.srt,2", "b/news.srt,3", "archive/b/news.srt,4", ",5")
    warnings = build(*listing(*rows)).err
    assert "2 rows (line 2: gone.srt, line 6): no file has that name" in warnings
    assert "(line 3: news.srt): several files" in warnings
    assert "(line 5: archive/b/news.srt): an earlier row" in warnings
    assert [story["metadata"] for story in catalogue()] == [{}, {"索书号": "3"}, {}]


def test_a_new_table_needs_no_new_titles_and_a_persons_date_beats_it(build, cli):
    build()
    cli("correct", "out", edited("copy.csv", {1: {"date": "1999-01-02"}}))
    operations = Operations(Path("out"))
    revision = operations.recording("b/news.srt").revision
    table = listing("20250301.srt,007,=早间新闻,1987-03", "b/news.srt,8,,1988-03")
    assert "0 done, 2 skipped" in build(*table).err
    assert [story["date"] for story in catalogue()] == ["1987-03", "1999-01-02"]
    assert operations.recording("b/news.srt").revision != revision
    [segment] = operations.view("a/20250301.srt").segments
    operations.apply([Split("a/20250301.srt", segment.place, 1)])
    assert [s.metadata for s in operations.view("a/20250301.srt").result.stories] == [OWN, OWN]
    build(*listing("20250301.srt,,,"))
    assert (catalogue()[0]["metadata"], catalogue()[0]["date"]) == ({}, "2025-03-01")


def test_they_outlast_a_run_without_the_table_a_rename_and_an_interruption(build, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    build(*listing("20250301.srt,007,=早间新闻,"))
    with monkeypatch.context() as patch:
        patch.setattr(ResultFiles, "keep", interrupt)
        assert build("--max-length", 8).status == 130
    build()
    Path("archive/a/20250301.srt").rename("archive/a/renamed.srt")
    build()
    assert (catalogue()[0]["source"], catalogue()[0]["metadata"]) == ("a/renamed.srt", OWN)


def test_an_edit_of_them_in_the_csv_is_named_but_a_spreadsheets_retyping_is_not(build, cli):
    build(*listing("20250301.srt,007,=早间新闻,"))
    copy = edited("copy.csv", {0: {"metadata.索书号": "7"}}, without=["metadata.标题"])
    assert cli("correct", "out", copy).err == "Took in 0 corrections.\n"
    finished = cli("correct", "out", edited("copy.csv", {1: {"metadata.索书号": "B-2"}}))
    assert finished.status == 1 and "(line 3): metadata.索书号 is the archive's" in finished.err


def test_a_table_without_the_file_column_stops_the_run_before_any_work(build):
    table = listing("b/news.srt,1", header="带号,索书号")
    finished = build(*table)
    assert finished.status == 1 and "--columns file=NAME" in finished.err
    assert not Path("out").exists()
    build(*table, "--columns", "file=带号")
    assert catalogue()[1]["metadata"] == {"索书号": "1"}
