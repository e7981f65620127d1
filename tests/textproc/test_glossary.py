import json
import lzma
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import titling
from textproc.glossary import Glossary
from textproc.tags import is_name

NAMES = ["青禾县", "云溪市", "星海中学", "王毅", "林晓雨", "臺積電", "长乐镇", "OpenAI"]


@pytest.fixture(scope="module")
def news():
    model = titling.load_model(None)
    return lambda: model.news_lm


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("清河县今年丰收", "青禾县今年丰收"),
        ("云西市第一座大桥", "云溪市第一座大桥"),
        ("新海中学获得冠军", "星海中学获得冠军"),
        ("校长林小雨说", "校长林晓雨说"),
        ("王义在北京表示", "王毅在北京表示"),
        ("常乐镇下雪了", "长乐镇下雪了"),
        ("雲西市的大橋", "云溪市的大橋"),
        ("台机电发布财报", "臺積電发布财报"),
    ],
)
def test_misheard_names_are_spelled_as_given(news, heard, meant):
    assert Glossary(NAMES, news).repair(heard) == meant


@pytest.mark.parametrize("is_heard", [True, False])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("陕西省", "山西省的煤炭产量下降。"),
        ("山西省", "暴雨袭击陕西省南部。"),
        ("抚州市", "福州市开通了新的航线。"),
        ("程立新", "两家企业决定成立新的实验室。"),
        ("项前进", "队伍继续向前进。"),
        ("郑在建", "这条铁路正在建。"),
        ("高新奇", "园区吸引了高新企业。"),
        ("魏来德", "他谈到未来的打算。"),
        ("甄佳丽", "合作社增加了收入。"),
    ],
)
def test_well_known_places_and_common_wording_stay(news, name, text, is_heard):
    assert Glossary([name], news).repair(text, is_heard) == text


def test_a_writer_is_trusted_more_than_a_recogniser(news):
    glossary, text = Glossary(["王意"], news), "王毅访问了宜春市。"
    assert glossary.repair(text, is_heard=False) == text
    assert glossary.repair(text, is_heard=True) == "王意访问了宜春市。"
    assert glossary.repair("王熠在北京表示。", is_heard=False) == "王意在北京表示。"


@pytest.mark.parametrize(
    "text", ["网易发布财报", "国王一直住在这里", "希望以后再见", "openai发布模型"]
)
def test_ordinary_words_that_sound_like_a_name_stay(text):
    assert Glossary(NAMES).repair(text) == text


@pytest.mark.parametrize("text", ["长江沿线", "厦门是个好地方", "4日至6日", "中国取得进展"])
def test_near_misses_in_right_text_stay(text):
    assert Glossary(["张江", "厦门市", "日志", "中国区"]).repair(text) == text


def test_listed_names_that_sound_alike_are_never_swapped_or_guessed():
    text = "张伟和张玮见到了张纬。"
    assert Glossary(["张伟", "张玮"]).repair(text) == text


def test_script_conversion_leaves_names_as_given():
    glossary = Glossary(["范发云", "臺積電"])
    assert glossary.in_script("范发云说台积电发展快", "traditional") == "范发云說臺積電發展快"
    assert glossary.in_script("範發雲說臺積電發展快", "simplified") == "范发云说臺積電发展快"


@given(st.lists(st.text("云溪西市雲王一毅 a", max_size=4)), st.text("云溪西市雲王一毅，a😀\n"))
def test_any_names_and_text_keep_the_length(names, text):
    glossary = Glossary(names)
    assert len(glossary.repair(text)) == len(glossary.in_script(text, "traditional")) == len(text)


@pytest.mark.shared
def test_thousands_of_real_names_leave_right_text_almost_untouched(shared):
    words = list(titling.load_model(None).word_counts)[5000:]
    glossary = Glossary(islice(filter(is_name, words), 3000))
    with lzma.open(shared / "corpus" / "dev" / "cctv.jsonl.xz", "rt", encoding="utf-8") as lines:
        text = "".join(json.loads(line)["text"] for line in islice(lines, 100))
    changed = sum(a != b for a, b in zip(text, glossary.repair(text), strict=True))
    assert changed / len(text) < 0.001
