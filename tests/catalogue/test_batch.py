import csv
import json
import os
import re
import shutil
from pathlib import Path

import av
import pytest

import titling
from speech2title.catalogue.catalogue import Catalogue
from speech2title.cli.display import Display
from speech2title.observer import Observer
from tests.support.commands import (
    BRIDGE,
    FOOTBALL,
    GREETING,
    HARVEST,
    ROOT,
    TINY,
    catalogue,
    published,
    python,
    recorded,
    write_corpus,
)


@pytest.fixture
def build(cli):
    recorded("archive/a/20250301 news.wav")
    recorded("archive/b/news.wav", [HARVEST])
    recorded("archive/b/news.MP3", [FOOTBALL])
    return lambda *options, of="archive": cli(of, "--out", "out", *TINY, *options)


def sources():
    return list(dict.fromkeys(story["source"] for story in catalogue()))


def test_the_tree_is_mirrored_and_other_files_are_ignored(build):
    for name in ("._news.wav", "notes.txt", "cover.jpg"):
        Path("archive/b", name).write_text("x")
    finished = build()
    assert finished.status == 0
    assert re.search(r"3 done, 0 skipped, 0 failed; 1:\d\d of audio at .* real time", finished.err)
    assert sources() == ["a/20250301 news.wav", "b/news.MP3", "b/news.wav"]
    expected = {s + suffix for s in sources() for suffix in (".json", ".srt", ".vtt", ".txt")}
    assert {name for name in published("out") if name[:2] in ("a/", "b/")} == expected
    first, last = catalogue()[0], catalogue()[-1]
    assert (first["id"], first["date"], first["folder"]) == (f"{sources()[0]}#1", "2025-03-01", "a")
    assert (last["date"], last["folder"]) == (None, "b")


def test_speech_that_is_no_story_stays_in_every_transcript_output(build):
    build()
    read = lambda suffix: Path(f"out/a/20250301 news.wav{suffix}").read_text("utf-8")  # noqa: E731
    assert json.loads(read(".json"))["other_speech"] == [
        {"start": 2, "end": 6.75, "text": GREETING}
    ]
    cue = "[not a story] 各位听众，早上好，\n欢迎收听今天的新闻。"
    assert read(".srt").startswith(f"1\n00:00:02,000 --> 00:00:06,750\n{cue}\n\n")
    assert f"0:02  [not a story]\n{GREETING}\n" in read(".txt")
    assert "\n2\n00:00:08.750 --> 00:00:22.050\n云溪市第一座跨江大桥今天正式通车\n" in read(".vtt")


def test_a_date_comes_from_the_tags_when_the_path_has_none(cli):
    Path("archive").mkdir()
    with av.open(str(ROOT / "examples/news.wav")) as source, av.open("archive/n.flac", "w") as out:
        out.metadata["date"] = "2024-12-31"
        stream = out.add_stream("flac", rate=16_000)
        for frame in source.decode(audio=0):
            out.mux(stream.encode(frame) if frame.time < 14 else [])
        out.mux(stream.encode())
    cli("archive", "--out", "out", *TINY)
    assert {story["date"] for story in catalogue()} == {"2024-12-31"}


