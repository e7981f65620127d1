import zipfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Correct
from tests.support.catalogues import edited, exported, logged, subtitled, titles
from tests.support.commands import BRIDGE, FOOTBALL, GREETING, HARVEST, TINY, catalogue

TITLE = '=1+1<b>&amp;"甲"/]]>_x0041_'
NAMES = {"people": "林小雨", "places": "云溪市", "subjects": "体育", "summary": "大桥通车。"}
SPACES = {
    "": "http://www.pbcore.org/PBCore/PBCoreNamespace.html",
    "dc": "http://purl.org/dc/elements/1.1/",
}


@pytest.fixture
def export(cli):
    def run(output_format, file="export.xml"):
        return cli("export", "out", "--format", output_format, "--output", file)

    subtitled("archive/a/20250301 早间.srt"), subtitled("archive/ident.srt", [GREETING])
    rows = f"id,text,编辑\n007,{HARVEST},#N/A\n1-2,{FOOTBALL},'=甲\x1b\uffff\n"
    Path("archive/t.csv").write_text(rows, "utf-8")
    own = "file,索书号,节目,频道,版权,备\x07注\n20250301 早间,007,早间新闻,一套,本台,<旧带>\n"
    Path("list.csv").write_text(own, "utf-8")
    cli("archive", "--out", "out", "--metadata", "list.csv", *TINY)
    assert cli("correct", "out", edited("copy.csv", {0: {"title": TITLE, **NAMES}})).status == 0
    return run


def texts(element, path):
    return [found.text for found in element.findall(path, SPACES)]


def test_pbcore_has_a_part_for_each_story_with_its_times(export):
    assert export("pbcore").err == "Wrote 5 stories to export.xml\n"
    news, table = ElementTree.parse("export.xml").getroot()
    assert texts(news, "pbcoreIdentifier") == ["a/20250301 早间.srt", "007"]
    assert texts(news, "pbcoreRightsSummary/rightsSummary") == ["本台"]
    assert texts(news, "pbcoreAnnotation")[-1] == "<旧带>"
    assert (
        texts(news, "pbcorePart/pbcoreTitle") + texts(table, "pbcorePart/pbcoreTitle") == titles()
    )
    part = news.find("pbcorePart", SPACES)
    assert (part.get("startTime"), part.get("endTime")) == ("00:00:08.750", "00:00:22.050")
    assert texts(part, "pbcoreTitle") == [TITLE]
    assert texts(part, "pbcoreDescription") == ["大桥通车。", BRIDGE]
    assert texts(part, "pbcoreSubject[@subjectType='personal name']") == ["林小雨"]
    assert part.find("pbcoreSubject", SPACES).get("ref").endswith("/mediatopic/15000000")
    assert texts(table, "pbcorePart/pbcoreAnnotation") == ["#N/A", "'=甲  "]


@pytest.mark.shared
def test_pbcore_is_valid(export, shared):
    import xmlschema

    export("pbcore")
    schema = xmlschema.XMLSchema(shared / "standards/pbcore-2.1.xsd", allow="local")
    schema.validate("export.xml", use_location_hints=False)


def test_dublin_core_has_a_record_for_each_story(export):
    export("dublin-core")
    records = ElementTree.parse("export.xml").getroot()
    assert texts(records, "*/dc:title") == titles()
    first = {name: texts(records[0], f"dc:{name}") for name in ("date", "coverage", "publisher")}
    assert first == {"date": ["2025-03-01"], "coverage": ["云溪市"], "publisher": ["一套"]}
    assert texts(records[0], "dc:relation")[0] == "a/20250301%20%E6%97%A9%E9%97%B4.srt#t=8.75,22.05"
    assert {"体育", "林小雨"} <= {*texts(records[0], "dc:subject")}


def edit_workbook(row, **cells):
    book = openpyxl.load_workbook("stories.xlsx")
    columns = [cell.value for cell in book.active[1]]
    for name, value in cells.items():
        book.active.cell(row + 2, columns.index(name) + 1, value)
    book.save("stories.xlsx")


def test_a_workbook_holds_text_as_text_and_comes_back_unedited(export, cli):
    export("xlsx", "stories.xlsx")
    assert b"<f>" not in zipfile.ZipFile("stories.xlsx").read("xl/worksheets/sheet1.xml")
    header, *rows = openpyxl.load_workbook("stories.xlsx").active
    assert [cell.value for cell in header] == list(exported()[0])
    first, _, _, code, _ = ({h.value: c for h, c in zip(header, r, strict=True)} for r in rows)
    assert (first["title"].value[:7], first["start"].value) == (TITLE[:7], 8.75)
    for cell, text in ((code["id"], "007"), (code["metadata.编辑"], "#N/A")):
        assert (cell.value, cell.data_type, cell.number_format) == (text, "s", "@")
    assert cli("correct", "out", "stories.xlsx").err == "Took in 0 corrections.\n"


def test_correct_takes_a_workbook_back_and_export_never_replaces_waiting_edits(export, cli):
    export("xlsx", "stories.xlsx")
    edit_workbook(3, title="𠮷村丰收?", date="76年3月12日"), edit_workbook(1, status="accepted")
    waiting = Path("stories.xlsx").read_bytes()
    assert "has edits that would be lost" in export("xlsx", "stories.xlsx").err
    assert Path("stories.xlsx").read_bytes() == waiting
    assert cli("correct", "out", "stories.xlsx").err == "Took in 2 corrections.\n"
    stories = catalogue()
    assert (stories[3]["title"], stories[3]["date"]) == ("𠮷村丰收?", "1987-03-12")
    assert (stories[0]["title"], stories[1]["status"]) == (TITLE, "accepted")
    assert export("xlsx", "stories.xlsx").status == 0


def test_it_has_the_changes_that_the_tables_still_lack(export, cli):
    operations = Operations(Path("out"))
    place = operations.view("t.csv").segments[0].place
    operations.apply([Correct("t.csv", place, "title", "甲", None)])
    export("xlsx", "stories.xlsx"), edit_workbook(3, title="乙")
    assert cli("correct", "out", "stories.xlsx").status == 0
    assert (logged()[-1]["was"], titles()[3]) == ("甲", "乙")


@pytest.mark.parametrize("output_format", ["pbcore", "xlsx"])
def test_nothing_to_export_is_one_line_and_leaves_the_earlier_file(cli, output_format):
    Path("e.xlsx").write_text("earlier")
    cli(subtitled("ident.srt", [GREETING]), "--out", "out", *TINY)
    for folder, cause in (("out", "has no stories"), (".", "is not a catalogue")):
        finished = cli("export", folder, "--format", output_format, "--output", "e.xlsx")
        assert finished.status == 1 and finished.err.count("\n") == 1 and cause in finished.err
    assert Path("e.xlsx").read_text() == "earlier"
