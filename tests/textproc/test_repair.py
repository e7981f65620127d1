import json
import lzma
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import titling
from textproc.glossary import Glossary
from textproc.repair import HomophoneRepair


@pytest.fixture(scope="module")
def repair():
    model = titling.load_model(None)
    return HomophoneRepair(model.news_lm, model.segmenter, model.word_counts).repair


@pytest.mark.parametrize(
    ("heard", "said"),
    [
        ("粮食产量稳不增长。", "粮食产量稳步增长。"),
        ("完善农村土地城包制度。", "完善农村土地承包制度。"),
        (
            "百分之五的居民参加了养牢保险，共二十万人。",
            "百分之五的居民参加了养老保险，共二十万人。",
        ),
        ("水库蓄水3亿粒方米。", "水库蓄水3亿立方米。"),
    ],
)
def test_homophones_are_repaired_and_the_rest_is_as_written(repair, heard, said):
    assert repair([heard]) == [said]


@pytest.mark.parametrize(
    "text",
    [
        "村民李墙说，青禾县今年丰收了。",
        "山西省和陕西省都下了雪。",
        "江苏省常州市和河北省沧州市签约。",
        "教练王易在赛后表示满意。",
        "她说，它们一共有十七只。",
        "The bridge opened today.",
    ],
)
def test_right_text_and_names_stay(repair, text):
    assert repair([text]) == [text]


def test_glossary_names_are_not_repaired(repair):
    text = "完善农村土地城包制度。"
    assert repair([text], Glossary(["城包"])) == [text]


@given(st.lists(st.text("稳不增长城包百分之五十，。 1.%Ａ臺😀", max_size=20), max_size=3))
def test_any_sentences_keep_their_lengths(repair, sentences):
    assert list(map(len, repair(sentences))) == list(map(len, sentences))


@pytest.mark.shared
def test_clean_news_is_almost_never_changed(repair, shared):
    with lzma.open(shared / "corpus" / "dev" / "cctv.jsonl.xz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"][:300] for line in islice(lines, 1, 400, 7)]
    pairs = [pair for text in texts for pair in zip(text, repair([text])[0], strict=True)]
    assert sum(old != new for old, new in pairs) / len(pairs) < 0.0005
