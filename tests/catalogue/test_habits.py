"""Ordinary habits that once lost a librarian's work, or put it on another story."""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PurePath

import av
import openpyxl
import pytest

import asr
from speech2title.cache import TranscriptCache, user_cache
from speech2title.inputs.dates import date_in_path, date_in_tags
from speech2title.storage import file_digest
from tests.support.catalogues import edited, exported, from_page, logged, subtitled, titles
from tests.support.commands import (
    BRIDGE,
    FOOTBALL,
    GREETING,
    HARVEST,
    ROOT,
    TINY,
    catalogue,
    recorded,
    transcript_of,
)


@pytest.fixture
def build(cli):
    return lambda *options, of="archive": cli(of, "--out", "out", *TINY, *options)


@pytest.fixture
def correct(cli):
    return lambda changes, **how: cli("correct", "out", edited("copy.csv", changes, **how))


@pytest.fixture
def news(build):
    recorded("archive/news.wav")
    build()


def sources():
    return list(dict.fromkeys(story["source"] for story in catalogue()))


def table(path, *rows):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(
        "".join(f"{id},{text}\n" for id, text in [("id", "text"), *rows]), "utf-8"
    )


@pytest.mark.parametrize("without", [(), ("check",)], ids=["with check", "without check"])
@pytest.mark.parametrize("encoding", ["cp1252", "big5"])
def test_characters_lost_in_saving_are_never_an_edit(news, correct, encoding, without):
    correct({0: {"title": "云溪跨江大桥通车"}})
    before = catalogue()
    finished = correct({1: {"title": "青禾县丰收"}}, encoding=encoding, without=without)
    assert finished.status == 1 and catalogue() == before and len(logged()) == 1
    assert finished.err.count("error") == 1 and "CSV UTF-8" in finished.err


def test_an_edit_that_the_encoding_can_hold_is_taken_and_so_is_a_question(news, correct):
    correct({0: {"title": "大橋通車"}}, encoding="big5")
    assert correct({1: {"title": "丰收了?"}}).status == 0
    assert titles()[:2] == ["大橋通車", "丰收了?"] and len(logged()) == 2


@pytest.mark.parametrize("older", ["copy", "page"])
def test_an_edit_of_an_older_value_is_a_conflict_and_is_kept(news, correct, cli, older):
    if older == "copy":
        file = edited("older.csv", {0: {"title": "旧的"}})
    else:
        file = from_page("older.jsonl", catalogue()[0], "2020-01-01T00:00:00.000Z", title="旧的")
    correct({0: {"title": "新的"}})
    for _ in range(2):
        finished = cli("correct", "out", file)
        assert (
            finished.status == 1 and "conflict: the title is now “新的”, so “旧的”" in finished.err
        )
    assert titles()[0] == "新的" and "“旧的”" in catalogue()[0]["warnings"][0]
    assert [(line["title"], line.get("conflict")) for line in logged()[1:]] == [("旧的", True)]
    correct({0: {"title": "旧的"}})
    assert (titles()[0], catalogue()[0]["warnings"]) == ("旧的", [])


def test_a_title_can_go_back_and_forth(news, correct):
    for title in ["甲", "乙", "甲", "乙", titles()[0], "甲"]:
        assert correct({0: {"title": title}}).status == 0
        assert titles()[0] == title


@pytest.mark.parametrize("without", [(), ("check",)], ids=["with check", "without check"])
def test_ids_that_repeat_across_sheets_find_the_right_story(build, correct, without):
    book = openpyxl.Workbook()
    for sheet, text in ((book.active, BRIDGE), (book.create_sheet(), HARVEST)):
        sheet.append(["id", "text"]), sheet.append([1, text])
    book.save("t.xlsx")
    build(of="t.xlsx")
    first = titles()[0]
    assert correct({1: {"title": "甲"}}, without=without).status == 0
    build("--max-length", 30, of="t.xlsx")
    assert titles() == [first, "甲"]


