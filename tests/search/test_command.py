import shutil
import wave
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import speech2title
from speech2title.media.clips import clip_stem, cut_clip
from speech2title.records import Story
from tests.support.catalogues import edited, exported, subtitled, titles
from tests.support.commands import TINY, catalogue
from tests.support.records import MARCH, MAY, correct, described_catalogue
from tests.support.videos import RATE, second_heard, timed

STORY = Story(source="", id="", title="", method="lead", text="", start=8.2, end=9.8)


@pytest.fixture
def search(cli):
    described_catalogue(cli)
    return lambda *arguments: cli("search", "out", *arguments)


def seconds(*stories):
    return round(sum(story["end"] - story["start"] for story in stories), 2)


def test_it_prints_the_catalogues_own_records(search):
    def found(*arguments):
        return search(*arguments, "--format", "jsonl").records

    bridge, harvest, football, tolls = catalogue()
    assert found() == [bridge, harvest, football, tolls]
    assert found("-大橋") == found("--to", "2025", "-hello -大橋") == [harvest, football]
    assert found("大橋") == [bridge, tolls]
    assert found("大橋", "--from", "2025-04") == found("person:李强 -丰收") == [tolls]
    assert found("metadata:A-1", "--to", "2025-03-01", "--topic", "體育") == [football]
    assert search("十分鐘").out.splitlines() == [
        f"2025-03-01  {MARCH} 0:02  民生  {bridge['title']}",
        "    …过江的时间将从一个小时缩短到十分钟。",
    ]
    correct(MAY, 0, title="开始收费")
    assert [story["title"] for story in found("title:开始")] == ["开始收费"]


def test_no_match_is_no_failure_and_bad_input_gets_one_line(search, cli):
    nothing = search("无此词")
    assert (nothing.status, nothing.out, nothing.err) == (0, "", "")
    for arguments, status, words in [
        (['大桥 "通车'], 2, '大桥 ▶"通车'),
        (["--from", "March"], 2, "not a date"),
        (["--aliases", "-none.txt"], 1, "-none.txt: no such file"),
        (["--form", "csv"], 2, "No such option"),
    ]:
        refused = search(*arguments)
        assert (refused.status, refused.out, refused.err.count("\n")) == (status, "", 1)
        assert words in refused.err
    assert "not a catalogue" in cli("search", "archive", "大桥").err


def test_an_index_that_is_damaged_inside_is_made_again(search):
    expected, index = search("大桥").out, Path("out/.speech2title/index.sqlite")
    data = index.read_bytes()
    index.write_bytes(data[:-40_960] + b"\xff" * 40_960)
    first = search("大桥")
    assert first.status == 1 and "is damaged" in first.err
    assert search("大桥").out == expected != ""


def test_counts_join_scripts_and_aliases_and_count_a_story_once(search):
    def counts(by, *arguments):
        return search(*arguments, "--count-by", by, "--format", "jsonl").records

    bridge, harvest, football, tolls = catalogue()
    assert counts("month") == [
        {"month": "2025-03", "stories": 3, "seconds": seconds(bridge, harvest, football)},
        {"month": "2025-05", "stories": 1, "seconds": seconds(tolls)},
    ]
    assert [(c["place"], c["stories"]) for c in counts("place")] == [("云溪市", 2), ("青禾县", 1)]
    assert [c["topic"] for c in counts("topic")] == ["民生", "体育"]
    assert counts("subject")[0]["subject"] == "经济、商业和金融"
    Path("out/aliases.txt").write_text("李局长,老李,李强\n", "utf-8")
    together = {"person": "李局长", "stories": 2, "seconds": seconds(harvest, tolls)}
    assert counts("person") == counts("person", "person:老李") == [together]
    correct(MAY, 0, date="")
    lines = search("--count-by", "month").out.splitlines()
    assert [line[:19].split() for line in lines] == [["2025-03", "3"], ["(no", "month)", "1"]]


def test_its_csv_can_be_edited_and_taken_back(search, cli):
    assert search("冠军", "--format", "csv", "--output", "found.csv").out == ""
    assert [row["metadata.索书号"] for row in exported("found.csv")] == ["A-1"]
    correct(MARCH, 2, topic="足球")
    assert (
        cli("correct", "out", edited("copy.csv", {0: {"title": "夺冠"}}, of="found.csv")).status
        == 0
    )
    assert (titles()[2], catalogue()[2]["topic"]) == ("夺冠", "足球")


def test_clips_are_named_by_date_and_title_and_replace_nothing(search, cli):
    for number in (0, 1):
        correct(MARCH, number, title="../a<b>&=c?")
    name = "2025-03-01 ..／a＜b＞&=c？"
    Path("clips").mkdir()
    Path("clips", f"{name}.wav").write_text("mine")
    for _ in range(2):
        assert search("title:a<b", "--clips", "clips").status == 0
        names = {file.name for file in Path("clips").iterdir()}
        assert names == {f"{name}.wav", f"{name} (2).wav", f"{name} (3).wav"}
    assert Path("clips", f"{name}.wav").read_text() == "mine"
    cli(subtitled("captions.srt"), "--out", "out", *TINY)
    shutil.rmtree("archive/晚间")
    partly = search("大桥", "--clips", "more")
    assert partly.status == 1 and len(list(Path("more").iterdir())) == 1
    assert "is not there now" in partly.err and "1 story came from text" in partly.err


def test_a_clip_has_its_storys_sound_at_the_recordings_rate(tmp_path):
    recording = timed(tmp_path / "a.ts", "mp2", seconds=12, clock_starts=500)
    with wave.open(str(cut_clip(STORY, recording, 12, tmp_path))) as clip:
        assert (clip.getframerate(), clip.getnframes()) == (RATE, 2 * RATE)
        halves = np.frombuffer(clip.readframes(2 * RATE), "<i2").reshape(2, -1)
    assert [second_heard(half, RATE) for half in halves] == [8, 9]
    with pytest.raises(speech2title.InputError, match="ends before"):
        cut_clip(replace(STORY, start=50, end=60), recording, 12, tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.ts", "undated.wav"]


@given(st.text() | st.text('桥./\\:*?"<>| \0\n\u202e', min_size=90))
def test_any_title_gives_a_name_that_every_system_takes(title):
    stem = clip_stem(replace(STORY, title=title))
    assert stem.startswith("undated") and len(stem.encode()) <= 200 and stem[-1] not in ". "
    assert not set(stem) & {*'/\\:*?"<>|\u202e', *map(chr, range(32))}


def test_the_api_opens_and_searches_a_catalogue(search, capsys):
    everything = speech2title.search_catalogue("out")
    assert [story.to_dict() for story in everything] == catalogue()
    assert speech2title.search_catalogue("out", "大橋", since="2025-04") == everything[3:]
    with pytest.raises(speech2title.Speech2TitleError, match="character 1"):
        speech2title.search_catalogue("out", "(")
    with pytest.raises(speech2title.InputError, match="not a catalogue"):
        speech2title.search_catalogue("archive")
    assert capsys.readouterr() == ("", "")
