import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from speech2title.catalogue.catalogue import Catalogue
from speech2title.inputs.corpus import read_corpus
from speech2title.observer import Observer
from tests.support.catalogues import edited, exported, titles
from tests.support.commands import (
    BRIDGE,
    BULLETIN,
    FOOTBALL,
    TINY,
    catalogue,
    recorded,
    write_corpus,
)


@pytest.fixture
def build(cli):
    def run(*options):
        return cli("archive", "--out", "out", *TINY, *options)

    recorded("archive/a/news.wav")
    run()
    return run


def test_a_correction_survives_another_method_and_another_split(build, cli):
    copy = edited("copy.csv", {1: {"title": "青禾丰收", "topic": "农业"}}, "gb18030")
    assert "Took in 1 correction." in cli("correct", "out", copy).err
    story = catalogue()[1]
    assert (story["title"], story["topic"], story["method"]) == ("青禾丰收", "农业", "corrected")
    assert all("青禾丰收" in Path(f"out/a/news.wav.{s}").read_text("utf-8") for s in ("vtt", "txt"))
    build("--method", "tfidf")
    assert [story["method"] for story in catalogue()] == ["tfidf", "corrected", "tfidf"]
    build("--stories", "one")
    assert titles() == ["青禾丰收"]
    build()
    assert catalogue()[1] == story


def test_when_corrected_stories_merge_neither_title_is_lost(build, cli):
    cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}, 2: {"title": "乙"}}))
    build("--stories", "one")
    [story] = catalogue()
    assert "甲" in json.dumps(story, ensure_ascii=False) and "乙" in json.dumps(
        story, ensure_ascii=False
    )
    cli("correct", "out", edited("copy.csv", {0: {"title": "全部"}}))
    assert titles() == ["全部"]
    build()
    assert (titles()[0], titles()[2]) == ("甲", "乙")


def test_an_old_copy_brings_only_its_edits(build, cli):
    copy = edited("copy.csv", {0: {"title": "甲"}})
    build("--method", "nbl", "--stories", "one")
    assert "Took in 1 correction." in cli("correct", "out", copy).err
    build()
    assert [story.get("corrected") for story in catalogue()] == [["title"], None, None]
    cli("correct", "out", edited("newer.csv", {0: {"title": "乙"}}))
    assert "Took in 0 corrections." in cli("correct", "out", copy).err
    assert titles()[0] == "乙"


def test_a_workbook_without_the_check_column_is_compared_with_the_catalogue(build, cli):
    book = openpyxl.Workbook()
    book.active.append(["source", "start", "end", "标题"])
    for row, title in zip(exported(), ["'=甲", *titles()[1:]], strict=True):
        book.active.append(
            [row["source"], float(row["start"]), row["end"].replace(".", ","), title]
        )
    book.save("copy.xlsx")
    assert "Took in 1 correction." in cli("correct", "out", "copy.xlsx").err
    assert titles()[0] == "=甲"


def test_edits_in_the_catalogues_own_csv_are_not_overwritten(build):
    edited("out/catalogue.csv", {0: {"title": "甲"}})
    assert "was edited" in build("--method", "tfidf").err
    assert titles()[0] == exported()[0]["title"] == "甲"


def test_a_correction_follows_its_recording_but_not_another_broadcast(build, cli):
    cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}}))
    shutil.move("archive/a", "archive/b")
    build()
    assert (catalogue()[0]["source"], titles()[0]) == ("b/news.wav", "甲")
    shutil.rmtree("archive/b")
    recorded("archive/a/news.wav", tag="retagged")
    build()
    assert titles()[0] == "甲"
    recorded("archive/a/news.wav", [BULLETIN[0], FOOTBALL])
    assert "no story now fits the correction at 0:08: 甲" in build().err
    assert "甲" not in titles() and read_corpus("out").rows[0].title == "甲"


def test_deleting_its_line_withdraws_a_correction(build, cli):
    before = Path("out/a/news.wav.json").read_bytes()
    cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}}))
    Path("out/corrections.jsonl").write_text("")
    build()
    assert Path("out/a/news.wav.json").read_bytes() == before


def test_a_damaged_corrections_file_is_never_overwritten(build, cli):
    Path("out/corrections.jsonl").write_text('{"title": "half')
    finished = cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}}))
    assert finished.status == 1 and "line 1 is damaged" in finished.err
    assert Path("out/corrections.jsonl").read_text() == '{"title": "half'


def test_rows_that_fit_no_story_are_located_and_the_rest_taken(build, cli):
    changes = {
        0: {"title": "甲", "source": "x.wav"},
        1: {"title": "乙", "end": "?"},
        2: {"title": "丙"},
    }
    finished = cli("correct", "out", edited("copy.csv", changes))
    assert finished.status == 1 and "(line 2)" in finished.err and "(line 3)" in finished.err
    assert titles()[2] == "丙"


def test_corrections_can_be_taken_in_during_a_run(build, cli):
    with Catalogue(Path("out"), Observer()).locked():
        assert cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}})).status == 0
    build()
    assert titles()[0] == "甲"


def test_corrected_stories_are_a_corpus(build, cli):
    assert "no corrected stories" in cli("train", "out", "--out", "model").err
    cli("correct", "out", edited("copy.csv", {0: {"title": "甲"}}))
    assert [(row.title, row.text, row.topic) for row in read_corpus("out")] == [
        ("甲", BRIDGE, None)
    ]


def test_a_tables_rows_are_corrected_by_id_and_trained_on(cli):
    cli(write_corpus("t.csv"), "--out", "out", *TINY)
    own = {number: {"title": row.title} for number, row in enumerate(read_corpus("t.csv"))}
    cli("correct", "out", edited("copy.csv", own))
    assert titles() == [change["title"] for change in own.values()]
    assert "24 with titles" in cli("train", "out", "--out", "model", "--jobs", 1).err


def test_another_kind_of_table_is_refused_with_a_remedy_that_correct_has(build, cli):
    finished = cli("correct", "out", write_corpus("t.csv"))
    assert finished.status == 1 and "; edit a copy of catalogue.csv" in finished.err
