import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from speech2title.evaluation.inventions import invented_facts
from tests.support.commands import BRIDGE, FOOTBALL, HARVEST
from textproc.normalise import normalise
from textproc.words import Segmenter
from titling import Titler, TitleSettings, load_model, plain
from titling.alignment import JOINERS, NOWHERE, align_title
from titling.excerpt import OPENING_CHARACTERS, Excerpt, opening
from titling.headline import method
from titling.headline.pool import Pool

CHATTER = "说起来呢，这个事情啊，大家都有自己的看法，反正各有各的道理吧。"
PIECES = [
    "云溪市",
    "大桥",
    "通车",
    "不",
    "將",
    "3.5%",
    "二十億元",
    "GDP",
    "，",
    "。",
    "「",
    "》",
    " ",
    "😀",
]


@pytest.fixture(scope="module")
def titler(bert_folder):
    model = load_model()
    shared = Titler(model, TitleSettings(bert=bert_folder))

    def with_settings(**chosen):
        own = Titler(model, TitleSettings(bert=bert_folder, **chosen))
        own.bert = shared.bert
        return own

    return with_settings


@pytest.fixture(scope="module")
def headline(titler):
    return lambda text, **chosen: titler(**chosen).title(text, ["headline"]).titles["headline"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [(BRIDGE, "云溪.*大桥.*通车"), (HARVEST, "青禾.*水稻.*丰收"), (FOOTBALL, "星海队.*冠军")],
)
def test_it_gives_the_news_with_its_subject(headline, text, wanted):
    title = headline(text)
    assert title.method == "headline"
    assert re.match(wanted, title.text)


def test_it_finds_news_that_comes_in_the_third_sentence(headline):
    text = (
        "天氣越來越熱，很多人都想吃碗冰。不過吃冰之前可要多留意。"
        "青禾縣衛生局抽驗市售冰品，發現五件生菌數超標，已經要求業者下架。"
    )
    assert re.search("冰品.*超標", headline(text).text)


def test_it_reads_text_with_no_punctuation(headline):
    title = headline(re.sub("[，。]", "", BRIDGE)).text
    assert re.match("云溪.*大桥.*通车($| )", title)


def test_it_keeps_the_storys_own_characters(headline):
    title = headline("臺灣雲溪鄉「髮型藝術節」今天開幕，吸引上千名遊客參加。").text
    assert "髮型藝術節" in title
    assert "台" not in title


@pytest.mark.parametrize("limit", [4, 8, 12, 16])
def test_max_length_holds_for_the_title_and_its_alternatives(headline, limit):
    title = headline(BRIDGE, max_length=limit)
    assert all(0 < len(text) <= limit for text in (title.text, *title.alternatives))


def test_it_offers_other_titles(headline):
    title = headline(BRIDGE)
    assert 1 <= len(title.alternatives) <= 3
    assert title.text not in title.alternatives


def test_it_is_surer_of_news_than_of_chatter(headline):
    news = headline("日本北部海域3日发生6.1级地震。")
    assert news.confidence > headline(CHATTER).confidence + 0.2


def test_with_no_safe_candidate_the_title_is_plain_and_warns(titler, monkeypatch):
    monkeypatch.setattr(method, "MOST_CHANCE_FALSE", 0)
    titled = titler().title(BRIDGE, ["headline"])
    title = titled.titles["headline"]
    assert re.fullmatch("关于.*大桥的报道", title.text)
    assert title.confidence == plain.CONFIDENCE
    assert titled.warnings == (plain.WARNING,)


def test_the_programmes_own_headline_is_a_candidate(titler):
    pool = Pool.of(titler().read(BRIDGE, ["云溪首座跨江大桥建成通车。"]))
    assert "云溪首座跨江大桥建成通车" in [candidate.text for candidate in pool.candidates]


def test_a_title_does_not_depend_on_its_batch_or_on_the_jobs(titler, monkeypatch):
    monkeypatch.setattr("titling.titler._FEWEST_WITH_BERT", 8)
    texts = [text.replace("今", f"{n}日") for n in (1, 2, 3) for text in (BRIDGE, HARVEST, CHATTER)]
    alone = [titler().title(text, ["headline"]) for text in reversed(texts)]
    assert list(titler().title_many(texts, ["headline"], jobs=2)) == alone[::-1]


def test_a_very_long_story_is_titled_from_its_opening(headline):
    assert re.match("云溪.*通车", headline(BRIDGE + "沿线居民纷纷前来参观。" * 3000).text)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map("".join), st.integers(4, 30))
def test_any_text_gets_a_title_within_the_limit(headline, text, limit):
    title = headline(text, max_length=limit)
    assert len(title.text) <= limit
    assert bool(title.text) == any(map(str.isalnum, text))


def test_no_candidate_cuts_a_number(titler):
    text = "星海港去年货物吞吐量达到1234.5万吨，同比增长17.8%，集装箱航线增至236条。"
    candidates = Pool.of(titler().read(text)).candidates
    numbers = {n for c in candidates for n in re.findall("[0-9.]+", c.text)}
    assert numbers
    assert numbers <= {"1234.5", "17.8", "236"}
    assert not invented_facts(candidates[0].text, text)


@given(
    st.text("云溪市大桥通车在,。", min_size=1, max_size=40), st.text("云溪桥车在称鱼 ", max_size=12)
)
def test_alignment_points_at_the_same_character_or_at_none(story, title):
    text = normalise(story)
    places = align_title(title, Excerpt(text, text, Segmenter()))
    for character, place in zip(title, places, strict=True):
        if place == NOWHERE:
            assert character in JOINERS or character not in text
        else:
            assert text[place] == character


def test_alignment_prefers_one_piece_to_many():
    text = "大桥今天封闭,小桥今天通车"
    assert align_title("桥今天通车", Excerpt(text, text, Segmenter())) == [8, 9, 10, 11, 12]


@given(st.text("桥，。", max_size=600))
def test_the_opening_is_a_bounded_start_of_the_story(text):
    start = opening(text)
    assert text.startswith(start)
    assert min(len(text), 0.7 * OPENING_CHARACTERS) <= len(start) <= OPENING_CHARACTERS
