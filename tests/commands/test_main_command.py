import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import asr
import titling
from speech2title import __version__
from speech2title.cli.console import Reporter
from tests.support.commands import (
    BRIDGE,
    BULLETIN,
    EXAMPLE,
    GREETING,
    HARVEST,
    ROOT,
    TINY,
    python,
    recorded,
    resembles,
    spoken,
    write_corpus,
)
from textproc.script import detect_script, to_traditional

JSONL = ("--format", "jsonl")
RECORD = ["source", "id", "start", "end", "date", "title", "method", "confidence", "topic"]
RECORD += ["keywords", "text", "sentences", "warnings", "alternatives"]
RECORD += ["summary", "people", "places", "organisations", "subjects", "metadata"]
RECORD += ["kind", "speakers"]


def written(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def test_a_real_recording_is_heard_once_and_titled(cli, monkeypatch):
    first = cli(EXAMPLE, "--whisper", "tiny", *JSONL)
    assert first.status == 0
    assert [list(record) for record in first.records] == [RECORD] * max(2, len(first.records))
    assert all(story["title"] and story["topic"] for story in first.records)
    assert resembles("".join(story["text"] for story in first.records), "".join(BULLETIN))
    monkeypatch.setattr(asr.Recogniser, "transcribe_many", None)
    assert cli(EXAMPLE, "--whisper", "tiny", *JSONL) == first


def test_a_bulletin_reads_like_a_running_order(cli):
    lines = cli(recorded("news.wav"), *TINY, "--all-segments").out.splitlines()
    assert lines[0] == f"0:02  [not a story] {GREETING}"
    assert re.fullmatch(r"0:08  \w\w  云溪市第一座跨江大桥今天正式通车", lines[1])
    assert len(lines) == 4


def test_stories_one_keeps_a_recording_whole(cli):
    [story] = cli(recorded("2025-03-01.wav"), *TINY, *JSONL, "--stories", "one").records
    assert (story["id"], story["date"]) == ("2025-03-01.wav#1", "2025-03-01")
    assert story["text"] == "".join(BULLETIN)


def test_cached_new_and_bad_recordings_keep_their_order(cli):
    paths = [recorded("a.wav", [BRIDGE]), spoken("b.wav", 4, 14), "lost.wav"]
    paths += [recorded("c.wav", [HARVEST]), "b.wav", written("d.txt", BRIDGE)]
    finished = cli(*paths, *TINY, *JSONL, "--stories", "one")
    assert [story["source"] for story in finished.records] == [
        "a.wav",
        "b.wav",
        "c.wav",
        "b.wav",
        "d.txt",
    ]
    assert finished.status == 1


def test_subtitles_are_split_into_timed_stories(cli):
    cli(recorded("in/news.wav"), *TINY, "--out", "out")
    heard = cli("in/news.wav", *TINY, *JSONL).records
    read = cli("out/news.wav.srt", *TINY, *JSONL).records
    assert [(s["start"], s["end"], s["text"]) for s in read] == [
        (s["start"], s["end"], s["text"]) for s in heard
    ]


def test_table_rows_keep_their_ids_and_their_titles_are_not_looked_at(cli):
    recorded("clips/1.wav")
    rows = f"id,title,text,audio\nw,秘密,{BRIDGE},\ns,秘密,,clips/1.wav\n,,{HARVEST},\ne,空,,\n"
    finished = cli(written("t.csv", rows), *TINY, *JSONL)
    assert [story["id"] for story in finished.records] == ["w", "s", "t.csv#3"]
    assert [story["start"] for story in finished.records] == [None, 2.0, None]
    assert "秘密" not in finished.out
    assert finished.status == 0 and "skipped 1 row (line 5)" in finished.err


def test_all_methods_appear_in_each_format(cli):
    story = written("s.txt", BRIDGE)
    [record] = cli(story, "--method", "all", *JSONL).records
    assert set(record["titles"]) == set(titling.METHODS) - {"knn"}
    assert record["title"] == record["titles"]["headline"]
    [row] = csv.DictReader(io.StringIO(cli(story, "--method", "all", "--format", "csv").out[1:]))
    assert row["title_aknn"] == record["titles"]["aknn"]


def test_one_script_in_every_field(cli):
    def script_of(*arguments):
        [record] = cli(*arguments, *JSONL, "--whisper", "tiny", "--stories", "one").records
        return {detect_script(character) for character in json.dumps(record, ensure_ascii=False)}

    traditional = written("t.txt", to_traditional(HARVEST))
    wandering = recorded("w.wav", [BRIDGE, to_traditional(HARVEST)])
    assert (
        script_of(traditional)
        == script_of(wandering, "--script", "traditional")
        == {"traditional", None}
    )
    assert (
        script_of(wandering)
        == script_of(traditional, "--script", "simplified")
        == {"simplified", None}
    )


def test_a_glossary_repairs_names_and_keeps_their_spelling(cli):
    recording = recorded("n.wav", [BRIDGE.replace("云溪", "云西")])
    options = ("--glossary", written("g.txt", "云溪市\n"), "--script", "traditional")
    [story] = cli(recording, *TINY, *JSONL, *options).records
    assert story["title"].startswith("云溪市第一座跨江大橋")


def test_homophone_repair_can_be_switched_off(cli):
    recording = recorded("n.wav", ["今年以来，我国经济保持稳不增长，居民收入持续提高。"])
    assert "稳步增长" in cli(recording, *TINY, *JSONL, "--repair").records[0]["text"]
    assert "稳不增长" in cli(recording, *TINY, *JSONL, "--no-repair").records[0]["text"]


def test_a_mended_number_is_told_with_its_time(cli):
    recording = recorded("n.wav", ["全市出口在今年19月增长百分之八点一。"])
    [story] = cli(recording, *TINY, *JSONL, "--repair", "--bert", "none").records
    assert story["text"] == "全市出口在今年1至9月增长8.1%。"
    assert any(w.startswith("0") and ": 19月 was heard" in w for w in story["warnings"])


def test_max_length_limits_every_method(cli):
    [story] = cli(written("s.txt", BRIDGE), "--method", "all", "--max-length", 8, *JSONL).records
    assert all(0 < len(title) <= 8 for title in [*story["titles"].values(), *story["alternatives"]])


def test_a_problem_in_the_sound_warns_on_its_story(cli):
    problem = asr.Problem(10, 12, "the file is damaged here")
    finished = cli(recorded("n.wav", problems=[problem]), *TINY, *JSONL)
    assert [story["warnings"] for story in finished.records] == [
        *(["0:10-0:12: the file is damaged here"], [], [])
    ]
    assert finished.err == "warning: n.wav#1: 0:10-0:12: the file is damaged here\n"


def test_silence_is_a_result(cli):
    finished = cli(recorded("quiet.wav", []), *TINY, *JSONL)
    assert (finished.status, finished.out) == (0, "")
    assert "no speech" in finished.err


@pytest.mark.parametrize("name", ["missing.wav", "empty.wav", "page.mp3", "empty.txt", "folder"])
def test_a_bad_input_gets_one_line_and_the_others_are_done(cli, name):
    written("empty.wav", ""), written("empty.txt", " \n"), written("page.mp3", "<html></html>")
    Path("folder").mkdir()
    finished = cli(name, written("早间 12：30.txt", BRIDGE), *TINY, *JSONL)
    assert finished.status == 1 and len(finished.records) == 1
    assert re.fullmatch(f"error: {name}: [^\n]+; [^\n]+\n", finished.err)


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "s.txt --method best",
        "s.txt --format xml",
        "s.txt --jobs 0",
        "s.txt --max-length 1",
        "s.txt --columns text",
        "s.txt --whisper huge",
        "s.txt --cluster tcp://127.0.0.1:1",
        "s.txt --loud",
        "train s.csv",
    ],
)
def test_wrong_usage_gets_one_line_and_status_2(cli, arguments):
    finished = cli(*arguments.split())
    assert (finished.status, finished.err.count("\n")) == (2, 1)


