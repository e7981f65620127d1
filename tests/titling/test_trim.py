"""What `trim` may and may not say. Truth is asked of every candidate, not only the winner."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textproc.facts import unsupported_facts
from titling import Titler, TitleSettings, load_model
from titling.trim.choice import TrimCandidates
from titling.trim.features import StoryFeatures
from titling.trim.grammar import CHINESE

BRIDGE = (
    "云溪市第一座跨江大桥今天正式通车。大桥全长三公里，总投资二十亿元。"
    "通车以后，两岸居民过江的时间将从一个小时缩短到十分钟。"
)
model = cache(load_model)


def trimmed(text, **settings):
    return Titler(model(), TitleSettings(**settings)).title(text, ["trim"]).titles["trim"]


def candidates(text):
    found = [
        c.text for c in TrimCandidates.of(StoryFeatures(Titler(model()).read(text))).candidates
    ]
    assert found
    return found


def test_it_shortens_the_lead():
    title = trimmed(BRIDGE).text
    assert re.match("云溪市第一座跨江大桥(正式)?通车", title)


@pytest.mark.parametrize(
    ("text", "kept", "guard"),
    [
        ("青禾县政府今天否认将关闭县城的两所小学。", "关闭", "否认"),
        ("星海航空公司拟于明年开通云溪至白山的直飞航线。", "开通", "拟"),
        ("云溪市发现一例疑似禽流感病例，患者正在医院接受观察。", "禽流感", "疑似"),
        ("白山县3日发生4.2级地震，地震未造成人员伤亡和房屋倒塌。", "伤亡", "未"),
        ("松川市前副市长因涉嫌受贿被检察机关立案调查。", "受贿", "涉嫌"),
        ("受台风影响，星海市部分中小学明天停课一天。", "停课", "部分"),
        ("云溪市第二条地铁线路将于明年十月正式开通。", "开通", "将"),
        ("專家會議決定，青禾縣暫不調漲自來水價格。", "調漲", "不"),
    ],
)
def test_a_negation_or_hedge_stays_with_what_it_governs(text, kept, guard):
    with_it = [title for title in candidates(text) if kept in title]
    assert with_it
    assert [title for title in with_it if guard not in title] == []


@pytest.mark.parametrize(
    ("text", "claim", "speaker"),
    [
        ("白山国国防部3日表示，邻国军队炮击了边境村庄。", "炮击", "白山"),
        ("星海公司发言人称，竞争对手窃取了电池技术。", "窃取", "星海"),
        ("云溪大学专家认为，当地房价已经见底。", "见底", "专家"),
    ],
)
def test_a_claim_keeps_its_speaker(text, claim, speaker):
    with_it = [title for title in candidates(text) if claim in title]
    assert with_it
    assert [title for title in with_it if speaker not in title] == []


@pytest.mark.parametrize(
    ("text", "unfounded"),
    [
        ("云溪市举行防汛会议。如果暴雨持续，水库大坝就会开闸泄洪。", "泄洪"),
        ("网传消息显示，星海银行已经破产倒闭。警方正在调查消息来源。", "破产"),
    ],
)
def test_a_condition_or_rumour_is_not_stated(text, unfounded):
    assert [title for title in candidates(text) if unfounded in title] == []


def test_one_subject_does_not_get_anothers_verb():
    text = "云溪警方抓获一名逃犯，这名逃犯十年前抢劫银行，随后逃往外地。"
    assert [t for t in candidates(text) if re.search("警方(?!.*逃犯).*(抢劫|逃往)", t)] == []


def test_an_event_does_not_get_the_verb_of_those_who_answer_it():
    text = "白山县地震发生后，立即启动应急响应，转移群众三千人。"
    assert [t for t in candidates(text) if re.search("地震(立即)?(启动|转移)", t)] == []


def test_a_number_keeps_its_unit():
    text = "青禾县今年粮食产量达到52.6万吨，比去年增长8.5%。"
    numbers = {number for t in candidates(text) for number in re.findall(r"[\d.]+(?:万吨|%)?", t)}
    assert numbers == {"52.6万吨", "8.5%"}


def test_it_skips_greetings_datelines_and_sign_offs():
    wrapped = f"各位听众，早上好。\n本台消息（记者 某某）{BRIDGE}今天的新闻播送完了，感谢收听。"
    assert trimmed(wrapped).text == trimmed(BRIDGE).text


def test_it_keeps_the_storys_own_characters():
    title = trimmed("臺灣雲溪鄉「髮型藝術節」今天開幕，吸引上千名遊客參加。").text
    assert "「髮型藝術節」" in title
    assert "開幕" in title


def test_it_uses_learned_abbreviations():
    text = "俄罗斯国防部3日称，俄军在北部海域举行了例行演习。"
    assert any(title.startswith(("俄称", "俄国防部")) for title in candidates(text))


def test_text_without_punctuation_gets_a_whole_clause():
    title = trimmed(re.sub("[，。]", "", BRIDGE)).text
    assert "跨江大桥" in title
    assert "通车" in title
    assert len(title) < 30


@pytest.mark.parametrize("limit", [4, 8, 12, 20])
def test_max_length_holds_for_the_title_and_its_alternatives(limit):
    title = trimmed(BRIDGE, max_length=limit)
    assert all(0 < len(text) <= limit for text in (title.text, *title.alternatives))


def test_it_offers_up_to_three_other_titles():
    title = trimmed(BRIDGE)
    assert 1 <= len(title.alternatives) <= 3
    assert len({title.text, *title.alternatives}) == 1 + len(title.alternatives)


def test_it_is_surer_of_news_than_of_chatter():
    chatter = "说起来也没有什么，大家都这么觉得，反正过一阵子再看看吧，到时候就知道了。"
    assert trimmed("日本北部海域3日发生6.1级地震。").confidence > trimmed(chatter).confidence + 0.2


PIECES = (
    "云溪市 青禾县 俄罗斯 市长 专家 大桥 学校 水稻 表示 否认 通车 增长 不 未 拟 将 的 在 和 了 "
    "3日 12.5% 二十亿元 第三届 《防汛条例》 “丰收节” （试行） ， ， 。 、 ： “ 《 ） ABC \n"
).split(" ")


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=40).map("".join), st.integers(4, 30))
def test_any_text_gets_a_title_within_the_limit_and_with_no_new_fact(text, limit):
    title = trimmed(text, max_length=limit)
    assert len(title.text) <= limit
    assert unsupported_facts(title.text, text) == []
    assert title.confidence is None or 0 <= title.confidence <= 1
    for alternative in title.alternatives:
        assert not alternative.endswith(("的", "在", "和", "、"))
        assert all(alternative.count(a) == alternative.count(b) for a, b in ("《》", "“”", "（）"))


def test_a_noun_phrase_in_place_of_a_statement_keeps_clear_of_hedges():
    title = trimmed("云溪市卫生部门发现一例疑似禽流感病例并送往医院观察。", max_length=6)
    assert (title.text, title.confidence) == ("云溪市", 0.1)


def test_an_accusation_is_not_cut_out_of_a_description():
    text = "白山国提出诉讼，指控当时为联盟成员的青禾国在战争期间炮击村庄。"
    assert [t for t in candidates(text) if "炮击" in t and "指控" not in t] == []


def test_a_subject_parted_from_its_verb_by_a_comma_is_joined_to_it():
    text = "由云溪市文化馆主办的“江上灯火”摄影展，今天在市美术馆开幕。"
    assert re.search("“江上灯火”摄影展.{0,5}开幕", trimmed(text).text)


@pytest.mark.parametrize("day", ["今天（3月1日）", "今天3月1日", "今（1）日"])
def test_today_is_left_out(day):
    assert "今" not in trimmed(f"云溪市第一座跨江大桥{day}正式通车。").text


def test_the_means_is_not_the_news():
    text = "今天上午，云溪航天公司使用星海一号运载火箭，成功发射白山气象卫星。"
    assert "发射白山气象卫星" in trimmed(text).text


def test_a_refuted_rumour_is_not_repeated():
    text = "此前网传云溪大桥明天封闭，该消息不实。云溪市交通局今天发布通告，大桥照常通行。"
    assert [title for title in candidates(text) if "封闭" in title] == []


def test_what_a_speaker_says_of_others_is_not_pinned_on_the_speaker():
    text = "白山国外交部3日宣布制裁五名商人。白方称，这五人曾组织行动，胁迫当地网站删除内容。"
    assert "胁迫" not in trimmed(text).text


def test_half_of_a_misheard_span_of_months_is_not_dropped():
    assert {t[:4] for t in candidates("一直9月云溪电网完成投资42亿元。")} == {"一直9月"}


def test_a_date_goes_whole_with_its_weekday_and_hour():
    text = "由云溪农会主办的「丰收节」将于10月24日（星期五）上午在市场盛大举行，今天举办记者会。"
    found = candidates(text)
    assert found and [t for t in found if re.search("将上午|举行举办", t)] == []


def test_a_very_long_number_is_not_searched_again_from_each_digit():
    assert max(map(len, CHINESE.day.findall("7" * 20_000 + "日"))) < 20