@pytest.mark.parametrize("own, retyped", [("007", "7"), ("1-2", "2-Jan"), ("1.10", "1.1")])
def test_an_id_that_excel_retyped_finds_the_right_story_or_none(build, correct, own, retyped):
    table("archive/t.csv", (retyped, BRIDGE), (own, HARVEST))
    build()
    first = titles()[0]
    for title, without in (("甲", []), ("乙", ["check"])):
        assert correct({1: {"id": retyped, "title": title}}, without=without).status == 0
        assert titles() == [first, title]
    refused = correct({1: {"id": retyped, "title": "丙"}}, without=["check", "text"])
    assert "fits several stories" in refused.err and titles() == [first, "乙"]


WRITERS = {
    "news.srt": lambda path, text: subtitled(path, [text]),
    "news.wav": lambda path, text: recorded(path, [text]),
    "news.csv": lambda path, text: table(path, (1, text)),
    "news.txt": lambda path, text: Path(path).write_text(text, "utf-8"),
}


@pytest.mark.parametrize(
    "other", [FOOTBALL, BRIDGE.replace("三公里", "五公里")], ids=["all", "one"]
)
@pytest.mark.parametrize("name", WRITERS)
def test_a_replaced_files_correction_is_kept_and_not_applied(build, correct, cli, name, other):
    def write(text):
        Path("archive").mkdir(exist_ok=True)
        WRITERS[name](f"archive/{name}", text)
        return build()

    write(BRIDGE), correct({0: {"title": "甲"}})
    waiting = edited("waiting.csv", {0: {"topic": "乙"}})
    page = from_page("page.jsonl", catalogue()[0], "2020-01-01T00:00:00.000Z", topic="丙")
    assert "no story now fits the correction" in write(other).err
    assert cli("correct", "out", waiting, page, waiting).err.count("error") == 3
    assert catalogue()[0]["status"] == "machine"
    write(BRIDGE)
    assert titles() == ["甲"]


def test_a_tables_corrections_follow_its_rows_when_they_move(build, correct):
    table("archive/t.csv", (1, BRIDGE), (2, HARVEST))
    build(), correct({0: {"title": "甲"}, 1: {"title": "乙"}})
    table("archive/t.csv", (1, FOOTBALL), (2, BRIDGE), (3, HARVEST))
    build()
    assert titles()[1:] == ["甲", "乙"] and catalogue()[0]["status"] == "machine"


def test_they_outlast_a_rename_a_wrong_file_and_another_script(build, correct, cli):
    table("archive/t.csv", (1, BRIDGE), (2, HARVEST))
    build(), correct({0: {"title": "甲"}})
    waiting = edited("waiting.csv", {1: {"title": "乙"}})
    Path("archive/t.csv").rename("archive/u.csv"), build()
    table("archive/u.csv", (1, FOOTBALL))
    assert "no story now fits the correction" in build().err
    table("archive/u.csv", (1, HARVEST), (2, BRIDGE))
    build("--script", "traditional")
    assert cli("correct", "out", waiting).status == 0 and titles() == ["乙", "甲"]


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_archives_that_share_an_ident_and_a_name_are_both_kept(build, correct, is_unplugged):
    for archive, story in (("radio", BRIDGE), ("tv", HARVEST)):
        recorded(f"{archive}/ident.wav", [GREETING]), recorded(f"{archive}/news.wav", [story])
    build(of="radio"), correct({0: {"title": "甲"}})
    if is_unplugged:
        shutil.move("radio", "elsewhere")
    build(of="tv")
    stories = [(story["source"], story["text"], story["status"]) for story in catalogue()]
    assert stories == [("news.wav", BRIDGE, "corrected"), ("tv/news.wav", HARVEST, "machine")]


def test_a_file_that_is_not_as_we_wrote_it_is_never_replaced_or_deleted(build, correct):
    recorded("archive/news.wav")
    Path("out").mkdir()
    own, ours = Path("out/news.wav.srt"), Path("out/news.wav.txt")
    own.write_text("mine")
    assert f"{own}: is not as we wrote it" in build().err
    ours.write_text("edited")
    correct({0: {"title": "甲"}}), build("--method", "tfidf")
    assert "甲" in Path("out/news.wav.vtt").read_text("utf-8")
    Path("archive/news.wav").rename("archive/renamed.wav")
    build("--prune")
    assert (own.read_text(), ours.read_text()) == ("mine", "edited")


