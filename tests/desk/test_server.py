import json
import shutil
import socket
import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

import pytest

from speech2title.desk.parameters import LARGEST_BODY_BYTES
from tests.support.catalogues import logged, titles
from tests.support.commands import BRIDGE, FOOTBALL, HARVEST, TINY, recorded
from tests.support.desk import eventually

MORNING = "早间/20250301.wav"
INDEX = Path("out/.speech2title/index.sqlite")


@pytest.fixture
def desk(cli, serve):
    recorded(f"archive/{MORNING}")
    recorded("archive/晚间/20250302.wav", [HARVEST])
    cli("archive", "--out", "out", *TINY)
    return serve()


def first_story(desk):
    return desk.ask("stories")["stories"][0]


def test_only_the_users_own_tab_is_answered(desk):
    story, other = first_story(desk), f"http://127.0.0.1:{desk.port + 1}"
    refused = [
        (401, {"Cookie": None}),
        (401, {"Cookie": f"speech2title-{desk.port}=é"}),
        (403, {"Host": f"desk.example:{desk.port}"}),
        (403, {"Origin": other}),
        (403, {"Origin": "null"}),
        (403, {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "audio"}),
    ]
    for status, headers in refused:
        for path in ("/", "/api/stories", "/assets/desk.js", "/media/original"):
            assert desk.request(path, headers=headers, source=MORNING).status == status
        assert desk.retitle(story, "甲", headers=headers).status == status
    assert desk.retitle(story, "甲", headers={"Content-Type": "text/plain"}).status == 415
    assert desk.retitle(story, "甲", catalogue="another").status == 503
    assert logged() == []
    welcome = desk.request("/", headers={"Cookie": None}, token=desk.token)
    assert "HttpOnly; SameSite=Strict" in welcome.headers["Set-Cookie"]
    assert "default-src 'self'" in welcome.headers["Content-Security-Policy"]
    assert desk.address.startswith("http://127.0.0.1:")


def test_only_the_catalogues_own_recordings_are_served(desk):
    unlisted = recorded("archive/unlisted.wav")
    own = desk.request("/media/original", source=MORNING)
    assert own.body == Path("archive", MORNING).read_bytes()
    for source in (unlisted.name, unlisted.absolute(), f"../{unlisted}", "catalogue.csv", ""):
        assert desk.request("/media/original", source=source).status == 404
    for path in ("/catalogue.csv", "/assets/../server.py", "/assets/%2e%2e/server.py"):
        assert desk.request(path).status == 404


def test_a_bad_request_gets_one_line_and_changes_nothing(desk):
    story = first_story(desk)
    too_long = {"Content-Length": str(LARGEST_BODY_BYTES + 1)}
    assert desk.request("/api/changes", b"", too_long).status == 413
    answers = [
        *(desk.request("/api/stories", **{name: "'--"}) for name in ("sort", "page", "from")),
        desk.request("/api/stories", q='大桥 "通车'),
        desk.request("/api/changes", b"{"),
        desk.retitle(story, ""),
        desk.retitle(story, "长" * 5000),
        desk.retitle(story | {"place": "nowhere"}, "甲"),
        desk.retitle(story | {"source": "nowhere.wav"}, "甲"),
        desk.change({"action": "split", "source": MORNING, "place": story["place"], "at": 99}),
        desk.change({"action": "delete", "source": MORNING}),
        desk.change(undo="nothing"),
        desk.change(glossary="甲，乙"),
    ]
    assert [answer.status for answer in answers] == [400] * len(answers)
    assert all(len(answer.json["error"].splitlines()) == 1 for answer in answers)
    assert logged() == []


def test_a_port_in_use_or_a_folder_that_is_no_catalogue_gets_one_line(cli):
    cli(recorded("news.wav"), "--out", "out", *TINY)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = cli("serve", "out", "--port", port)
    assert (busy.status, busy.err) == (
        1,
        f"error: port {port} is in use; give another with --port\n",
    )
    wrong = cli("serve", "cache")
    assert wrong.status == 1 and wrong.err.count("\n") == 1 and "not a catalogue" in wrong.err


def test_every_output_follows_a_change(desk):
    assert desk.retitle(first_story(desk), "大桥建成").json["applied"] == 1
    assert desk.titles(q="建成") == ["大桥建成"]
    assert "大桥建成" in Path("out", f"{MORNING}.vtt").read_text("utf-8")
    eventually(lambda: desk.ask("catalogue")["tables_are_current"])
    assert titles()[0] == "大桥建成"
    desk.retitle(first_story(desk), "大桥落成")
    assert desk.stop() == 0
    for file in (Path("out/catalogue.csv"), *Path("out/index_files").glob("titles-*")):
        assert "大桥落成" in file.read_text("utf-8")


