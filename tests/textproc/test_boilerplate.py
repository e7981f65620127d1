import pytest

from textproc.boilerplate import is_announcement, strip_boilerplate

NEWS = "云溪市跨江大桥今天通车。"


@pytest.mark.parametrize(
    "sentence",
    [
        "各位观众晚上好，欢迎收看晚间新闻。",
        "今天是2031年3月1日，星期六",
        "感謝您的收聽，我們明天再見",
        "好了，今天的节目就到这里",
        "下面来看一组国际快讯",
        "FM93.7，云溪新闻广播",
        "Good evening, and welcome to the news.",
    ],
)
def test_announcements(sentence):
    assert is_announcement(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "观众对演出反响很好",
        "大家好评如潮",
        "今天是世界环境日",
        "三万名观众收看了比赛",
        "云溪广播电台今天成立",
        "",
    ],
)
def test_news_that_only_resembles_one(sentence):
    assert not is_announcement(sentence)


@pytest.mark.parametrize(
    "opening",
    [
        "大家好，",
        "各位听众，早上好。",
        "云溪网3月1日电(记者某某)",
        "本报讯 （记者某某）",
        "記者某某／雲溪報導 ",
        "【云溪快讯】",
    ],
)
def test_openings_and_sign_offs_are_stripped(opening):
    assert strip_boilerplate(f"{opening}{NEWS}感谢收看，再见。") == NEWS


@pytest.mark.parametrize(
    "text", ["云溪市3日电力供应恢复正常。", "两市领导3日电话商定合作。", "大家好。"]
)
def test_nothing_else_is_lost(text):
    assert strip_boilerplate(text) == text


@pytest.mark.parametrize("dateline", ["云溪社云溪3月1日电记者某某", "生活中心某某某报道"])
def test_a_dateline_read_aloud_goes(dateline):
    assert strip_boilerplate(f"{dateline}1日上午，大桥通车。") == "1日上午，大桥通车。"
