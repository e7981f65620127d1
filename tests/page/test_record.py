"""Kinds, speakers and the record's fields on the static page."""

from pathlib import Path

from tests.support.browser import MARKUP
from tests.support.commands import catalogue
from tests.support.records import described_catalogue, programme_catalogue
from tests.support.reviewing import shows

TITLES = "#rows .title"


def static_page(new_tab, locale="en-GB"):
    page = new_tab(Path("out/index.html").absolute().as_uri(), locale)
    page.wait_for_selector("#list[aria-busy=false]")
    return page


def test_the_record_is_shown_searched_and_filtered_by(cli, new_tab):
    described_catalogue(cli, summary=MARKUP)
    bridge, harvest, football, _ = (story["title"] for story in catalogue())
    page = static_page(new_tab)
    page.select_option("#subject", label="economy, business and finance")
    shows(page, TITLES, [bridge, harvest])
    page.select_option("#subject", "")
    page.fill("#query", "a-1")
    shows(page, TITLES, [bridge, harvest, football])
    page.fill("#query", "老李")
    shows(page, "#rows small mark", ["老李"])
    page.click(TITLES)
    subjects = "economy, business and finance" + "environment"
    shows(page, ".chosen .record dt", ["Summary", "People", "Places", "Subjects", "索书号"])
    shows(page, ".chosen .record dd", [MARKUP, "李强老李", "青禾县", subjects, "A-1"])
    assert page.is_visible(".chosen .record mark")


def test_every_segment_has_its_kind_and_every_turn_its_speaker(cli, new_tab):
    kinds = programme_catalogue(cli)
    page = static_page(new_tab)
    page.click(TITLES)
    page.wait_for_selector("article.chosen")
    kinds_of = "nodes => nodes.map(node => node.dataset.kind ?? 'story')"
    for selector in (".transcript > *", ".timeline button"):
        assert page.eval_on_selector_all(selector, kinds_of) == kinds
    shows(page, "article.chosen .speaker", catalogue()[0]["speakers"])
    page.click(".timeline [data-kind=weather]")
    page.wait_for_selector(".other[data-kind=weather] .spoken")
