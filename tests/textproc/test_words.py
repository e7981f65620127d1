import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textproc.language import detect_language, join_words
from textproc.phrases import KeyPhrases, learn_phrases
from textproc.sentences import split_sentences, unwrap
from textproc.sequences import Sequences
from textproc.words import SEGMENTERS, Segmenter


@pytest.mark.parametrize("kind", SEGMENTERS)
@given(text=st.text("研究生命起源3.5%万日ab-' ,。\n_", max_size=25) | st.text(max_size=15))
def test_tokens_join_up_to_the_text(kind, text):
    assert "".join(Segmenter(kind, ["命起"]).tokens(text)) == text


def test_longest_match_is_greedy_where_jieba_is_not():
    assert Segmenter("longest").cut("研究生命起源") == ["研究生", "命", "起源"]
    assert Segmenter("jieba").cut("研究生命起源") == ["研究", "生命", "起源"]


def test_numbers_dates_and_given_names_stay_whole():
    words = Segmenter(names=["雲溪大橋"]).cut("云溪大桥3日称5g用户增长2.5%达3.1万")
    assert words == "云溪大桥 3 日 称 5g 用户 增长 2.5% 达 3.1万".split()


def test_key_phrases_grow_from_words_that_keep_together():
    rng = np.random.default_rng(0)
    stories = Sequences.of(
        [*rng.integers(10, 400, 20), 2, 3, 4, *rng.integers(10, 400, 20), 0] for _ in range(30)
    )
    phrases = learn_phrases(stories, np.arange(400) > 1)
    assert (2, 3, 4) in phrases
    assert all(max(phrase) < 10 for phrase in phrases)


def test_a_phrase_needs_several_stories():
    assert learn_phrases(Sequences.of([[2, 3] * 50 + [0], [4, 0]]), np.arange(5) > 1) == []


def test_the_longest_key_phrase_wins():
    assert KeyPhrases(["ab", "abc", "cd"]).spans("xabcdab") == [(1, 4), (5, 7)]


def test_sentences_keep_abbreviations_decimals_and_closing_quotes():
    assert split_sentences("Dr. Lee left the U.S. at 3.5 pct. It rose.") == [
        "Dr. Lee left the U.S. at 3.5 pct.",
        "It rose.",
    ]
    assert split_sentences("他说：“好。”大家笑了！\n完") == ["他说：“好。”", "大家笑了！", "完"]


@pytest.mark.parametrize("width", [14, 20, 33])
def test_hard_wrapped_text_is_joined(width):
    text = (
        "云溪市第一座跨江大桥今天正式通车，两岸居民过江的时间大为缩短。"
        "大桥全长三公里，设有人行步道，预计每天通行车辆两万辆左右。"
    )
    assert unwrap("\r\n".join(text[i : i + width] for i in range(0, len(text), width))) == text


def test_paragraphs_are_not_joined():
    text = "云溪市第一座跨江大桥今天正式通车。\n两岸居民过江的时间大为缩短了许多。"
    assert unwrap(text) == text


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("云溪市的AI博览会开幕", "zh"),
        ("The harbour bridge opened to traffic on Monday after three years of work on it.", "en"),
        (
            "Die neue Brücke wurde nach drei Jahren Bauzeit gestern für den Verkehr freigegeben",
            "other",
        ),
        ("新しい橋がきのう開通しました", "other"),
        ("123", None),
    ],
)
def test_language_detection(text, language):
    assert detect_language(text) == language


def test_chinese_is_spaced_only_between_foreign_words_and_numbers():
    assert join_words(["新款", "Phone", "12", "上市"], "zh") == "新款Phone 12上市"
