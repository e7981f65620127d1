import json
import lzma
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import titling
from lm.bert import Bert
from textproc.glossary import Glossary
from textproc.repair.homophones import HomophoneRepair


@pytest.fixture(scope="module")
def knowledge():
    model = titling.load_model(None)
    return model.news_lm, model.segmenter, model.word_counts


@pytest.fixture(scope="module")
def by_trigram(knowledge):
    return HomophoneRepair(*knowledge).repair


@pytest.fixture(scope="module")
def with_bert(knowledge, bert_folder):
    return HomophoneRepair(*knowledge, Bert(bert_folder)).repair


@pytest.fixture(scope="module", params=["by_trigram", "with_bert"])
def repair(request):
    return request.getfixturevalue(request.param)


def rated(text, **doubts):
    """Whisper is sure of every letter but those named."""
    return [[doubts.get(letter, (0.99, ())) for letter in text if letter.isalnum()]]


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


@pytest.mark.parametrize(
    ("heard", "said", "doubtful"),
    [
        ("她把湿衣服亮在阳台上。", "她把湿衣服晾在阳台上。", "亮"),
        ("他把钥匙望在了家里。", "他把钥匙忘在了家里。", "望"),
    ],
)
def test_bert_mends_what_the_trigram_cannot(by_trigram, with_bert, heard, said, doubtful):
    ratings = rated(heard, **dict.fromkeys(doubtful, (0.3, ())))
    assert with_bert([heard], None, ratings) == [said] != by_trigram([heard], None, ratings)


def test_two_doubtful_characters_in_a_row_are_mended(repair):
    heard = "两家邻居因为停车发生就分。"
    ratings = rated(heard, 就=(0.3, ()), 分=(0.3, ()))
    assert repair([heard], None, ratings) == ["两家邻居因为停车发生纠纷。"]


def test_an_unknown_name_becomes_a_famous_one_of_its_sound(repair):
    assert repair(["沙特阿拉博宣布增产。"]) == ["沙特阿拉伯宣布增产。"]


def test_a_runner_up_can_win_though_it_is_no_homophone(repair):
    text = "双方的谈派已经结束。"
    assert repair([text], None, rated(text, 派=(0.45, [("判", 0.4)]))) == ["双方的谈判已经结束。"]


@pytest.mark.parametrize(
    "text", ["这种疗法能够治癌，副作用很小。", "这批药品用于治病。", "工厂里养着一条看门的老狗。"]
)
def test_a_right_word_that_whisper_was_sure_of_stays(repair, text):
    assert repair([text], None, rated(text)) == [text]


def test_a_doubted_word_stays_if_nothing_prefers_another(with_bert):
    text = "这种疗法能够治癌，副作用很小。"
    assert with_bert([text], None, rated(text, 治=(0.3, [("制", 0.2)]))) == [text]


def test_ratings_that_do_not_fit_the_text_are_set_aside(repair):
    assert repair(["粮食产量稳不增长。"], None, rated("粮食")) == ["粮食产量稳步增长。"]


def test_a_sentence_longer_than_bert_can_read_is_repaired_throughout(with_bert):
    [repaired] = with_bert(["今年全省的粮食产量继续保持稳不增长，" * 30])
    assert repaired.count("稳步") == 30


def test_glossary_names_are_not_repaired(repair):
    text = "完善农村土地城包制度。"
    assert repair([text], Glossary(["城包"])) == [text]


@given(st.lists(st.text("稳不增长城包百分之五十，。 1.%Ａ臺😀", max_size=20), max_size=3))
def test_any_sentences_keep_their_lengths(by_trigram, sentences):
    assert list(map(len, by_trigram(sentences))) == list(map(len, sentences))


@pytest.mark.shared
def test_clean_news_is_almost_never_changed(by_trigram, shared):
    with lzma.open(shared / "corpus" / "dev" / "cctv.jsonl.xz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"][:300] for line in islice(lines, 1, 400, 7)]
    pairs = [pair for text in texts for pair in zip(text, by_trigram([text])[0], strict=True)]
    assert sum(old != new for old, new in pairs) / len(pairs) < 0.0005
