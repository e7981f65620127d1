import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import asr
import titling
from speech2title.cache import TranscriptCache, user_cache
from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import (
    Accept,
    Correct,
    DateRecording,
    Mend,
    Merge,
    MoveBoundary,
    SetKind,
    Split,
)
from speech2title.cli.display import Display
from speech2title.errors import InputError, OutputError
from speech2title.storage import file_digest
from tests.support.catalogues import logged, subtitled, titles
from tests.support.commands import (
    BRIDGE,
    FOOTBALL,
    GREETING,
    HARVEST,
    TINY,
    catalogue,
    published,
    recorded,
    transcript_of,
)

NEWS = "a/20250301.wav"
OPENING, REST = (f"{part}。" for part in BRIDGE.split("。")[:2])


class Librarian:
    """Works on one recording's segments by number: the greeting is 0, and the bridge 1."""

    def __init__(self, source=NEWS):
        self.source = source
        self.operations = Operations(Path("out"))

    @property
    def segments(self):
        return self.operations.view(self.source).segments

    @property
    def stories(self):
        return self.operations.view(self.source).result.stories

    def do(self, request, number, *values):
        places = [segment.place for segment in self.segments[number : number + 2]]
        places = places if request in (Merge, MoveBoundary) else places[:1]
        return self.operations.apply([request(self.source, *places, *values)])

    def correct(self, number, field, value):
        return self.do(Correct, number, field, value, getattr(self.segments[number].story, field))

    def mend(self, number, sentence, text):
        segment = self.segments[number]
        place, was = segment.sentence_places[sentence], segment.sentences[sentence].text
        return self.operations.apply([Mend(self.source, place, text, was)])


@pytest.fixture
def build(cli):
    recorded(f"archive/{NEWS}", problems=[asr.Problem(15, 16, "the sound is damaged")])
    return lambda *options: cli("archive", "--out", "out", *TINY, *options)


@pytest.fixture
def librarian(build):
    build()
    return Librarian()


def heard_anew(sentences):
    """As if another size of Whisper had heard the same recording."""
    transcript = replace(transcript_of([]), sentences=tuple(sentences), duration=60)
    digest = file_digest(Path("archive", NEWS))
    TranscriptCache([user_cache()], asr.Settings("base")).store(digest, transcript)
    return "--whisper", "base"


def test_an_accepted_title_is_fixed_against_later_runs(librarian, build):
    seen = librarian.stories[0]
    assert (seen.status, seen.is_reviewed) == ("machine", False)
    librarian.do(Accept, 1, seen.title)
    build("--method", "tfidf")
    first, second, _ = catalogue()
    assert (first["title"], first["method"], first["status"]) == (seen.title, "lead", "accepted")
    assert (second["method"], second["status"]) == ("tfidf", "machine")


def test_each_entry_has_its_time_and_the_value_that_it_replaced(librarian):
    before = librarian.stories[0]
    librarian.correct(1, "title", "甲")
    log = Path("out/corrections.jsonl").read_bytes()
    librarian.correct(1, "title", "乙"), librarian.correct(1, "date", "114年3月2日")
    assert Path("out/corrections.jsonl").read_bytes().startswith(log)
    assert [(line[line["action"]], line["was"]) for line in logged()] == [
        ("甲", before.title),
        ("乙", "甲"),
        ("2025-03-02", "2025-03-01"),
    ]
    digest = file_digest(Path("archive", NEWS))
    assert {(e["digest"], e["start"], e["end"]) for e in logged()} == {(digest, 8.75, before.end)}
    assert [line["time"] for line in logged()] == sorted(line["time"] for line in logged())


def test_a_mended_sentence_renews_the_machines_fields_and_keeps_a_persons(librarian, build):
    librarian.correct(1, "topic", "交通")
    librarian.mend(1, 0, "松川市第一条地铁今天开通。")
    for story in (
        librarian.stories[0].to_dict(),
        build("--script", "traditional") and catalogue()[0],
    ):
        assert story["text"].startswith("松川市第一条地铁今天开通。大")
        assert story["title"].startswith("松川市第一") and {"地铁", "地鐵"} & {*story["keywords"]}
        assert (story["topic"], story["date"], story["corrected"]) == (
            "交通",
            "2025-03-01",
            ["topic", "text"],
        )
    assert "松川市第一条地铁今天开通。" in Path(f"out/{NEWS}.srt").read_text("utf-8")


def test_a_struck_out_sentence_leaves_the_story_but_a_story_keeps_some_words(librarian):
    librarian.mend(1, 0, "")
    assert librarian.stories[0].text == REST and len(librarian.segments[1].sentences) == 2
    with pytest.raises(InputError, match="without words"):
        librarian.mend(1, 1, "")


