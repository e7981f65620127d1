"""The desk in a real browser, with a real server."""

import re
from pathlib import Path

import pytest

import asr
from speech2title.cache import TranscriptCache, user_cache
from speech2title.storage import file_digest
from tests.support.browser import MARKUP
from tests.support.catalogues import logged
from tests.support.commands import (
    BRIDGE,
    FOOTBALL,
    GREETING,
    HARVEST,
    TINY,
    catalogue,
    recorded,
    transcript_of,
)
from tests.support.desk import eventually
from tests.support.reviewing import press, retype, settled, shows, texts
from tests.support.videos import timed

MORNING, EVENING = "早间 #1/20250301.wav", "晚间/20250402.wav"
UNHEARD = "speech here could not be recognised, in whole or in part"
MISHEARD = BRIDGE.replace("云溪", "云西")
HOSPITAL = "云西市的医院今天开设夜间门诊。上班族下班以后也能看病。"
TITLE, QUEUE = ".field.title", ".queue aside li span"


def lead(text):
    return text.split("。")[0]


@pytest.fixture
def start(cli, serve, new_tab):
    def started(*options, locale="en-GB"):
        recorded(f"archive/{MORNING}", [GREETING, MISHEARD, HARVEST, FOOTBALL])
        recorded(f"archive/{EVENING}", [HOSPITAL], [asr.Problem(3, 4, UNHEARD)])
        assert cli("archive", "--out", "out", *TINY, *options).status == 0
        desk = serve()
        return desk, settled(new_tab(desk.address, locale))

    return started


def media(page, expression):
    return page.evaluate(f"(media => {expression})(document.querySelector('audio, video'))")


def test_a_review_from_the_keyboard_is_as_it_was_left_after_a_restart(start, serve, new_tab):
    desk, page = start("--method", "headline")
    assert "token" not in page.url and texts(page, "#left") == ["4 of 4 left to review"]
    assert UNHEARD in page.inner_text(".about .warning") and "医院" in page.inner_text(TITLE)
    press(page, "Space")
    page.wait_for_selector(".line:last-of-type .spoken")
    retype(page, "t", "民生")
    retype(page, "d", "2025年4月3日")
    retype(page, "e", MARKUP)
    shows(page, "#left", "3 of 4 left to review")
    accepted = page.inner_text(TITLE)
    press(page, "a")
    shows(page, "#saving", "Saved")
    skipped = page.inner_text(TITLE)
    press(page, "j", "Enter")
    shows(page, TITLE, skipped)
    press(page, "u")
    shows(page, "#left", "2 of 4 left to review")
    alternative = page.inner_text(".alternative >> nth=0")[1:]
    press(page, "1")
    retype(page, "e", "不要这个", finish="Escape")
    press(page, "a")
    shows(page, ".queue .empty:visible", "Nothing is left to review here.")
    assert desk.stop() == 0

    expected = {MARKUP: "corrected", accepted: "accepted", skipped: "accepted"}
    expected[alternative] = "corrected"
    assert {story["title"]: story["status"] for story in catalogue()} == expected
    assert (catalogue()[-1]["topic"], catalogue()[-1]["date"]) == ("民生", "2025-04-03")
    page = new_tab(serve(port=desk.port).address)
    shows(page, "#left", "0 of 4 left to review")
    page.click("nav [href='/stories']")
    assert dict(zip(texts(page, "td.title"), texts(page, "td.status"), strict=True)) == expected


def test_a_programme_is_reshaped_by_sentence(start):
    desk, page = start()
    page.click("nav [href='/recordings']")
    page.click(f"text={MORNING}")
    page.wait_for_selector(".waveform path", state="attached")
    order, second = ".programme aside span", BRIDGE.split("。")[1]
    first = ["Greeting or link", lead(MISHEARD), lead(HARVEST), lead(FOOTBALL)]
    assert texts(page, order) == texts(page, ".segments button") == first

    def sizes():
        return [block.locator(".line").count() for block in page.locator("article").all()]

    press(page, "j", "ArrowDown", "s")
    assert sizes() == [1, 1, 1, 2, 2] and second.startswith(texts(page, order)[2][:6])
    press(page, "g")
    assert texts(page, order) == first
    press(page, "n")
    assert sizes() == [1, 1, 3, 2]
    press(page, "ArrowDown", "b")
    assert texts(page, order) == first and sizes() == [1, 2, 2, 2]
    press(page, "j", "c", "4")
    assert page.get_attribute(".segments .chosen", "data-kind") == "advert"
    page.click(".field.dateAll")
    page.fill(".editor input", "1987-03")
    press(page, "Enter")
    page.reload()
    assert texts(page, order) == [*first[:3], "Advert"]
    assert texts(page, "article.chosen .kind") == ["Advert"]
    press(page, "h")
    page.click(".history li:nth-child(2) button")
    assert texts(page, order) == first and texts(page, ".field.date") == ["1987-03"] * 3
    press(page, "u", "r")
    assert texts(page, order) == first
    assert desk.titles(to="1987") == first[1:]


def test_a_name_is_mended_once_and_then_everywhere(start):
    desk, page = start()
    retype(page, "m", lead(HOSPITAL).replace("云西", "云溪") + "。")
    shows(page, TITLE, lead(HOSPITAL).replace("云西", "云溪"))
    press(page, "f")
    shows(page, ".occurrences ins", [lead(BRIDGE) + "。"])
    press(page, "Enter")
    assert page.is_hidden("dialog") and desk.titles(q="云西") == []
    assert lead(BRIDGE) in texts(page, QUEUE)
    assert Path("out/glossary.txt").read_text("utf-8").startswith("云溪")


