"""Hedged titles. The statuses are given here, so these hold whatever the heads have learned."""

import pytest

from titling import Titler, TitleSettings, load_model
from titling.hedging import hedged_title
from titling.truth import Doubt, Status, Verdict

STORY = "云溪大桥下周封闭，渡轮加开班次。有关方面还没有作出决定。"


def hedged(bert_folder, title, doubt, story=STORY, invented=(), **settings):
    titler = Titler(load_model(), TitleSettings(bert=bert_folder, **settings))
    return hedged_title(title, Verdict(3, 0, invented, doubt), titler.read(story))


@pytest.mark.parametrize(
    ("status", "chance", "wanted"),
    [
        (Status.RUMOURED, 0.9, "传云溪大桥封闭"),
        (Status.CLAIMED, 0.9, "据称云溪大桥封闭"),
        (Status.SUPPOSED, 0.9, "云溪大桥封闭？尚未确定"),
        (Status.CANCELLED, 0.3, "云溪大桥封闭？有待核实"),
    ],
)
def test_the_hedge_follows_the_kind_of_doubt(bert_folder, status, chance, wanted):
    assert hedged(bert_folder, "云溪大桥封闭", Doubt(status, chance)) == wanted


def test_an_outcome_is_given_in_the_story_s_own_word(bert_folder):
    story = "云溪大桥下周封闭。交通局今天否认了这一消息。"
    doubt = Doubt(Status.DENIED, 0.9)
    assert hedged(bert_folder, "云溪大桥封闭", doubt, story) == "传云溪大桥封闭 遭否认"
    later = doubt._replace(is_first=False)
    assert hedged(bert_folder, "云溪大桥封闭", later, story) == "云溪大桥封闭？有待核实"


def test_the_hedge_is_in_the_story_s_script(bert_folder):
    story = "雲溪大橋下週封閉，渡輪加開班次。有關方面還沒有作出決定。"
    doubt = Doubt(Status.CLAIMED, 0.9)
    assert hedged(bert_folder, "雲溪大橋封閉", doubt, story) == "據稱雲溪大橋封閉"


def test_a_hedge_never_leaves_a_first_half_asserted(bert_folder):
    assert hedged(bert_folder, "云溪大桥封闭 渡轮加开班次", Doubt(Status.SUPPOSED, 0.9)) is None


def test_a_hedge_keeps_to_the_longest_length(bert_folder):
    assert hedged(bert_folder, "云溪大桥封闭", Doubt(Status.CLAIMED, 0.9), max_length=7) is None


def test_a_hedge_does_not_excuse_an_invented_number(bert_folder):
    doubt = Doubt(Status.RUMOURED, 0.9)
    assert hedged(bert_folder, "云溪大桥封闭3天", doubt, invented=("3天",)) is None
