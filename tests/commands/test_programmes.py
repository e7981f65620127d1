"""Whole programmes through the command: segments, transcripts and plain text."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

import speech2title
from tests.support.captions import srt
from tests.support.commands import BRIDGE, FOOTBALL, HARVEST, TINY, catalogue, recorded
from tests.support.programmes import PROGRAMME, clauses_of

JSONL = ("--format", "jsonl")
NEWS = BRIDGE + HARVEST + FOOTBALL


def written(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def words(text):
    return re.sub(r"\W", "", text)


def whisperx(texts, seconds=2):
    segments = [
        {"start": seconds * i, "end": seconds * (i + 1), "text": text, "speaker": f"S{i // 2}"}
        for i, text in enumerate(texts)
    ]
    return json.dumps({"segments": segments})


@pytest.fixture
def programme(workplace):
    return written("p.srt", srt([c for _, text in PROGRAMME for c in [*clauses_of(text), ""]]))


def test_only_stories_are_printed_unless_all_segments_are_asked_for(cli, programme):
    everything = cli(programme, *TINY, *JSONL, "--all-segments").records
    assert [(line["kind"], line["text"]) for line in everything] == list(PROGRAMME)
    assert set(everything[0]) == {"kind", "source", "start", "end", "text"}
    stories = [line for line in everything if line["kind"] == "story"]
    assert cli(programme, *TINY, *JSONL).records == stories
    assert len(cli(programme, *TINY).out.splitlines()) == len(stories)
    assert "[advert]" in cli(programme, *TINY, "--all-segments").out
    table = cli(programme, *TINY, "--all-segments", "--format", "csv").out[1:]
    assert [row["kind"] for row in csv.DictReader(io.StringIO(table))] == [k for k, _ in PROGRAMME]


def test_a_catalogue_and_the_result_hold_every_segment(cli, programme):
    kinds = [kind for kind, _ in PROGRAMME]
    cli(programme, *TINY, "--out", "out")
    stored = json.loads(Path("out/p.srt.json").read_bytes())
    assert [segment["kind"] for segment in stored["segments"]] == kinds
    assert "[weather]" in Path("out/p.srt.vtt").read_text("utf-8")
    options = speech2title.Options(method="lead")
    assert [s.kind for s in speech2title.title_file(programme, options=options).segments] == kinds


def test_speech_that_is_no_story_can_be_searched(cli, programme):
    def kinds(*arguments):
        return [line["kind"] for line in cli("search", "out", *arguments, *JSONL).records]

    cli(programme, *TINY, "--out", "out")
    assert (kinds("冰箱"), kinds("電飯鍋", "--all-segments")) == ([], ["advert"])
    assert kinds("星海队 -稍后", "--all-segments") == ["story", "headlines"]
    assert kinds("title:冰箱 OR status:machine", "--all-segments") == ["story"] * 3
    assert "[weather]  最后来看天气" in cli("search", "out", "北风", "--all-segments").out
    assert cli("search", "out", "--all-segments", "--count-by", "month").status == 2


@pytest.mark.parametrize("cut", [clauses_of, lambda text: re.findall("..?", text)])
def test_captions_without_punctuation_get_it_and_lose_no_word(cli, cut):
    captions = [piece for clause in re.findall(r"\w+", NEWS) for piece in cut(clause)]
    stories = cli(written("s.srt", srt(captions, seconds=0.5)), *TINY, *JSONL).records
    assert (len(stories), words("".join(story["text"] for story in stories))) == (3, words(NEWS))
    assert all(story["text"].endswith("。") for story in stories)
    assert "正式通车" in re.findall(r"\w+", stories[0]["text"])[0]


@pytest.mark.parametrize(
    "captions",
    [
        ("检测人员在样品中没有查出", "任何违禁成分", "这批货物已经放行"),
        ("发言人今天否认", "公司正在大规模裁员", "他说经营一切正常"),
        ("法院审理后并不认为", "望江物流构成违约", "原告已经撤诉"),
        ("目前还不能确定", "事故与天气有关", "调查仍在进行"),
    ],
)
def test_a_negation_keeps_what_it_governs_across_captions(cli, captions):
    [story] = cli(written("s.srt", srt(captions)), *TINY, *JSONL).records
    assert captions[0] + captions[1] in story["text"]


def test_a_transcript_is_a_programme_with_speakers(cli):
    written("t.json", whisperx(clauses_of(NEWS)))
    first, *others = cli("t.json", *TINY, *JSONL, "--out", "out").records
    assert (first["text"], first["start"], len(others)) == (BRIDGE, 0, 2)
    assert first["speakers"] == ["S0", "S1"]
    assert first["sentences"][0]["speaker"] == "S0"
    assert [story["id"] for story in catalogue()] == ["t.json#1", "t.json#2", "t.json#3"]


def test_a_transcript_without_times_gives_stories_and_a_warning(cli):
    segments = [{"text": clause} for clause in clauses_of(NEWS)]
    finished = cli(written("t.json", json.dumps({"segments": segments})), *TINY, *JSONL)
    assert [story["start"] for story in finished.records] == [None] * 3
    assert finished.status == 0 and "times are missing" in finished.err


@pytest.mark.parametrize("text", [NEWS, words(NEWS), f"{BRIDGE}\n\n{HARVEST}\n\n{FOOTBALL}"])
def test_plain_text_is_split_only_when_asked(cli, text):
    assert len(cli(written("p.txt", text), *TINY, *JSONL).records) == 1
    stories = cli("p.txt", *TINY, *JSONL, "--stories", "split", "--out", "out").records
    assert (len(stories), words("".join(story["text"] for story in stories))) == (3, words(NEWS))


def test_transcripts_stand_in_for_recognition_and_are_followed_when_they_change(cli):
    recorded("in/a/news.wav", [FOOTBALL])
    recorded("in/b/news.wav", [FOOTBALL])
    written("texts/a/news.json", whisperx(clauses_of(BRIDGE)))
    command = ("in", *TINY, "--transcripts", "texts", "--out", "out")
    assert "b/news.wav: --transcripts holds none" in cli(*command).err
    found = [(story["source"], story["text"]) for story in catalogue()]
    assert found == [("a/news.wav", BRIDGE), ("b/news.wav", FOOTBALL)]
    written("texts/a/news.json", whisperx(clauses_of(HARVEST)))
    assert "1 done, 1 skipped" in cli(*command).err
    assert catalogue()[0]["text"] == HARVEST


def test_transcripts_beside_recordings_are_pointed_out(cli):
    recorded("in/news.wav", [FOOTBALL])
    written("in/news.srt", srt(clauses_of(BRIDGE)))
    assert "add --transcripts DIR" in cli("in", *TINY).err
    finished = cli("in", *TINY, *JSONL, "--transcripts", "in")
    assert (finished.records[0]["text"], finished.err) == (BRIDGE, "")


@pytest.mark.parametrize(("column", "name"), [("file", "p.srt"), ("audio", "p.json")])
def test_boundaries_are_scored_from_subtitles_and_transcripts(workplace, column, name):
    written(name, (srt if name.endswith("srt") else whisperx)(clauses_of(NEWS)))
    stories = [{"start": 0, "end": 8}, {"start": 8, "end": 12}, {"start": 12, "end": 24}]
    written("list.jsonl", json.dumps({column: name, "stories": stories}))
    options = speech2title.Options(method="lead")
    [score] = speech2title.evaluate("list.jsonl", options=options).scores
    assert score.boundary_f1 == 0.5
