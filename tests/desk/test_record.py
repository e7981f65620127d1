"""Names, subjects, counts, related stories and downloads."""

import io
import json
from pathlib import Path

import openpyxl
import pytest

from tests.support.browser import MARKUP
from tests.support.catalogues import exported
from tests.support.commands import catalogue
from tests.support.records import MARCH, MAY, correct, described_catalogue, programme_catalogue
from tests.support.reviewing import press, retype, settled, shows, texts


@pytest.fixture
def desk(cli, serve):
    described_catalogue(cli)
    return serve()


def test_a_record_is_corrected_and_leads_to_other_stories(desk, new_tab):
    bridge, harvest, _, tolls = (story["title"] for story in catalogue())
    page = settled(new_tab(desk.address))
    assert "索书号A-1" in page.text_content(".record")
    shows(page, ".related a", [tolls])
    press(page, "i", "Enter")
    page.fill(".editor textarea", MARKUP)
    press(page, "Enter", "Tab", "Enter")
    page.fill(".editor textarea", "李強；王林")
    press(page, "Enter")
    page.click(".field.subjects")
    page.select_option("[name=secondSubject]", label="politics")
    page.click("dialog .primary")
    assert texts(page, ".field.summary") == [MARKUP]
    assert desk.titles(q="summary:onerror person:王林 subject:政治") == [bridge]
    page.click(".record a:text-is('李強')")
    assert texts(page, "td.title a") == [bridge, harvest, tolls]
    page.select_option("[name=subject]", label="environment")
    assert texts(page, "td.title a") == [harvest]
    page.click("nav [href='/stories']")
    page.fill("[name=name]", "雲溪")
    press(page, "Enter")
    assert texts(page, "td.title a") == [bridge, tolls]


def test_counts_are_drawn_over_time_and_narrow_the_search(desk, new_tab):
    page = new_tab(desk.address.replace("/?", "/stories?"))
    shows(page, ".months a", ["32025-03", "2025-04", "12025-05"])
    page.click(".months a >> nth=0")
    shows(page, "#count", "3 of 4 stories")
    page.select_option("[name=by]", "subject")
    page.click(".ranks >> text=economy")
    shows(page, "#count", "2 of 4 stories")
    link = page.get_attribute("#count + span a:text('JSONL')", "href")
    assert [json.loads(line) for line in desk.request(link).body.splitlines()] == catalogue()[:2]


def test_every_list_can_be_downloaded(desk, cli):
    def table(view, **parameters):
        Path("got.csv").write_bytes(desk.request(f"/download/{view}", **parameters).body)
        return exported("got.csv")

    assert [row["source"] for row in table("recordings")] == [MARCH, MAY]
    assert [row["stories"] for row in table("counts", by="place")] == ["2", "1"]
    assert [row["source"] for row in table("stories", recording=MAY)] == [MAY]
    assert desk.request("/download/corrections").status == 404
    assert desk.request("/download/stories", q="(").status == 400
    correct(MAY, 0, title="=1+1")
    cli("search", "out")  # another process brings the desk's index up to date
    book = openpyxl.load_workbook(
        io.BytesIO(desk.request("/download/stories", q="=1", format="xlsx").body)
    )
    assert (book.active["A2"].value, book.active["A2"].data_type) == ("=1+1", "s")
    book.active["A2"] = "开始收费"
    book.save("edited.xlsx")
    assert cli("correct", "out", "edited.xlsx").status == 0
    assert catalogue()[3]["title"] == "开始收费"


def test_kinds_and_speakers_are_shown_and_outlast_a_change(cli, serve, new_tab):
    kinds = programme_catalogue(cli)
    assert cli("search", "out", "--format", "jsonl").records == catalogue()
    first, desk = catalogue()[0], serve()
    page = settled(new_tab(desk.address))
    press(page, "o")
    kinds_of = "nodes => nodes.map(node => node.dataset.kind)"
    for selector in ("article", ".segments button"):
        assert page.eval_on_selector_all(selector, kinds_of) == kinds
    retype(page, "m", "大桥今天通车。")
    assert texts(page, "article.chosen .speaker") == first["speakers"] != []
    page.goto(f"{desk.origin}/stories?q=電器城")
    shows(page, "#count", f"0 of {kinds.count('story')} stories")
    page.check("[name=other]")
    shows(page, ".other-speech mark", ["电器城"])
    page.click(".other-speech a")
    shows(page, "article.chosen[data-kind=advert] mark", ["电器城"])
    press(page, "c", "1")
    assert len(desk.titles()) == kinds.count("story") + 1 and desk.titles(q="电器城")
    assert all(story["speakers"] for story in cli("search", "out", "--format", "jsonl").records)
