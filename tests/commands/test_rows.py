"""The API on tables that a program holds."""

import pandas as pd
import pytest

import speech2title
from speech2title import InputError, Options, Speech2TitleError, title_rows
from tests.support.commands import BRIDGE, HARVEST, write_corpus

LEAD = Options(method="lead")
pytestmark = pytest.mark.usefixtures("workplace")


def test_rows_are_titled_as_the_same_table_in_a_file_is():
    frame = pd.read_csv(write_corpus("t.csv", 3)).assign(id=[5, 6, 7], 频道="一套")
    frame.to_csv("t.csv", index=False)
    expected = speech2title.title_file("t.csv", options=LEAD).stories
    expected = [story.to_dict() | {"source": "rows"} for story in expected]
    records = frame.to_dict("records")
    for rows in (frame, frame.set_index("id"), records, iter(records)):
        assert [story.to_dict() for story in title_rows(rows, options=LEAD).stories] == expected


def test_a_frames_missing_values_are_empty_and_its_rows_keep_their_positions():
    frame = pd.DataFrame(
        {
            "稿件": [BRIDGE, None, HARVEST],
            "date": pd.to_datetime(["1987-03-12", None, None]),
            "tape": pd.array([None, 1, 2], dtype="Int64"),
            0: [1.5, 2, float("nan")],
        }
    )
    result = title_rows(frame, options=Options(method="lead", columns={"text": "稿件"}))
    assert [(story.id, story.date, story.metadata) for story in result.stories] == [
        ("rows#1", "1987-03-12", {"0": "1.5"}),
        ("rows#3", None, {"tape": "2"}),
    ]
    assert result.warnings == ("skipped 1 row (row 2): has no text",)


def test_texts_alone_are_rows_and_other_items_are_located():
    result = title_rows([BRIDGE, 5, {"正文": HARVEST}], options=LEAD)
    assert [story.text for story in result.stories] == [BRIDGE, HARVEST]
    assert "(row 2): is neither" in result.warnings[0]
    assert len(title_rows(pd.Series([BRIDGE, None]), options=LEAD).stories) == 1
    assert title_rows([]).stories == title_rows(pd.DataFrame()).stories == ()


@pytest.mark.parametrize("given", [BRIDGE, {"text": [BRIDGE]}, None])
def test_what_is_no_table_is_refused(given):
    with pytest.raises(Speech2TitleError, match="in place of rows"):
        title_rows(given)


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match=r"rows: no 'text' column \(found 稿件\)"):
        title_rows([{"稿件": BRIDGE}], options=LEAD)


def test_rows_are_a_corpus_but_a_list_of_paths_is_not():
    frame = pd.read_csv(write_corpus("t.csv"))
    from_file, from_rows = speech2title.evaluate("t.csv", frame, options=LEAD).scores
    assert from_rows.to_dict() == from_file.to_dict() | {"corpus": "rows 2"}
    assert speech2title.train(frame, out="model", jobs=1).titled_stories == 24
    with pytest.raises(Speech2TitleError, match="each path alone"):
        speech2title.train(["t.csv"], out="model")
