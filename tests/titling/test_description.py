"""Names, subjects, topics and summaries, with the real BERT."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.bert import Bert
from tests.support.commands import BRIDGE, FOOTBALL, GREETING, HARVEST
from tests.support.news import chinese_stories
from textproc.media_topics import MEDIA_TOPICS
from textproc.script import to_traditional
from titling import SUMMARY_CHARACTERS, Titler, TitleSettings, TrainSettings, load_model, train
from titling.summary import CUT_MARK

VISIT = "卫生部部长林志远昨天在青岛会见了世界卫生组织的代表，双方讨论了疫苗供应。"
FILLER = "沿线的居民都很高兴，许多人一早就来到桥头观看，还有人带着孩子拍照留念。"


@pytest.fixture(scope="module")
def titler(bert_folder):
    return Titler(load_model(), TitleSettings(bert=bert_folder), threads=1)


def described(titler, text, method="trim"):
    return titler.title(text, [method]).description


@pytest.mark.parametrize(
    "written", [str, to_traditional, lambda t: "".join(filter(str.isalpha, t))]
)
def test_names_are_found_in_either_script_and_without_marks(titler, written):
    found = described(titler, written(VISIT))
    assert (found.people, found.places) == ((written("林志远"),), (written("青岛"),))
    assert found.organisations == (written("卫生部"), written("世界卫生组织"))


def test_names_past_what_bert_reads_are_found_too(titler):
    found = described(titler, BRIDGE + FILLER * 12 + VISIT)
    assert "林志远" in found.people and {"云溪市", "青岛"} <= set(found.places)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        (FOOTBALL, "sport"),
        ("警方昨晚逮捕一名涉嫌持刀搶劫超商的男子，訊後依強盜罪嫌移送法辦。", "crime"),
        ("一輛遊覽車今天清晨在山區翻覆，造成兩人死亡、十一人受傷。", "disaster"),
        ("受冷空气影响，明天北方大部有雨雪，气温将下降八到十度。", "weather"),
    ],
)
@pytest.mark.parametrize("method", ["trim", "lead"])
def test_the_first_subject_is_the_storys(titler, text, subject, method):
    subjects = described(titler, text, method).subjects
    assert MEDIA_TOPICS[subjects[0]].english.startswith(subject) and len(subjects) <= 2


def test_a_new_bridge_is_not_tourism(titler):
    assert titler.title(BRIDGE, ["trim"]).topic in ("社会", "财经")


def test_an_archives_own_topics_are_learned_with_bert(tmp_path, bert_folder):
    """The test stories share no telling word with the training ones."""
    stories = [replace(s, title=None) if n > 11 else s for n, s in enumerate(chinese_stories(24))]
    train(stories, tmp_path, TrainSettings(bert=bert_folder, jobs=1))
    titler = Titler(load_model(tmp_path), TitleSettings(bert=bert_folder), threads=1)
    texts = (
        "果园里苹果熟了，果农忙着采摘。",
        "羽毛球公开赛落幕，小将首夺金牌。",
        "新建铁路开通运营。",
    )
    assert [titler.title(text, ["trim"]).topic for text in texts] == ["农业", "赛事", "交通"]


def test_the_fields_never_run_bert_on_the_story_again(titler, monkeypatch):
    read, states = [], Bert.states
    monkeypatch.setattr(Bert, "states", lambda self, text: read.append(text) or states(self, text))
    described(titler, HARVEST + FILLER * 3, "headline")
    assert sum(len(text) > len(HARVEST) for text in read) == 1
    read.clear()
    assert described(titler, HARVEST, "lead").places and not read


def test_a_summary_leaves_out_greetings_and_sign_offs(titler):
    summary = described(titler, GREETING + BRIDGE + "感谢收听，再见。").summary
    assert summary.startswith("云溪市") and summary in BRIDGE and summary.endswith("。")


def test_a_summary_passes_over_a_hook(titler):
    summary = described(titler, "你猜怎么着？" + HARVEST, "lead").summary
    assert "五十万吨" in summary and "你猜" not in summary


def test_a_summary_does_not_leave_a_rumour_undenied(titler):
    text = (
        "网传云溪市跨江大桥昨晚发生垮塌，造成多人受伤。"
        + FILLER * 5
        + "云溪市政府今天辟谣，称该消息不实。"
    )
    for method in ("trim", "lead"):
        assert "不实" in described(titler, text, method).summary


def test_a_sentence_that_is_too_long_is_cut_between_clauses(titler):
    text = (BRIDGE + FILLER * 5).replace("。", "，")
    summary = described(titler, text, "lead").summary
    assert summary.endswith(CUT_MARK) and text.startswith(summary[:-1] + "，")


def test_english_has_a_summary_and_no_guessed_names(titler):
    found = described(titler, "The harbour bridge opened on Monday. It took three years.")
    assert found.summary.startswith("The harbour bridge") and not found.places + found.subjects


@given(
    st.lists(
        st.sampled_from([BRIDGE, FILLER, GREETING, "“", "\n", " ", "啊" * 170, "！", "ok"]),
        max_size=6,
    )
)
def test_a_summary_is_short_and_the_storys_own(titler, parts):
    text = "".join(parts)
    summary = described(titler, text, "lead").summary or ""
    assert len(summary) <= SUMMARY_CHARACTERS and "\n" not in summary
    letters = iter(text)
    assert all(character in letters for character in summary if character.isalnum())