def test_a_first_run_without_a_network_says_so(workplace):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": "hub", "SPEECH2TITLE_WEIGHTS": "weights"}
    finished = python(ROOT / "pipeline.py", EXAMPLE, **offline)
    errors = [line for line in finished.stderr.splitlines() if not line.startswith(b"Listening")]
    assert (finished.returncode, len(errors)) == (1, 1)
    assert b"network" in errors[0] or b"download" in errors[0]


def test_fetch_prints_a_folder_that_works_as_whisper(cli):
    folder = cli("fetch", "--whisper", "tiny").out.strip()
    heard = cli(spoken("b.wav", 4, 14), *TINY, "--whisper", folder, *JSONL)
    assert resembles(heard.records[0]["text"], BRIDGE)


def test_a_trained_model_brings_its_own_titles_and_topics(cli):
    assert "train a model" in cli(written("s.txt", BRIDGE), "--method", "knn").err
    trained = cli("train", write_corpus("corpus.csv"), "--out", "model", "--jobs", 1)
    assert trained.status == 0 and "24 stories" in trained.err
    [story] = cli("s.txt", "--model", "model", "--method", "knn", *JSONL).records
    assert (story["title"], story["topic"]) == ("云溪大桥正式通车", "交通")
    refused = cli("s.txt", "--model", "cache")
    assert (refused.status, refused.err.count("\n")) == (1, 1)


def test_version(cli):
    assert cli("--version").out == f"speech2title {__version__}\n"


def test_a_text_job_loads_no_speech_engine_and_survives_an_ascii_console(workplace):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    story = written("新闻.txt", BRIDGE)
    finished = python("-X", "importtime", ROOT / "pipeline.py", story, *JSONL, **ascii_only)
    assert json.loads(finished.stdout)["source"] == "新闻.txt"
    loaded = set(re.findall(r"\| +(\w+)", finished.stderr.decode()))
    assert "titling" in loaded
    assert not loaded & {"av", "ctranslate2", "webrtcvad", "torch", "distributed", "matplotlib"}


def test_a_closed_pipe_ends_the_run_quietly(workplace):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "pipeline.py", written("s.txt", BRIDGE), "--format", "csv"]
    finished = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (0, b"")


def test_escape_codes_in_a_table_never_reach_the_terminal(cli):
    row = json.dumps({"id": "\x1b[2J", "text": f"\x1b]0;x\x07\x9b{BRIDGE}"})
    for output_format in ("text", "jsonl", "csv"):
        out = cli(written("t.jsonl", row), *TINY, "--format", output_format).out
        assert "大桥" in out and not set(out) & set("\x1b\x07\x9b")


def test_progress_is_in_audio_time_with_time_left(workplace, capsys, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    reporter = Reporter()
    reporter.expect([recorded("n.wav", ["一" * 388])])
    now[0] = 20.0
    reporter.heard(25)
    assert capsys.readouterr().err == "Listening: 0:25 of 1:40, 60 s left\n"
