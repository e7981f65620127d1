"""Every warning, failure and refusal is shown in the interface's language."""

import re
from pathlib import Path

import pytest

from tests.support.commands import BRIDGE, ROOT, TINY, recorded
from tests.support.messages import GAP, has_english, messages_in, shown_messages
from tests.support.reviewing import settled, texts

SCRIPTS = (
    *("page/assets/common/labels.js", "desk/assets/desk-labels.js"),
    *("page/assets/common/warnings.js", "desk/assets/failures.js", "desk/assets/refusals.js"),
    "page/assets/common/translating.js",
)


@pytest.fixture
def interface(new_tab):
    def opened(locale):
        page = new_tab("about:blank", locale)
        for script in SCRIPTS:
            page.add_script_tag(path=ROOT / "speech2title" / script)
        return page

    return opened


def translations(page, messages):
    return page.evaluate("messages => messages.map(translated)", list(messages))


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
def test_every_message_in_the_source_has_a_translation(interface, locale):
    messages = shown_messages()
    assert messages["speech here could not be recognised, in whole or in part"]
    shown = zip(messages.items(), translations(interface(locale), messages), strict=True)
    lacking = [f"{file}: {message}" for (message, file), words in shown if has_english(words)]
    assert lacking == [], "add these to warnings.js, failures.js or refusals.js"


def test_a_new_warning_would_be_noticed(interface):
    source = 'def hear():\n "It hears the file."\n return [f"the tape {name} runs too fast"]'
    assert messages_in(source) == [f"the tape {GAP} runs too fast"]
    assert has_english(*translations(interface("zh-CN"), messages_in(source)))


def test_every_wording_has_three_forms_with_no_gap_of_their_own(interface):
    wordings = interface("en-GB").evaluate("[...WARNINGS, ...Object.values(LABELS)]")
    assert len(wordings) > 200
    for english, *chinese in wordings:
        simplified, traditional = (set(re.findall(r"\{\d\}", form)) for form in chinese)
        assert simplified == traditional <= set(re.findall(r"\{\d\}", english)), english


def test_a_warning_of_several_parts_keeps_its_times_and_the_users_words(interface):
    expected = {
        "0:03-0:04: the file is damaged here, so speech may be missing": (
            "0:03-0:04: 文件在此处损坏，可能缺少部分语音"
        ),
        "conflict: the title is now “It has no plan”, so “乙” is kept but not applied": (
            "冲突：标题现为 “It has no plan”，因此 “乙” 已留存但未应用"
        ),
        "skipped 7 rows (line 2, line 3 and 5 more): has no text": (
            "跳过了 7 行（第 2 行, 第 3 行 及另外 5 处）：没有文稿"
        ),
        "only advert, weather was found, so there are no stories": "只发现广告、天气，因此没有新闻",
        "headline needs BERT (--bert none turns it off), so trim wrote the titles": (
            "headline 方法需要 BERT（--bert none 已将它关闭），因此标题由 trim 方法生成"
        ),
        "no story now fits the correction at 0:30: It has no plan": (
            "这项修改目前没有对应的新闻：0:30 It has no plan"
        ),
    }
    assert translations(interface("zh-CN"), expected) == [*expected.values()]
    assert translations(interface("en-GB"), expected) == [*expected]


def test_the_reasons_of_real_files_are_in_chinese(cli, serve, new_tab):
    recorded("archive/1.wav", [])
    contents = {
        "2.mp3": "",
        "3.mp3": "<html>",
        "4.srt": "你好",
        "5.txt": " ",
        "6.csv": "甲,乙\n1,2",
    }
    contents["7.csv"] = f"text,date\n{BRIDGE},下周\n,2025-03-01"
    for name, content in contents.items():
        Path("archive", name).write_text(content, "utf-8")
    cli(*sorted(Path("archive").iterdir()), "--out", "out", *TINY)
    page = settled(new_tab(serve().address, "zh-CN"))
    page.click("nav [href='/recordings']")
    reasons = texts(page, "td .warning")
    assert len(reasons) == 8 and [*filter(has_english, reasons)] == []
