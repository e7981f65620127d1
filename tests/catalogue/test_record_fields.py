"""Summaries, names and subjects, in the tables and in people's corrections."""

from pathlib import Path

import pytest

import speech2title
from speech2title.catalogue.field_values import as_text
from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Correct, Split
from tests.support.catalogues import edited, exported, logged, subtitled
from tests.support.commands import BRIDGE, TINY, catalogue

TYPED = {
    "summary": "大桥通车了。",
    "people": "林小雨、陈大山",
    "places": "云溪市 | 北岸",
    "organisations": "教育、科学及文化局；交通局",
    "subjects": "經濟、商業和金融 | Society",
}
RECORDED = {
    "summary": "大桥通车了。",
    "people": ["林小雨", "陈大山"],
    "places": ["云溪市", "北岸"],
    "organisations": ["教育、科学及文化局", "交通局"],
    "subjects": [
        {"code": "medtop:04000000", "name": "经济、商业和金融"},
        {"code": "medtop:14000000", "name": "社会"},
    ],
}


@pytest.fixture
def build(cli):
    def run(*options):
        return cli("archive", "--out", "out", *TINY, *options)

    subtitled("archive/news.srt")
    run()
    assert cli("correct", "out", edited("typed.csv", {0: TYPED})).status == 0
    return run


def test_they_are_corrected_in_the_csv_and_outlast_a_rerun(build, cli):
    assert RECORDED.items() <= catalogue()[0].items()
    assert exported()[0]["subjects"] == "经济、商业和金融 | 社会"
    assert cli("correct", "out", edited("same.csv", {})).err == "Took in 0 corrections.\n"
    build("--script", "traditional")
    story = catalogue()[0]
    assert story["people"] == RECORDED["people"] and story["corrected"] == list(TYPED)
    assert [subject["name"] for subject in story["subjects"]] == ["經濟、商業和金融", "社會"]


def test_a_dash_empties_them_and_an_older_copy_is_a_conflict(build, cli):
    older = edited("older.csv", {0: {"subjects": "体育"}})
    assert cli("correct", "out", edited("c.csv", {0: dict.fromkeys(TYPED, "-")})).status == 0
    assert not any(catalogue()[0][name] for name in TYPED)
    assert "conflict" in cli("correct", "out", older).err and catalogue()[0]["subjects"] == []


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"subjects": "桥梁"}, "is not a subject; choose from"),
        ({"subjects": "体育 | 教育 | 天气"}, "at most 2"),
        ({"summary": "长" * 161}, "at most 160"),
    ],
)
def test_a_value_that_the_record_cannot_hold_is_named(build, cli, change, cause):
    finished = cli("correct", "out", edited("copy.csv", {0: change}))
    assert finished.status == 1 and cause in finished.err and len(logged()) == len(TYPED)


def test_they_go_with_their_words_in_a_split_and_can_be_undone(build):
    operations = Operations(Path("out"))

    def stories():
        return [segment for segment in operations.view("news.srt").segments if segment.story]

    was = as_text(stories()[0].story, "summary")
    request = Correct("news.srt", stories()[0].place, "summary", "第一座跨江大桥正式通车。", was)
    made = operations.apply([request])
    split = operations.apply([Split("news.srt", stories()[0].place, 1)])
    assert stories()[0].story.summary == request.value != stories()[1].story.summary
    operations.undo(split.change), operations.undo(made.change)
    assert stories()[0].story.summary == was


def test_a_story_is_still_hashable_and_survives_plain_data(workplace):
    story = speech2title.title_text(BRIDGE, options=speech2title.Options(method="lead"))
    record = story.to_dict() | RECORDED | {"metadata": {"索书号": "A-1"}}
    full = speech2title.Story.from_dict(record)
    assert full.to_dict() == record and len({story, full}) == 2