def test_a_split_gives_new_titles_and_a_persons_title_stays_with_its_words(librarian):
    librarian.correct(1, "title", "云溪跨江大桥通车"), librarian.correct(1, "topic", "交通")
    librarian.correct(1, "date", "1987-03")
    librarian.do(Split, 1, 1)
    first, second, *_ = librarian.stories
    assert (first.text, first.title, first.topic) == (OPENING, "云溪跨江大桥通车", "交通")
    assert (second.text, second.title[:5], second.method) == (REST, "大桥全长三", "lead")
    assert second.topic != "交通" and first.date == second.date == "1987-03"
    assert (first.warnings, second.warnings) == ((), ("0:15-0:16: the sound is damaged",))
    assert [story.id for story in librarian.stories] == [f"{NEWS}#{n}" for n in "1234"]


def test_a_merge_hides_no_title_and_a_split_gives_each_back(librarian):
    librarian.correct(2, "title", "甲"), librarian.correct(3, "title", "乙")
    librarian.do(Merge, 2)
    merged = librarian.stories[1]
    assert (merged.text, merged.title) == (HARVEST + FOOTBALL, "甲")
    assert merged.warnings == ("also covers the corrected story at 0:39: 乙",)
    librarian.do(Accept, 2, "甲")
    assert (librarian.stories[1].warnings, librarian.stories[1].status) == ((), "corrected")
    librarian.do(Split, 2, 2)
    assert [story.title for story in librarian.stories[1:]] == ["甲", "乙"]


def test_titles_stay_on_their_sides_of_a_moved_boundary(librarian):
    librarian.correct(1, "title", "甲"), librarian.correct(2, "title", "乙")
    librarian.correct(1, "date", "1987-03-12")
    librarian.do(MoveBoundary, 1, 1)
    assert [(s.title, s.text, s.date) for s in librarian.stories[:2]] == [
        ("甲", OPENING, "1987-03-12"),
        ("乙", REST + HARVEST, "2025-03-01"),
    ]


def test_a_segment_changes_its_kind_to_and_from_story(librarian, build):
    librarian.correct(2, "title", "甲")
    librarian.do(SetKind, 2, "advert", "story"), librarian.do(SetKind, 0, "story", "formula")
    build("--method", "tfidf")
    assert [story["text"] for story in catalogue()] == [GREETING, BRIDGE, FOOTBALL]
    assert "甲" not in titles() and catalogue()[0]["method"] == "tfidf"
    result = librarian.operations.view(NEWS).result
    kinds = [segment["kind"] for segment in result.to_dict()["segments"]]
    assert kinds == ["story", "story", "advert", "story"]
    assert type(result).from_dict(result.to_dict()) == result
    assert "[not a story] 青禾县" in Path(f"out/{NEWS}.srt").read_text("utf-8")
    librarian.do(SetKind, 2, "story", "advert")
    assert librarian.stories[2].title == "甲"


def test_a_persons_boundaries_hold_through_another_split(librarian, build):
    librarian.do(Split, 1, 1)
    build("--stories", "one")
    assert [story["text"] for story in catalogue()] == [GREETING, OPENING, REST, HARVEST + FOOTBALL]


def test_boundaries_and_mends_hold_when_whisper_cuts_its_sentences_elsewhere(librarian, build):
    librarian.do(Split, 1, 1), librarian.mend(2, 0, "大桥全长五公里。")
    greeting, opening, rest, *others = transcript_of([GREETING, BRIDGE, HARVEST]).sentences
    joined = replace(opening, start=opening.start + 0.2, end=rest.end - 0.3, text=BRIDGE)
    build(*heard_anew([greeting, joined, *others]))
    assert [story["text"] for story in catalogue()] == [OPENING, "大桥全长五公里。", HARVEST]


def test_a_whole_recording_takes_one_date(librarian):
    librarian.do(DateRecording, 0, "76年3月12日"), librarian.do(Split, 1, 1)
    librarian.correct(4, "date", "")
    assert [story.date for story in librarian.stories] == [*["1987-03-12"] * 3, None]


CHANGES = {
    "accept": lambda librarian: librarian.do(Accept, 1, librarian.stories[0].title),
    "title": lambda librarian: librarian.correct(1, "title", "甲"),
    "topic": lambda librarian: librarian.correct(1, "topic", ""),
    "date": lambda librarian: librarian.correct(1, "date", "2024-02-29"),
    "sentence": lambda librarian: librarian.mend(1, 1, "全长五公里。"),
    "split": lambda librarian: librarian.do(Split, 1, 1),
    "merge": lambda librarian: librarian.do(Merge, 0),
    "move": lambda librarian: librarian.do(MoveBoundary, 1, 3),
    "kind": lambda librarian: librarian.do(SetKind, 1, "weather", "story"),
}