def test_the_csv_suits_excel(build):
    recorded("archive/=cmd.wav", ["=1+1，" + BRIDGE])
    build()
    assert Path("out/catalogue.csv").read_bytes().startswith(b"\xef\xbb\xbftitle,")
    with Path("out/catalogue.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["source"], rows[0]["text"][:5]) == ("'=cmd.wav", "'=1+1")
    assert len(rows) == len(catalogue())


def test_a_bad_file_is_reported_and_the_run_goes_on(build):
    Path("archive/a/0.mp3").write_text("<html></html>")
    recorded(f"archive/{'长' * 83}.wav", [BRIDGE])
    finished = build()
    assert finished.status == 1 and "3 done, 0 skipped, 2 failed" in finished.err
    assert len(sources()) == 3


def test_a_fault_that_one_file_brings_out_does_not_stop_the_run(build, monkeypatch):
    title = titling.Titler.title
    monkeypatch.setattr(
        titling.Titler, "title", lambda *given: 1 / 0 if given[1] == BRIDGE else title(*given)
    )
    finished = build()
    assert "2 done, 0 skipped, 1 failed" in finished.err and "ZeroDivisionError" in finished.err


def test_a_rerun_rewrites_nothing_and_loads_no_whisper(build):
    build()
    times = {name: Path("out", name).stat().st_mtime_ns for name in published("out")}
    rerun = python("-X", "importtime", ROOT / "pipeline.py", "archive", "--out", "out", *TINY)
    assert b"0 done, 3 skipped, 0 failed" in rerun.stderr
    assert not re.search(rb"\| +(av|ctranslate2|onnxruntime|distributed)\b", rerun.stderr)
    assert times == {name: Path("out", name).stat().st_mtime_ns for name in published("out")}


def test_changed_files_and_deleted_outputs_are_done_again(build):
    build()
    recorded("archive/b/news.wav", [BRIDGE])
    Path("out/b/news.MP3.srt").unlink()
    os.utime("archive/a/20250301 news.wav", (1, 1))
    assert "2 done, 1 skipped" in build().err
    assert "大桥" in catalogue()[-1]["title"]
    Path("archive/b/news.wav").write_text("overwritten")
    assert build().status == 1 and "b/news.wav" not in sources()


def test_new_settings_reuse_the_catalogues_own_transcripts(build):
    build()
    shutil.rmtree("cache")
    assert "3 done" in build("--script", "traditional").err
    assert "大橋" in catalogue()[0]["title"]


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_moved_archive_is_finished_already_and_plays_from_its_new_place(build, move):
    build()
    before = catalogue()
    move("archive", "moved")
    assert "0 done, 3 skipped" in build(of="moved").err
    assert catalogue() == before
    assert any(b"../moved/b/news.wav" in content for content in published("out").values())


def test_renamed_and_deleted_files_leave_the_tables(build):
    build()
    Path("archive/b/news.wav").rename("archive/b/renamed.wav")
    Path("archive/b/news.MP3").unlink()
    assert "2 no longer in the archive" in build().err
    assert sources() == ["a/20250301 news.wav", "b/renamed.wav"]
    assert not Path("out/b/news.wav.srt").exists() and Path("out/b/news.MP3.srt").exists()


def test_a_subfolder_a_second_archive_or_a_missing_one_loses_nothing(build):
    build()
    assert "0 done, 2 skipped" in build(of="archive/b").err
    recorded("other/b/news.wav", [BRIDGE])
    build(of="other")
    shutil.move("archive", "unplugged")
    assert build().status == 1
    assert sources() == ["a/20250301 news.wav", "b/news.MP3", "b/news.wav", "other/b/news.wav"]


def test_the_output_may_lie_inside_the_archive(cli):
    Path("texts").mkdir()
    Path("texts/s.txt").write_text(BRIDGE, "utf-8")
    write_corpus("texts/t.csv", 3)
    for summary in ("2 done", "0 done, 2 skipped"):
        assert summary in cli("texts", "--out", "texts/out", *TINY).err
    assert [story["id"] for story in catalogue("texts/out")] == [
        "s.txt#1",
        *(f"t.csv#{n}" for n in "123"),
    ]


def test_the_catalogue_is_refreshed_during_the_run(build, monkeypatch):
    seen = []
    monkeypatch.setattr(Display, "show", lambda *_: seen.append(Path("out/index.html").exists()))
    build()
    assert seen == [False, True, True]


def test_a_second_run_on_the_same_folder_is_refused(build):
    with Catalogue(Path("out"), Observer()).locked():
        finished = build()
    assert (finished.status, published("out")) == (1, {})
    assert finished.err.startswith("error: out: another run")


def test_someone_elses_page_is_not_replaced(build):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert build().status == 1 and published("out") == {"index.html": b"mine"}


def test_a_catalogue_from_a_newer_release_is_named_as_such(build):
    build()
    Path("out/.speech2title/ledger.jsonl").write_text('{"version": 99}\n')
    assert "newer release" in build().err


def test_a_dry_run_counts_and_writes_nothing(build):
    first = build("--dry-run").out
    assert first.startswith(
        "3 files, 0.02 hours: 0 finished, 3 to do.\n0.02 hours to recognise: about"
    )
    assert not Path("out").exists()
    build()
    assert "3 finished, 0 to do" in build("--dry-run").out
    assert "3 to do.\n0.00 hours to recognise" in build("--dry-run", "--script", "traditional").out


def test_one_new_file_works_out_no_other_recording_and_gives_the_same_tables(build, monkeypatch):
    build()
    recorded("archive/a/new.wav", [BRIDGE])
    viewed, view = [], Catalogue.view

    def noted(self, draft, **how):
        viewed.append(draft.entry.source)
        return view(self, draft, **how)

    monkeypatch.setattr(Catalogue, "view", noted)
    build()
    assert set(viewed) == {"a/new.wav"}
    copied = published("out")
    Path("out/.speech2title/rows.json").write_text("{")
    Path("out/index.html").unlink()
    build()
    assert len(set(viewed)) == 4 and published("out") == copied


def test_rows_are_never_copied_from_an_edited_table(build):
    build()
    before, table = catalogue(), Path("out/catalogue.jsonl")
    table.write_text(table.read_text("utf-8").replace("水稻", "小麦"), "utf-8")
    recorded("archive/c.wav", [BRIDGE])
    build()
    assert catalogue()[:-1] == before