@pytest.mark.parametrize("name", ["catalogue.jsonl", "index.html", "catalogue.csv"])
def test_an_edited_table_or_page_is_kept_under_another_name(news, build, name):
    Path("out", name).write_text("mine")
    build("--method", "tfidf")
    assert [file.read_text() for file in Path("out").glob("*.edited-*")] == ["mine"]


@pytest.mark.parametrize("leaves_mount_point", [True, False])
def test_an_unmounted_folders_stories_stay_as_offline_until_pruned(
    news, build, correct, leaves_mount_point
):
    def unmount():
        shutil.move("archive/usb", "disk")
        if leaves_mount_point:
            Path("archive/usb").mkdir()

    recorded("archive/usb/a.wav", [HARVEST]), recorded("archive/usb/1987/b.wav", [BRIDGE])
    build(), unmount()
    for _ in range(2):
        assert "2 offline (kept until --prune)" in build().err
    assert [story.get("offline") for story in catalogue()] == [None, None, None, True, True]
    assert correct({4: {"title": "甲"}}).status == 0
    shutil.rmtree("archive/usb", ignore_errors=True), shutil.move("disk", "archive/usb")
    assert "0 done, 3 skipped" in build().err and "offline" not in catalogue()[4]
    unmount(), build("--prune")
    assert sources() == ["news.wav"]
    shutil.rmtree("archive/usb", ignore_errors=True), shutil.move("disk", "archive/usb")
    build()
    assert titles()[4] == "甲"


def mpeg_audio(path, container, story):
    """Silence in MPEG audio, with a cached transcript."""
    with av.open(str(path), "w", format=container) as file:
        stream = file.add_stream("mp2", rate=48_000, layout="mono")
        frame = av.AudioFrame("s16", "mono", 48_000 + len(path.suffix) * 1152 + len(story) * 1152)
        frame.planes[0].update(bytes(frame.planes[0].buffer_size))
        frame.rate = 48_000
        file.mux(stream.encode(frame)), file.mux(stream.encode())
    cache = TranscriptCache([user_cache()], asr.Settings("tiny"))
    cache.store(file_digest(path), transcript_of([story]))


def test_broadcasters_suffixes_are_titled_and_other_files_are_counted(build, cli):
    Path("archive").mkdir()
    containers = {"a.s48": "mp2", "b.mpa": "mp2", "c.m2t": "mpegts", "d.DAT": "vcd"}
    for name, container in containers.items():
        mpeg_audio(Path("archive", name), container, BRIDGE)
    for name in ("cover.jpg", "back.JPG", "index.dat", "README"):
        Path("archive", name).write_text("not sound")
    for finished in (build(), cli("archive", *TINY)):
        assert finished.status == 0 and finished.out.count("跨江大桥") == 4
        assert "Passed over 4 other files: 2 .jpg, 1 without a suffix, 1 .dat." in finished.err


