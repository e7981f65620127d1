import pytest

from textproc.glossary import Glossary
from textproc.repair.names import spelled_one_way


def programme(*names):
    return [f"校长{name}表示，学校明年扩建。" for name in names]


def test_a_name_takes_its_commonest_spelling():
    heard = programme("林晓雨", "林小雨", "林晓雨", "林晓宇")
    assert spelled_one_way(heard, {}) == programme(*["林晓雨"] * 4)


@pytest.mark.parametrize(
    "names",
    [("林晓雨", "林小雨"), ("张伟", "张玮", "张伟"), ("林晓雨", "林晓雨", "林晓峰"), ()],
)
def test_a_tie_a_short_name_and_another_sound_stay(names):
    assert spelled_one_way(programme(*names), {}) == programme(*names)


def test_well_known_and_listed_names_never_give_way():
    heard = programme("林晓雨", "林小雨", "林晓雨")
    assert spelled_one_way(heard, {"林小雨": 50}) == heard
    assert spelled_one_way(heard, {}, Glossary(["林小雨"])) == heard
