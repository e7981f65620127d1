import json
import shutil
from pathlib import Path

import pytest

import asr
from speech2title.cache import TranscriptCache, user_cache
from speech2title.page import writer
from speech2title.storage import file_digest
from tests.support.browser import FIREFOX, MARKUP
from tests.support.commands import (
    BRIDGE,
    FOOTBALL,
    HARVEST,
    TINY,
    catalogue,
    recorded,
    transcript_of,
)
from tests.support.videos import timed

MORNING = Path("archive/早间 #1/20250301.wav")
shares_storage = pytest.mark.skipif(bool(FIREFOX), reason="Firefox keeps each path's storage apart")


@pytest.fixture
def open_page(new_tab, cli, monkeypatch):
    monkeypatch.setattr(writer, "_TITLES_A_PIECE", 2)
    monkeypatch.setattr(writer, "_CHARACTERS_A_PIECE", 100)
    recorded(MORNING)
    recorded("archive/晚间/20250302.wav", [HARVEST], [asr.Problem(3, 4, MARKUP)])
    recorded("archive/晚间/undated.wma", ["臺北醫院裡，醫師後來發現頭髮很乾。" + FOOTBALL])
    cli("archive", "--out", "out", *TINY)

    def opened(locale="en-GB", folder="out"):
        page = new_tab(Path(folder, "index.html").absolute().as_uri(), locale)
        listed(page)
        return page

    return opened


def listed(page):
    page.wait_for_selector("#list[aria-busy=false]")
    return page.locator("#rows .title").all_inner_texts()


def searched(page, query):
    page.fill("#query", query)
    return listed(page)


def test_every_story_is_listed_with_its_facts(open_page):
    page, stories = open_page(), catalogue()
    assert listed(page) == [story["title"] for story in stories]
    cells = page.locator("#rows tr").first.locator("td").all_inner_texts()
    assert cells[1:] == [stories[0]["topic"], "2025-03-01", "0:08", "–"]


@pytest.mark.parametrize(
    ("locale", "word"), [("fr", "Title"), ("zh-CN", "标题"), ("zh-TW", "標題")]
)
def test_labels_follow_the_browser(open_page, locale, word):
    assert open_page(locale).locator("th").first.inner_text() == word


def test_titles_and_transcripts_are_searched_in_either_script(open_page):
    page, bridge = open_page(), [BRIDGE.split("。")[0]]
    assert searched(page, "大桥") == searched(page, "雲溪 大橋") == bridge
    assert searched(page, "兩岸居民") == bridge
    assert page.locator("#rows mark").inner_text() == "两岸居民"
    for query in ("臺北醫院裡", "台北医院里", "醫院裏", "後來發現頭髮很乾", "后来发现头发很干"):
        assert len(searched(page, query)) == 1, query
    assert searched(page, ".*") == searched(page, "[\\") == []
    page.uncheck("#transcripts")
    assert searched(page, "兩岸居民") == []


def test_filters(open_page):
    page, stories = open_page(), catalogue()
    page.select_option("#folder", "晚间")
    assert len(listed(page)) == 2
    page.select_option("#folder", "")
    page.select_option("#topic", stories[2]["topic"])
    assert listed(page) == [s["title"] for s in stories if s["topic"] == stories[2]["topic"]]
    page.select_option("#topic", "")
    page.fill("#to", "2025-03-01")
    assert len(listed(page)) == 3
    page.fill("#to", ""), page.fill("#from", "2025-03-02")
    assert listed(page) == [stories[3]["title"]]
    page.fill("#from", ""), page.check("#doubtful")
    assert listed(page) == [stories[3]["title"]]