def test_two_tabs_cannot_overwrite_each_other_unnoticed(start, new_tab):
    desk, first = start()
    second = settled(new_tab(first.url))
    retype(second, "e", "乙的标题", finish=None)
    story = desk.ask("stories", q="医院")["stories"][0]
    desk.retitle(story, "甲的标题")
    shows(second, "#unreviewed", "3")
    assert second.input_value(".editor textarea") == "乙的标题"
    press(second, "Enter")
    shows(second, "#saving", "Not applied")
    for page in (first, second):
        shows(page, ".conflict q", ["甲的标题", "乙的标题"])
    second.click("[name=takeRejected]")
    shows(first, TITLE, "乙的标题")
    assert first.locator(".conflict").count() == 0


def test_accepting_by_mouse_while_typing_keeps_what_was_typed(start):
    desk, page = start()
    page.click(TITLE)
    page.fill(".editor textarea", "夜间门诊")
    page.click("[name=accept]")
    shows(page, TITLE, lead(MISHEARD))
    assert desk.titles(status="corrected") == ["夜间门诊"] and len(logged()) == 1


def test_typed_text_outlasts_a_stopped_server_and_a_closed_tab(start, serve, new_tab):
    desk, page = start()
    closing = settled(new_tab(page.url))
    press(closing, "j")
    desk.kill()
    retype(closing, "e", "关掉的标签页")
    shows(closing, "#saving", "Not saved yet: 1")
    closing.close()
    page.bring_to_front()
    retype(page, "e", "夜间门诊", finish=None)
    page.click("#left")
    retype(page, "m", "医院开设夜间门诊。")
    shows(page, ".unsaved", ["夜间门诊", "医院开设夜间门诊。"])
    assert "has stopped" in page.inner_text("#trouble") and logged() == []
    desk = serve(port=desk.port)
    shows(page, "#trouble", re.compile("started again"))
    new_tab(desk.address)
    shows(page, "#saving", "Saved")
    eventually(lambda: len(logged()) == 3)
    assert {"夜间门诊", "关掉的标签页"} <= set(desk.titles()) and desk.titles(q="医院开设")


def test_a_refused_change_stays_on_the_screen_in_the_users_language(start):
    _, page = start(locale="zh-TW")
    assert "此處的語音全部或部分未能辨識" in page.inner_text(".about .warning")
    retype(page, "d", "下週三")
    page.reload()
    shows(page, "#unsent", re.compile("下週三.*不是明確的日期"))
    page.click("#unsent >> text=捨棄")
    assert page.is_hidden("#unsent") and logged() == []


def test_finding_has_addresses_that_back_and_reload_return_to(start):
    _, page = start()
    press(page, "/")
    page.keyboard.insert_text("雲")
    shows(page, "td.title mark", ["云", "云"])
    page.select_option("[name=folder]", "晚间")
    assert texts(page, "td.title") == [lead(HOSPITAL)]
    page.go_back()
    shows(page, "#count", "2 of 4 stories")
    page.click("th.date a")
    settled(page).click("th.date a")
    page.reload()
    assert texts(page, "td.date") == ["2025-04-02", "2025-03-01"]
    page.fill("[name=to]", "2025-03-31")
    assert texts(page, "td.title") == [lead(MISHEARD)]
    page.fill("#query", '"十分鐘')
    shows(page, ".refusal", re.compile("at character 1, ▶"))
    page.fill("#query", "十分鐘")
    press(page, "Enter", "Enter")
    shows(page, ".line.chosen mark", "十分钟")
    page.go_back()
    assert texts(page, "td.title small mark") == ["十分钟"]
    assert page.input_value("#query") == "十分鐘"


def test_it_fits_half_a_laptops_screen_and_escape_closes(start):
    _, page = start()
    page.set_viewport_size({"width": 640, "height": 700})
    for key in ("j", "o", "/"):
        press(page, key, *["Enter"] * (key == "/"))
        widths = page.evaluate(
            "[...document.querySelectorAll('html, .rows, .transcript')]"
            ".map((node) => node.scrollWidth - node.clientWidth)"
        )
        assert set(widths) == {0}
    page.dispatch_event("main", "keydown", {"key": "Process", "code": "KeyF"})  # an input method's
    assert page.is_visible("dialog")
    press(page, "Escape", "?")
    assert page.is_visible("dialog")
    press(page, "Escape")
    assert page.is_hidden("dialog")


def test_formats_that_browsers_lack_play_from_any_sentence(cli, serve, new_tab):
    codecs = {
        "a.wma": ("wmav2",),
        "b.ts": ("mp2", "mpeg2video"),
        "c.mp4": ("ac3", "libx264"),
        "d.mp4": ("aac", "libx265"),
    }
    transcript = transcript_of([HOSPITAL])
    cache = TranscriptCache([user_cache()], asr.Settings("tiny"))
    for name, own in codecs.items():
        path = timed(Path("archive", name), *own, seconds=round(transcript.duration))
        cache.store(file_digest(path), transcript)
    cli("archive", "--out", "out", *TINY)
    desk = serve()
    page = new_tab(desk.address)
    has_sound = "media.mozHasAudio || media.webkitAudioDecodedByteCount > 0"
    for name, own in codecs.items():
        page.goto(f"{desk.origin}/programme?source={name}")
        settled(page).click(".sentence >> nth=1")
        shows(page, ".controls time", re.compile("^0:0[789] "))
        assert media(page, has_sound) and bool(media(page, "media.videoWidth")) == (len(own) > 1)
        assert page.is_hidden(".playback .warning")