def test_a_batch_finishes_when_nothing_reads_its_output(workplace):
    for number, story in enumerate((BRIDGE, HARVEST, FOOTBALL)):
        subtitled(f"archive/{number}.srt", [story])
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, ROOT / "pipeline.py", "archive", "--out", "out", *TINY]
    finished = subprocess.run(command, stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert (finished.returncode, len(sources())) == (0, 3)


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_link_to_itself_fails_alone(build):
    recorded("archive/news.wav")
    Path("archive/loop.wav").symlink_to("loop.wav")
    finished = build()
    assert "1 done, 0 skipped, 1 failed" in finished.err and "loop.wav: can't" in finished.err


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ('"乙"', '"乙', "line 2 is damaged (Expecting ',' delimiter at column"),
        ('"乙"', "5", 'line 2 is damaged ("title" should be text in quotation marks)'),
        ('"title": "乙"', '"titel": "乙"', 'line 2 is damaged ("titel" is not a field'),
        ('"乙"', '"乙", "row": "1"', 'line 2 is damaged ("row" should be a number)'),
        ("}\n", "}\n[]\n", "line 2 is damaged (it is not a {...} object)"),
        ('"乙"', '"\udcd2\udcd2"', "line 2 is not UTF-8"),
    ],
)
def test_a_slip_in_the_log_is_located(news, build, correct, cli, old, new, cause):
    correct({0: {"title": "甲"}, 1: {"title": "乙"}})
    log = Path("out/corrections.jsonl")
    slipped = log.read_text("utf-8").replace(old, new, 1).encode(errors="surrogateescape")
    log.write_bytes(slipped)
    for finished in (build(), correct({2: {"title": "丙"}}), cli("train", "out", "--out", "m")):
        assert finished.status == 1 and finished.err.startswith(f"error: {log}: {cause}")
        assert finished.err.count("\n") == 1
    assert log.read_bytes() == slipped and titles()[:2] == ["甲", "乙"]


@pytest.mark.parametrize(
    "name, date",
    [
        ("1140312.wav", "2025-03-12"),
        ("早间 114-03-12.wav", "2025-03-12"),
        ("76年3月12日.wav", "1987-03-12"),
        ("民國七十六年三月十二日.wav", "1987-03-12"),
        ("114/03/12/news.wav", "2025-03-12"),
        ("1987-03.wav", "1987-03"),
        ("76年3月/news.wav", "1987-03"),
        ("1987-03/1987-03-12.wav", "1987-03-12"),
        *((name, None) for name in ("1141332.wav", "P1010203.mov", "76-03-12.wav", "1987-13.wav")),
    ],
)
def test_republic_era_dates_and_a_month_alone(name, date):
    assert date_in_path(PurePath(name)) == date


@pytest.mark.parametrize(
    "time, date",
    [
        ("2025-03-11T23:00:00.000000Z", "2025-03-12"),
        ("2025-03-12T15:59:59Z", "2025-03-12"),
        ("2025-03-11T23:00:00+08:00", "2025-03-11"),
        ("1970-01-01T00:00:00Z", None),
    ],
)
def test_a_tags_universal_time_gives_the_broadcasts_day(time, date):
    assert date_in_tags({"creation_time": time}) == date


def test_a_date_and_a_text_edited_in_the_csv_are_taken_in(news, build, correct):
    text = exported()[1]["text"].replace("青禾县", "松川县")
    assert correct({0: {"date": "76年3月12日"}, 1: {"text": text}}).status == 0
    build("--max-length", 30)
    first, second, _ = catalogue()
    assert (first["date"], second["text"], second["title"][:3]) == ("1987-03-12", text, "松川县")
    assert correct({0: {"date": "3/12/1987"}}).err == "Took in 0 corrections.\n"


@pytest.mark.parametrize(
    "change, reason",
    [
        ({"date": "上周"}, "not a date"),
        ({"start": "1"}, "times can't be changed"),
        ({"keywords": "桥"}, "keywords column is the machine's"),
        ({"title": ""}, "title cell is empty"),
        ({"status": "好"}, "a status can be set to"),
        ({"kind": "song"}, "unknown kind"),
        ({"source": "other.wav"}, "leave that column alone"),
        ({"id": "9"}, "id column"),
    ],
)
def test_any_other_edit_is_named_as_not_taken(news, correct, change, reason):
    finished = correct({0: change})
    assert "not taken from 1 row (line 2)" in finished.err and reason in finished.err
    assert logged() == []


def test_a_status_and_a_kind_are_set_in_the_csv(news, correct):
    machines = titles()
    correct({0: {"status": "accepted"}, 1: {"title": "甲"}, 2: {"kind": "advert"}})
    assert [story["status"] for story in catalogue()] == ["accepted", "corrected"]
    correct({0: {"status": "machine"}, 1: {"status": "machine"}})
    assert titles() == machines[:2] and {story["status"] for story in catalogue()} == {"machine"}