def test_it_plays_from_a_story_or_a_sentence_and_follows_the_transcript(open_page):
    page, (_, harvest, football, *_) = open_page(), catalogue()
    playing_from = "start => { const a = document.querySelector('audio'); "
    playing_from += "return !a.paused && a.currentTime > start && a.currentTime < start + 4 }"
    page.locator("#rows tr").nth(1).click()
    page.wait_for_selector("audio")
    page.wait_for_function(playing_from, arg=harvest["start"])
    assert page.locator(".timeline button").count() == 4
    assert "Greeting or link" in page.inner_text(".other")
    second = football["sentences"][1]
    page.locator(".sentence", has_text=second["text"]).click()
    page.wait_for_function(playing_from, arg=second["start"])
    page.locator(".timeline button").nth(2).click()
    page.evaluate(
        "end => document.querySelector('audio').currentTime = end", harvest["sentences"][0]["end"]
    )
    page.locator(".spoken", has_text=harvest["sentences"][1]["text"]).wait_for()


def test_it_says_when_it_cannot_play(open_page):
    Path("archive/晚间/undated.wma").write_bytes(b"0&\xb2u\x8ef\xcf\x11" + bytes(200))
    page = open_page()
    page.locator("#rows tr").nth(4).click()
    page.locator(".unplayable", has_text="can't play .wma files").wait_for()


def test_markup_stays_text(open_page):
    page = open_page()
    page.locator("#rows tr").nth(3).click()
    assert MARKUP in page.inner_text("article .warning")
    assert page.locator("img").count() == 0


def type_in(page, row, **values):
    page.locator("#rows tr").nth(row).click()
    page.click("article.chosen .correct")
    for field, value in values.items():
        page.fill(f".edit [name={field}]", value)


def edit(page, row, **values):
    type_in(page, row, **values)
    page.keyboard.press("Enter")


def saved(page, name="saved.jsonl"):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(name)
    return name


def reloaded(page):
    page.reload()
    return listed(page)


def test_a_correction_made_on_the_page_is_kept_saved_and_taken_in(open_page, cli):
    page = open_page()
    edit(page, 1, title=MARKUP, topic="农业")
    assert reloaded(page)[1] == MARKUP
    assert cli("correct", "out", saved(page)).status == 0
    assert (catalogue()[1]["title"], catalogue()[1]["topic"]) == (MARKUP, "农业")
    assert reloaded(page)[1] == MARKUP and page.is_hidden("#save")


@shares_storage
def test_a_pending_edit_outlives_a_move_a_rename_and_a_new_split(open_page, cli):
    page = open_page()
    edit(page, 1, title="丰收")
    shutil.move("out", "moved")
    assert listed(open_page(folder="moved"))[1] == "丰收"
    MORNING.rename(MORNING.with_stem("renamed"))
    cli("archive", "--out", "moved", *TINY, "--stories", "one")
    page = open_page(folder="moved")
    assert listed(page)[0] == "丰收"
    assert cli("correct", "moved", saved(page)).status == 0
    assert catalogue("moved")[0]["title"] == "丰收"


def test_an_edit_is_kept_but_not_shown_on_another_broadcast_of_the_same_name(open_page, cli):
    page = open_page()
    edit(page, 0, title="大桥通车")
    recorded(MORNING, [FOOTBALL, HARVEST])
    cli("archive", "--out", "out", *TINY)
    assert "大桥通车" not in reloaded(page)
    assert "大桥通车" in page.inner_text("#unplaced")
    assert "大桥通车" in Path(saved(page)).read_text("utf-8")


def test_two_tabs_keep_each_others_edits(open_page, cli):
    first, second = open_page(), open_page()
    edit(first, 0, title="甲")
    second.locator("#rows .title", has_text="甲").wait_for()
    edit(second, 0, topic="交通"), edit(second, 1, title="乙")
    first.locator("#rows .title", has_text="乙").wait_for()
    cli("correct", "out", saved(first))
    bridge, harvest, *_ = catalogue()
    assert (bridge["title"], bridge["topic"], harvest["title"]) == ("甲", "交通", "乙")


def test_typed_text_stays_on_clicking_elsewhere_and_goes_on_escape(open_page):
    page = open_page()
    type_in(page, 0, title="还没按确定")
    type_in(page, 3, title="不要这个")
    page.keyboard.press("Escape")
    titles = reloaded(page)
    assert (titles[0], titles[3]) == ("还没按确定", catalogue()[3]["title"])


