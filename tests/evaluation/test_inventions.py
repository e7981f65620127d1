import pytest

from speech2title.evaluation.inventions import invented_facts

STORY = "国家发展和改革委员会3日宣布，云溪大桥投资二十亿元，全长3公里，车流量增长百分之八。"


@pytest.mark.parametrize(
    "title",
    [
        "云溪大桥投资20亿元",
        "雲溪大橋車流量增長8%",
        "发改委：云溪大桥全长三公里",
        "一起建设云溪大桥",
    ],
)
def test_the_storys_own_facts_pass_however_they_are_written(title):
    assert invented_facts(title, STORY) == []


@pytest.mark.parametrize(
    ("title", "invented"),
    [
        ("云溪大桥投资21亿元", "21亿元"),
        ("云溪大桥投资20万元", "20万元"),
        ("云溪大桥3人受伤", "3人"),
        ("上海大桥通车", "上海"),
        ("普京视察云溪大桥", "普京"),
        ("云溪大桥开通ETC", "ETC"),
    ],
)
def test_a_name_or_number_that_the_story_lacks_is_found(title, invented):
    assert invented_facts(title, STORY) == [invented]
