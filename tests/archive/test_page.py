import importlib.util
from pathlib import Path

import pytest

import asr
from speech2title.page import writer
from tests.support.browser import CHROMIUM, chromium
from tests.support.commands import BRIDGE, FOOTBALL, HARVEST, TINY, catalogue, needs, recorded

MARKUP = "<img src=x onerror=alert(1)></script>'\\"


@pytest.fixture(scope="module")
def browser():
    needs("Chromium and Playwright", CHROMIUM and importlib.util.find_spec("playwright"))
    with chromium() as running:
        yield running


@pytest.fixture
def open_page(browser, cli, monkeypatch):
    monkeypatch.setattr(writer, "_TITLES_A_PIECE", 2)
    monkeypatch.setattr(writer, "_CHARACTERS_A_PIECE", 100)
    recorded("archive/早间 #1/20250301.wav")
    recorded("archive/晚间/20250302.wav", [HARVEST], [asr.Problem(3, 4, MARKUP)])
    recorded("archive/晚间/undated.wma", ["臺北醫院裡，醫師後來發現頭髮很乾。" + FOOTBALL])
    cli("archive", "--out", "out", *TINY)
    contexts, troubles = [], []

    def opened(locale="en-GB"):
        contexts.append(browser.new_context(locale=locale, offline=True))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", troubles.append)
        page.goto(Path("out/index.html").absolute().as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []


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
    assert page.locator(".timeline button").count() == 3
    assert "Not a story" in page.inner_text(".other")
    second = football["sentences"][1]
    page.locator(".sentence", has_text=second["text"]).click()
    page.wait_for_function(playing_from, arg=second["start"])
    page.locator(".timeline button").nth(1).click()
    page.evaluate(
        "end => document.querySelector('audio').currentTime = end", harvest["sentences"][0]["end"]
    )
    page.locator(".spoken", has_text=harvest["sentences"][1]["text"]).wait_for()


def test_it_says_when_it_cannot_play(open_page):
    Path("archive/晚间/undated.wma").write_bytes(b"0&\xb2u\x8ef\xcf\x11" + bytes(200))
    page = open_page()
    page.locator("#rows tr").nth(4).click()
    assert "can't play .wma files" in page.inner_text(".unplayable")


def test_markup_stays_text(open_page):
    page = open_page()
    page.locator("#rows tr").nth(3).click()
    assert MARKUP in page.inner_text("article .warning")
    assert page.locator("img").count() == 0


def test_a_correction_made_on_the_page_is_kept_saved_and_taken_in(open_page, cli):
    page = open_page()
    page.locator("#rows tr").nth(1).click()
    page.click("article.chosen .correct")
    page.fill(".edit [name=title]", MARKUP), page.fill(".edit [name=topic]", "农业")
    page.keyboard.press("Enter")
    page.reload()
    assert listed(page)[1] == MARKUP
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(download.value.suggested_filename)
    assert cli("correct", "out", download.value.suggested_filename).status == 0
    assert (catalogue()[1]["title"], catalogue()[1]["topic"]) == (MARKUP, "农业")
    page.reload()
    assert listed(page)[1] == MARKUP and page.is_hidden("#save")
