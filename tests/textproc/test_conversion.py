import pytest
from hypothesis import given
from hypothesis import strategies as st

from textproc.conversion import convert


@pytest.mark.parametrize(
    ("simplified", "name"),
    [
        ("县长范文杰表示，工程范围不变。", "范文"),
        ("记者于晓光在云溪市报道。", "于曉光"),
        ("教练余国强说，其余队员已经归队。", "余國強"),
        ("议员游美玲提出质询。", "游美玲"),
        ("校长涂建华出席典礼。", "涂建華"),
        ("作家郁文青获得了大奖。", "郁文青"),
        ("局长钟明德今天上任。", "鍾明德"),
    ],
)
def test_surnames_keep_their_forms(simplified, name):
    assert name in convert(simplified, "traditional")


def test_the_same_characters_are_converted_outside_names():
    converted = convert("位于县城的示范学校，其余学生去游行。", "traditional")
    assert converted == "位於縣城的示範學校，其餘學生去遊行。"


def test_a_name_keeps_its_character_in_simplified():
    assert convert("議員林乾德說，天氣很乾燥。", "simplified") == "议员林乾德说，天气很干燥。"


@pytest.mark.parametrize(
    ("simplified", "traditional"),
    [
        ("这家店是只卖早餐的。", "是只賣"),
        ("农场养了三只羊。", "三隻羊"),
        ("市长出席并发表讲话。", "並發表"),
        ("两家公司宣布合并。", "合併"),
        ("他们的面包店在车站后面。", "麵包店在車站後面"),
    ],
)
def test_a_character_with_two_forms_takes_the_right_one(simplified, traditional):
    assert traditional in convert(simplified, "traditional")


def test_text_in_the_wanted_script_keeps_its_writers_choices():
    text = "范圍內的台北市民只有一隻貓。"
    assert convert(text, "traditional") == text


@given(st.text("范于只并后发乾陳說说，a1\n😀", max_size=20))
def test_any_text_keeps_its_length(text):
    assert len(convert(text, "traditional")) == len(convert(text, "simplified")) == len(text)