def own_files():
    return {name: data for name, data in published("out").items() if name.startswith("a/")}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_every_change_is_undone_and_redone_exactly(librarian, change):
    before, made = own_files(), change(librarian)
    after = own_files()
    undo = librarian.operations.undo(made.change)
    assert own_files() == before != after
    librarian.operations.undo(undo.change)
    assert own_files() == after
    assert [item.undone for item in librarian.operations.history(NEWS)] == [False, True, False]


def test_an_undo_never_takes_away_or_overwrites_a_later_change(librarian):
    undo = librarian.operations.undo
    first, second = librarian.correct(1, "title", "甲"), librarian.correct(1, "title", "乙")
    assert second.change in undo(first.change).conflicts[0].reason
    undone = undo(second.change)
    librarian.correct(1, "title", "丙")
    assert undo(undone.change).conflicts and librarian.stories[0].title == "丙"


def test_a_stale_edit_is_a_conflict_that_is_kept_until_someone_decides(librarian):
    operations, seen = librarian.operations, librarian.segments[1]
    librarian.correct(1, "title", "甲"), librarian.mend(1, 0, "大桥通车。")
    stale = [
        Correct(NEWS, seen.place, "title", "乙", seen.story.title),
        Mend(NEWS, seen.sentence_places[0], "大桥开通。", OPENING),
    ]
    outcome = operations.apply(stale)
    both = [("乙", "甲"), ("大桥开通。", "大桥通车。")]
    assert [(c.yours, c.current) for c in outcome.conflicts] == both
    assert Operations(Path("out")).view(NEWS).conflicts == outcome.conflicts
    assert librarian.stories[0].title == "甲" and "“乙”" in librarian.stories[0].warnings[1]
    librarian.do(Accept, 1, "甲")
    assert [conflict.field for conflict in operations.view(NEWS).conflicts] == ["text"]
    operations.undo(outcome.change)
    assert operations.view(NEWS).conflicts == ()


def test_a_segment_that_has_changed_is_not_reshaped_as_it_was_seen(librarian):
    _, bridge, harvest, _ = librarian.segments
    librarian.do(Split, 1, 1)
    outcome = librarian.operations.apply([Merge(NEWS, bridge.place, harvest.place)])
    assert outcome.conflicts[0].field == "segments" and len(librarian.stories) == 4


@pytest.mark.parametrize(
    "request_, values",
    [
        (Correct, ("title", " ", None)),
        (Correct, ("date", "01/02/2024", None)),
        (Correct, ("text", "甲", None)),
        (Split, (2,)),
        (SetKind, ("song", "story")),
    ],
)
def test_a_senseless_request_stops_its_whole_change(librarian, request_, values):
    place = librarian.segments[1].place
    good = Correct(NEWS, place, "topic", "交通", None)
    with pytest.raises(InputError):
        librarian.operations.apply([good, request_(NEWS, place, *values)])
    assert logged() == []


def test_a_change_sent_twice_or_half_written_is_made_once(librarian):
    places = [segment.place for segment in librarian.segments[1:3]]
    requests = [Correct(NEWS, place, "topic", "地方", None) for place in places]
    librarian.operations.apply(requests, "mine")
    log = Path("out/corrections.jsonl")
    log.write_bytes(log.read_bytes()[:-40])
    assert [story.topic == "地方" for story in Librarian().stories] == [True, False, False]
    assert not librarian.operations.apply(requests, "mine").repeated
    assert librarian.operations.apply(requests, "mine").repeated
    assert [line["topic"] for line in logged()] == ["地方", "地方"]
    librarian.operations.undo("mine")
    assert "地方" not in [story.topic for story in librarian.stories]


def test_a_change_that_the_disk_refuses_is_not_reported_as_saved(librarian, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    librarian.correct(1, "title", "甲")
    with monkeypatch.context() as patch, pytest.raises(OutputError, match="No space"):
        patch.setattr(os, "fsync", full)
        librarian.correct(1, "title", "乙")
    assert [line["title"] for line in logged()] == ["甲"] == [librarian.stories[0].title]


def test_changes_go_on_beside_a_batch_and_from_several_threads(librarian, build, monkeypatch):
    recorded("archive/b.wav", [HARVEST])

    def correct_all(*_):
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda n: Librarian().correct(n, "title", f"第{n}条"), (1, 2, 3)))

    monkeypatch.setattr(Display, "show", correct_all)
    assert build("--method", "tfidf").status == 0
    assert titles()[:3] == ["第1条", "第2条", "第3条"] and len(logged()) == 3


