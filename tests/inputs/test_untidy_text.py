import textwrap
from pathlib import PurePosixPath

import pytest

from speech2title.errors import InputError
from speech2title.inputs.dates import date_in_cell, date_in_path, date_in_tags
from speech2title.inputs.plain import read_glossary, read_story
from speech2title.inputs.subtitles import read_subtitles
from speech2title.inputs.tidy import tidy_story

STORY = (
    "云溪市第一座跨江大桥今天正式通车。大桥全长3500米，通车以后，两岸居民过江的时间将从一个小时"
    "缩短到10分钟，沿线十二个乡镇因此受益。\n这座大桥在2021年开工，造价50亿元，由市政府出资兴建"
    "并负责日后的养护。"
)
SRT = (
    "1\n00:00:01,000 --> 00:00:03,500\n<i>大桥今天</i>\n通车。\n\n"
    "2\n00:00:04,000 --> 00:00:06,000\n全长3公里，\n\n"
    "3\n00:00:06,000 --> 00:00:08,000\n造价50亿元。\n"
)
VTT = (
    "WEBVTT 新闻\n\nSTYLE\n::cue { color: red }\n\nopening\n00:01.000 --> 00:03.500 line:0\n"
    "<v 主播>大桥今天<00:02.000>通车。\n\nNOTE 未校对\n请勿转载\n\n"
    "second\n00:04.000 --> 00:08.000\n全长３公里，造价50亿元。\n"
)
ASS = (
    "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
    "Dialogue: 0,0:00:04.00,0:00:08.00,Default,,0,0,0,,全长3公里，\\N造价50亿元。\n"
    "Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,未校对\n"
    "Dialogue: 0,0:00:01.00,0:00:03.50,Default,,0,0,0,,{\\b1}大桥今天通车。\n"
)
SAID = "大桥今天通车。全长3公里，造价50亿元。"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030"]


def saved(folder, name, text, encoding="utf-8", line_end="\n"):
    (folder / name).write_bytes(text.replace("\n", line_end).encode(encoding))
    return folder / name


def said(path):
    lines = read_subtitles(path).lines
    return lines[0].start, lines[-1].end, "".join(line.text for line in lines)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_reader_takes_each_encoding_and_line_end(tmp_path, encoding, line_end):
    assert read_story(saved(tmp_path, "s.txt", STORY, encoding, line_end)) == STORY
    assert said(saved(tmp_path, "s.srt", SRT, encoding, line_end)) == (1, 8, SAID)
    names = saved(tmp_path, "g.txt", '# 地名\n云溪市\n\n "青禾县",\n云溪市', encoding, line_end)
    assert read_glossary(names) == ("云溪市", "青禾县")


def test_a_glossary_with_several_names_on_a_line_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2 holds more than a name"):
        read_glossary(saved(tmp_path, "g.txt", "云溪市\n青禾县，星海队\n"))


@pytest.mark.parametrize("width", [14, 20, 25, 30, 40])
def test_hard_wrapped_chinese_is_joined_again(width):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in STORY.split("\n"))
    assert tidy_story(wrapped) == STORY


def test_hard_wrapped_english_keeps_its_spaces():
    text = "The first bridge over the river opened today, cutting the crossing to ten minutes. " * 3
    assert tidy_story(textwrap.fill(text, 40)) == text.strip()


def test_lines_that_were_meant_stay_apart():
    text = (
        "大桥通车\n云溪市第一座跨江大桥今天正式通车\n全长三公里\n居民过江只要十分钟\n造价五十亿元"
    )
    assert tidy_story(text) == text


@pytest.mark.parametrize(("name", "text"), [("s.vtt", VTT), ("s.ass", ASS), ("vtt.srt", VTT)])
def test_subtitles_give_only_what_was_said(tmp_path, name, text):
    assert said(saved(tmp_path, name, text)) == (1, 8, SAID)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STORY, "no timed captions"),
        (SRT.replace("--> 00:00:06,000", "--> 6"), "line 7 has a broken"),
    ],
)
def test_broken_subtitles_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_subtitles(saved(tmp_path, "s.srt", text))


@pytest.mark.parametrize(
    "path",
    [
        "news20250301.wav",
        "20250301190000.ts",
        "2025-03-01/evening.mp3",
        "2025年3月1日 早间.wav",
        "２０２５．３．１.wav",
        "2025/03/01/news.wav",
        "2025年/3月/1日.wav",
        "2025/0301.wav",
        "民國114年3月1日.wav",
        "copy 2026-01-01/2025_03_01.wav",
    ],
)
def test_a_date_is_found_in_a_path(path):
    assert date_in_path(PurePosixPath(path)) == "2025-03-01"


@pytest.mark.parametrize("path", ["20251341.wav", "120250301.wav", "2025/news 3.wav", "001.wav"])
def test_other_numbers_are_not_dates(path):
    assert date_in_path(PurePosixPath(path)) is None


def test_the_date_tag_is_trusted_over_the_time_of_conversion():
    assert (
        date_in_tags({"creation_time": "2026-01-01T00:00:00Z", "DATE": "20250301"}) == "2025-03-01"
    )
    assert date_in_tags({"creation_time": "1970-01-01T00:00:00Z", "date": "2025"}) is None


@pytest.mark.parametrize(
    "cell", ["2025/3/1 19:00", "45717", "114/03/01", "1-Mar-25", "March 1, 2025"]
)
def test_dates_as_spreadsheets_write_them(cell):
    assert date_in_cell(cell, None) == "2025-03-01"