def test_a_change_that_is_sent_twice_is_made_once(desk):
    story = first_story(desk)
    outcomes = [desk.retitle(story, "甲", change="once").json for _ in range(2)]
    assert [outcome["repeated"] for outcome in outcomes] == [False, True]
    assert len(logged()) == 1


def test_a_kill_while_saving_loses_no_change_that_was_answered(desk, serve):
    saved, enough = [], threading.Event()

    def save_until_killed(story):
        with suppress(OSError, HTTPException):
            while desk.retitle(story, title := f"标题{len(saved)}").json["applied"]:
                saved.append(title)
                story = story | {"title": title}
                if len(saved) % 7 == 0:
                    enough.set()

    for _ in range(3):
        enough.clear()
        saver = threading.Thread(target=save_until_killed, args=(first_story(desk),))
        saver.start()
        eventually(enough.is_set)
        desk.kill()
        saver.join()
        desk = serve()
        assert desk.titles()[0] in (saved[-1], f"标题{len(saved)}")
        assert set(saved) <= {line["title"] for line in logged()}
        saved.append(desk.titles()[0])
    eventually(lambda: titles()[0] == saved[-1])


def test_it_works_beside_a_batch_and_follows_a_rename(desk, cli):
    story = first_story(desk)
    digest = desk.ask("programme", source=MORNING)["digest"]
    recorded("archive/午间/20250303.wav", [FOOTBALL], tag="new")
    Path("archive", MORNING).rename("archive/早间/renamed.wav")
    assert cli("archive", "--out", "out", *TINY).status == 0
    now = {"午间/20250303.wav", "早间/renamed.wav", "晚间/20250302.wav"}
    eventually(lambda: {s["source"] for s in desk.ask("stories")["stories"]} == now)
    from_an_old_tab = {"action": "accept", "source": MORNING, "digest": digest}
    assert desk.change(from_an_old_tab | {n: story[n] for n in ("place", "title")}).json["applied"]
    assert desk.titles(status="accepted") == [story["title"]]


def test_failed_silent_and_offline_recordings_are_listed_with_the_reason(desk, cli):
    recorded("archive/music.wav", [])
    Path("archive/empty.mp3").touch()
    cli("archive", "--out", "out", *TINY)
    shutil.move("archive/晚间", "unmounted")

    def problems():
        listed = desk.ask("recordings")["recordings"]
        return {r["state"]: "".join(r["reasons"]) for r in listed if r["state"] != "ok"}

    eventually(lambda: len(problems()) == 3)
    assert "the file is empty" in problems()["failed"]
    assert "no speech was found" in problems()["silent"]
    playback = desk.ask("programme", source="晚间/20250302.wav")["playback"]
    assert playback["sources"] == [] and "is not there now" in playback["problem"]
    cli("archive", "--out", "out", *TINY)
    eventually(lambda: "its folder is missing" in problems()["offline"])


def test_recordings_that_moved_with_their_catalogue_still_play(desk, serve):
    desk.stop()
    Path("moved").mkdir()
    for folder in ("archive", "out"):
        shutil.move(folder, "moved")
    assert serve("moved/out").request("/media/original", source=MORNING).status == 200


def test_the_index_is_kept_at_a_restart_and_made_again_if_it_is_unusable(desk, serve):
    before, generation = desk.titles(q="冠军"), desk.ask("catalogue")["generation"]
    desk.stop()
    desk = serve()
    assert desk.ask("catalogue")["generation"] == generation
    desk.stop()
    with closing(sqlite3.connect(INDEX)) as database:
        database.executescript("PRAGMA user_version = 99; DELETE FROM stories")
    desk = serve()
    assert desk.titles(q="冠军") == before == [FOOTBALL.split("。")[0]]
    desk.stop()
    INDEX.write_text(BRIDGE * 100, "utf-8")
    assert serve().titles(q="冠军") == before


def test_a_long_table_is_shown_in_pages(cli, serve):
    rows = ({"id": f"r{number}", "text": f"第{number}座大桥通车。"} for number in range(130))
    Path("table.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    cli("table.jsonl", "--out", "out", *TINY)
    desk = serve()
    assert len(desk.titles(page=2)) == 30
    second = desk.ask("programme", source="table.jsonl", id="r120")
    assert (len(second["segments"]), second["previous_id"], second["next_id"]) == (30, "r99", None)
    assert not any(segment["can_join"] for segment in second["segments"])