def test_a_change_reads_no_other_recording_and_a_restart_loads_no_model(build, monkeypatch):
    recorded("archive/b.wav", [HARVEST])
    build("--max-length", 6, "--script", "traditional")
    librarian, tables = Librarian(), Path("out/catalogue.csv").read_bytes()
    opened, open_file = [], Path.open
    with monkeypatch.context() as patch:
        patch.setattr(
            Path, "open", lambda path, *a, **k: opened.append(path) or open_file(path, *a, **k)
        )
        librarian.do(Split, 1, 1)
    assert len({path for path in opened if "results" in path.parts}) == 1
    assert Path("out/catalogue.csv").read_bytes() == tables
    monkeypatch.delattr(titling, "load_model")
    assert Librarian().stories[1].title == "大橋全長三"
    Librarian().operations.refresh()
    assert titles()[1] == "大橋全長三"


def test_recordings_are_listed_with_their_states_and_changes_are_noticed(librarian, build):
    operations = librarian.operations
    assert (operations.poll(), operations.poll()) == ({NEWS}, set())
    first = operations.recording(NEWS).revision
    recorded("archive/silent.wav", []), recorded("archive/usb/b.wav", [HARVEST])
    Path("archive/bad.mp3").write_text("<html>")
    build()
    shutil.rmtree("archive/usb")
    build()
    assert operations.poll() == {"silent.wav", "usb/b.wav", "bad.mp3"}
    assert {s: (r.state, (r.reason or "")[:13]) for s, r in operations.recordings().items()} == {
        NEWS: ("ok", ""),
        "bad.mp3": ("failed", "not audio or "),
        "silent.wav": ("silent", "no speech was"),
        "usb/b.wav": ("offline", "its folder is"),
    }
    assert Librarian().operations.recording(NEWS).revision == first
    Librarian().correct(1, "title", "甲")
    assert operations.poll() == {NEWS} and operations.recording(NEWS).revision != first
    Path("archive/bad.mp3").unlink()
    build()
    assert operations.recording("bad.mp3") is None


def test_a_name_added_to_the_catalogues_glossary_is_used_by_the_next_run(librarian, build):
    librarian.correct(1, "title", "甲")
    librarian.operations.add_name("清河县")
    build()
    assert catalogue()[1]["text"].startswith("清河县") and titles()[0] == "甲"


def test_written_text_is_split_and_mended_with_its_paragraphs(cli):
    Path("s.txt").write_text(f"{BRIDGE}\n{HARVEST}\n{FOOTBALL}", "utf-8")
    cli("s.txt", "--out", "out", *TINY)
    librarian = Librarian("s.txt")
    librarian.do(Split, 0, 2), librarian.mend(1, 0, "水稻丰收。")
    expected = [BRIDGE, f"水稻丰收。{HARVEST.split('。')[1]}。\n{FOOTBALL}"]
    assert [story.text for story in librarian.stories] == expected


def test_a_tables_row_can_be_split_but_not_joined_to_another(cli):
    Path("t.csv").write_text(f"id,text\n7,{BRIDGE}{HARVEST}\n8,{FOOTBALL}\n9,……\n", "utf-8")
    assert cli("t.csv", "--out", "out", *TINY).status == 0
    librarian = Librarian("t.csv")
    librarian.do(Split, 0, 2), librarian.correct(1, "title", "甲")
    assert [(s.id, s.text, s.status) for s in librarian.stories] == [
        ("7", BRIDGE, "machine"),
        ("7/2", HARVEST, "corrected"),
        ("8", FOOTBALL, "machine"),
        ("9", "……", "machine"),
    ]
    with pytest.raises(InputError, match="rows stay apart"):
        librarian.do(Merge, 1)


def test_captions_with_the_same_times_are_told_apart(cli):
    file = subtitled("s.srt", [BRIDGE])
    lines = file.read_text("utf-8").split("\n")
    file.write_text("\n".join(lines[1] if "-->" in line else line for line in lines), "utf-8")
    cli(file, "--out", "out", *TINY)
    librarian = Librarian("s.srt")
    librarian.mend(0, 1, "全长五公里。"), librarian.do(Split, 0, 1)
    assert [story.text for story in librarian.stories] == [OPENING, "全长五公里。"]
