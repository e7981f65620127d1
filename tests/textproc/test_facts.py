import pytest

from textproc.facts import unsupported_facts

STORY = (
    "俄罗斯外交部3日称，莫斯科今年接待游客120万人次，增长百分之五。"
    "世界卫生组织派出15名专家和ABC小组。"
)


@pytest.mark.parametrize(
    "title", ["俄称莫斯科游客增长5%", "莫斯科接待遊客一百二十萬人次", "世卫组织派出15人和abc小组"]
)
def test_the_storys_own_facts_in_any_form(title):
    assert unsupported_facts(title, STORY) == []


@pytest.mark.parametrize(
    ("title", "missing"),
    [
        ("巴西接待游客120万人次", ["巴西"]),
        ("莫斯科接待游客20万人次", ["20万人次"]),
        ("莫斯科接待游客120人次", ["120人次"]),
        ("世界卫生组织派出15架飞机", ["15架"]),
        ("莫斯科游客增长15%", ["15%"]),
        ("XYZ小组抵达莫斯科", ["XYZ"]),
    ],
)
def test_borrowed_or_broken_facts(title, missing):
    assert unsupported_facts(title, STORY) == missing


def test_english_names_are_known_by_their_capitals():
    story = "The port of Eastmere shipped 40 tonnes of wheat to the islands in the spring."
    assert unsupported_facts("Port of Westmere ships 40 tonnes", story) == ["Westmere"]