@pytest.mark.parametrize("files", [(0, 1), (1,)])
def test_changing_a_saved_edit_back_holds(open_page, cli, files):
    page = open_page()
    edit(page, 0, title="甲", topic="交通")
    cli("correct", "out", saved(page))
    reloaded(page)
    edit(page, 0, title="乙", topic="农业")
    names = [saved(page, "first.jsonl")]
    edit(page, 0, title="甲", topic="交通")
    assert reloaded(page)[0] == "甲"
    names.append(saved(page, "second.jsonl"))
    for number in files:
        cli("correct", "out", names[number])
        assert reloaded(page)[0] == "甲"
    assert (catalogue()[0]["title"], catalogue()[0]["topic"]) == ("甲", "交通")


def leave_old_edit(page, folder, story, **values):
    """As release 1.0.0's page stored it."""
    place = {name: story[name] for name in ("source", "id", "start", "end")}
    old = [place | {"row": 1, "made": "2025-03-01T08:00:00.000Z"} | values]
    key = "speech2title " + Path(folder, "index.html").absolute().as_uri().removeprefix("file://")
    page.evaluate("([key, old]) => localStorage.setItem(key, old)", [key, json.dumps(old)])


@pytest.mark.parametrize("folder", ["out", "where it was before"])
def test_edits_left_by_release_1_0_0_are_found_once(open_page, cli, folder):
    page = open_page()
    leave_old_edit(page, folder, catalogue()[1], title="丰收")
    MORNING.rename(MORNING.with_stem("renamed"))
    cli("archive", "--out", "out", *TINY)
    assert reloaded(page)[1] == "丰收"
    cli("correct", "out", saved(page))
    assert catalogue()[1]["title"] == reloaded(page)[1] == "丰收"
    assert page.is_hidden("#save")


def test_old_edits_of_another_catalogue_are_left_alone(open_page):
    page = open_page()
    leave_old_edit(page, "other", catalogue()[1] | {"start": 21.5, "end": 33.3}, title="丰收")
    assert "丰收" not in reloaded(page) and page.is_hidden("#save")


def test_a_topic_is_one_in_both_scripts(open_page, cli):
    page = open_page()
    edit(page, 0, topic="農業"), edit(page, 1, topic="农业"), edit(page, 2, topic="农业")
    cli("correct", "out", saved(page))
    reloaded(page)
    assert {"農業", "农业"} & {*page.locator("#topic option").all_inner_texts()} == {"农业"}
    page.select_option("#topic", "农业")
    assert len(listed(page)) == 3


@pytest.mark.parametrize("written_through", ["out", "far/away/link"])
@pytest.mark.parametrize("opened_through", ["out", "far/away/link"])
def test_recordings_play_through_a_symbolic_link(open_page, cli, written_through, opened_through):
    Path("far/away").mkdir(parents=True)
    Path("far/away/link").symlink_to(Path("out").absolute())
    Path("out/index.html").unlink()
    cli("archive", "--out", written_through, *TINY)
    page = open_page(folder=opened_through)
    page.locator("#rows tr").nth(1).click()
    page.wait_for_function("document.querySelector('audio')?.duration > 30")


@pytest.mark.parametrize(
    ("sound", "picture", "words"), [("ac3", "libx264", "sound"), ("aac", "mpeg4", "no picture")]
)
def test_it_says_when_it_can_play_only_half(new_tab, cli, sound, picture, words):
    video = timed(Path("tv/news.mp4"), sound, picture)
    cache = TranscriptCache([user_cache()], asr.Settings("tiny"))
    cache.store(file_digest(video), transcript_of([BRIDGE]))
    cli("tv", "--out", "out", *TINY)
    page = new_tab(Path("out/index.html").absolute().as_uri())
    page.click("#rows tr")
    page.locator(".unplayable", has_text=words).wait_for()
