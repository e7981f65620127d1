import pytest
from hypothesis import given
from hypothesis import strategies as st

from textproc.normalise import align, normalise
from textproc.numbers import spell_ordinals
from textproc.script import detect_script, to_simplified, to_traditional

texts = st.text(
    "百分之五点三十二千万年月日第届人，,.%ＡＢ1２0 後來臺湾…㎡\n", max_size=30
) | st.text(max_size=20)


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("增长百分之五", "增长5%"),
        ("增長百分之十二點五", "增长１２.５％"),
        ("百分之百", "100%"),
        ("二零二五年三月一日", "2025年3月1日"),
        ("三点五万人", "3.5万人"),
        ("一千八百家", "1,800家"),
        ("共，三千元", "共，3,000元"),
        ("第二十二届", "第22屆"),
        ("ＡＩ芯片", "ai芯片"),
    ],
)
def test_both_forms_meet(spoken, written):
    assert normalise(spoken) == normalise(written)


@pytest.mark.parametrize(
    "word", ["三亚", "十分", "一些人", "万一", "十四五", "三四个", "一带一路", "两国", "几十人"]
)
def test_words_with_numerals_stay_words(word):
    assert normalise(word) == word


def test_a_chinese_comma_between_numbers_is_no_thousands_mark():
    assert normalise("排名第1，200人到场") == "排名第1,200人到场"


@given(texts)
def test_alignment_covers_the_original_in_order(text):
    aligned = align(text)
    assert len(aligned.origins) == len(aligned.text) + 1
    assert "".join(aligned.source(i, i + 1) for i in range(len(aligned.text))) == text


def test_source_gives_the_users_own_characters():
    aligned = align("產量增長百分之五")
    assert aligned.source(2, len(aligned.text)) == "增長百分之五"


def test_text_already_in_the_script_is_untouched():
    assert to_simplified("乾安县成效显著") == "乾安县成效显著"
    assert to_traditional("這項技術被發明於台灣") == "這項技術被發明於台灣"


def test_mixed_text_converts_only_the_other_script():
    assert to_simplified("乾安县成效显著，後來隨著發展") == "乾安县成效显著，后来随着发展"


def test_script_detection():
    assert [detect_script(t) for t in ("开门", "開門", "山水", "abc")] == [
        "simplified",
        "traditional",
        None,
        None,
    ]


def test_small_ordinals_are_spelled_out_and_mean_the_same():
    heard = "14届理事会第25次会议和第138届展会、第3批、2014届，共15次"
    assert (
        spell_ordinals(heard) == "十四届理事会第二十五次会议和第138届展会、第三批、2014届，共15次"
    )
    assert normalise(spell_ordinals(heard)) == normalise(heard)
