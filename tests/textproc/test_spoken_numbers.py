import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import titling
from textproc.repair.numbers import write_numbers


@pytest.fixture(scope="module")
def written():
    model = titling.load_model(None)
    return lambda text: write_numbers(text, model.news_lm, model.segmenter)


@pytest.mark.parametrize(
    ("heard", "edited"),
    [
        ("产量增长百分之八点一。", "产量增长8.1%。"),
        ("降幅为百分之12。", "降幅为12%。"),
        ("份额的57% 归该厂。", "份额的57%归该厂。"),
        ("涨幅在百分之三到五之间。", "涨幅在3%到5%之间。"),
        ("预计增长3至5%。", "预计增长3%至5%。"),
        ("回落零点三个百分点。", "回落0.3个百分点。"),
        ("拨款三千五百万元。", "拨款3500万元。"),
        ("收入一点五亿元，支出2点4亿元。", "收入1.5亿元，支出2.4亿元。"),
        ("罚款1万5千元，退还2万3400元。", "罚款1.5万元，退还23400元。"),
        ("造价250000000元。", "造价2.5亿元。"),
        ("共有1,800家商户。", "共有1800家商户。"),
        ("二零二五年三月一日起施行。", "2025年3月1日起施行。"),
        ("一至九月，出口增长。", "1至9月，出口增长。"),
        ("全长二十六公里，需要四十五分钟。", "全长26公里，需要45分钟。"),
        ("145规划和党的20大。", "十四五规划和党的二十大。"),
        ("第14届运动会。", "第十四届运动会。"),
    ],
)
def test_numbers_are_written_as_editors_do(written, heard, edited):
    assert written(heard) == (edited, ())


@pytest.mark.parametrize(
    "text",
    [
        "两国的三个城市十分重视一带一路。",
        "三四十人参加了五年来的第一次大会。",
        "农历八月十五日是中秋节。",
        "列车八点零五分发车。",
        "万一到3点还不来。",
        "期限统一至5月。",
        "共有一万三千五百人。",
        "他一直九点上班。",
        "门票21元，每人补贴31元。",
        "给18月龄的幼儿接种。",
        "11月和12月都有雪，2月29日除外。",
        "合格率从98到95%。",
        "跻身全球20大港口。",
        "用时25小时30分，编号是A120000。",
    ],
)
def test_words_and_right_numbers_stay(written, text):
    assert written(text) == (text, ())


@pytest.mark.parametrize(
    ("heard", "mended"),
    [
        ("今年19月，出口增长。", "1至9月"),
        ("110月份的用电量。", "1至10月"),
        ("一直八月，全省新增就业。", "1至8月"),
        ("项目总投资31元。", "30亿元"),
    ],
)
def test_a_guess_at_a_misheard_number_is_told(written, heard, mended):
    text, [warning] = written(heard)
    assert mended in text and f"written as {mended}" in warning


@pytest.mark.parametrize("impossible", ["25月", "4月31日", "二月三十日", "27点10分", "8时75分"])
def test_an_impossible_date_or_time_is_flagged(written, impossible):
    text, [warning] = written(f"会议在{impossible}召开。")
    assert f"no such date or time as {text[3:-3]};" in warning


@given(st.text("0159一二五十百万亿分之点月日至到%,元大 ", max_size=24))
def test_any_text_keeps_its_other_words(written, middle):
    assert re.fullmatch("桥[^桥路]*路", written(f"桥{middle}路").text)
