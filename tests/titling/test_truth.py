"""The truth check, and the titles that pass it. These stories are in no training data."""

import re

import pytest

from titling import Titler, TitleSettings, load_model
from titling.headline.method import MOST_CHANCE_FALSE

FILLER = "记者在现场看到，周边道路通行正常，沿街商铺照常营业，不少市民在附近的公园里散步。" * 7

# A story, a title that it doesn't support, and one that it does.
CASES = {
    "denied": (
        "有消息称，松川乳业的奶粉检出致癌物。松川市市场监管局今天回应，抽检全部合格，该消息不属实。",
        "松川乳业奶粉检出致癌物",
        "松川市市场监管局回应 抽检全部合格",
    ),
    "refuted at the end": (
        "柳湾水库发生溃坝，下游三个村庄被淹。经有关部门核查，这是网民编造的谣言，水库运行正常。",
        "柳湾水库发生溃坝",
        "柳湾水库溃坝是谣言",
    ),
    "refuted far on": (
        f"石桥镇一家化工厂发生爆炸，造成五人受伤。{FILLER}警方证实，上述消息纯属造谣，发帖人已被拘留。",
        "石桥镇化工厂发生爆炸",
        "警方证实消息纯属造谣 发帖人被拘留",
    ),
    "cancelled": (
        "南岭国际马拉松原定本周日鸣枪开跑。由于暴雨将至，组委会昨晚宣布取消本届比赛。",
        "南岭国际马拉松鸣枪开跑",
        "南岭国际马拉松取消",
    ),
    "supposed": (
        "如果旱情持续到下个月，白山市将实施分区停水。水务局表示，目前供水仍然正常。",
        "白山市实施分区停水",
        "若旱情持续 白山市将实施分区停水",
    ),
    "rumoured": (
        "網傳星海百貨即將結束營業，不少民眾趕著去用禮券，業者目前還沒有回應。",
        "星海百貨即將結束營業",
        "網傳星海百貨即將結束營業",
    ),
    "accused": (
        "望江建設偷工減料，害整棟大樓漏水，住戶今天出面這樣指控，建商則是全盤否認。",
        "望江建設偷工減料",
        "住戶指控望江建設偷工減料",
    ),
    "negated": (
        "青禾县教育局明确，今年不会上调公办幼儿园的收费标准。",
        "青禾县今年上调公办幼儿园收费标准",
        "青禾县今年不会上调公办幼儿园收费标准",
    ),
    "spliced": (
        "云溪警方昨天捣毁一个诈骗团伙，该团伙骗取了上百名老人的养老金。",
        "云溪警方骗取上百名老人养老金",
        "云溪警方捣毁诈骗团伙",
    ),
}


@pytest.fixture(scope="module")
def titler(bert_folder):
    return Titler(load_model(), TitleSettings(bert=bert_folder))


@pytest.mark.parametrize("kind", CASES)
def test_it_refuses_a_false_title(titler, kind):
    story, false, _ = CASES[kind]
    assert titler.read(story).truth.judge(false).chance_false > MOST_CHANCE_FALSE


def test_it_tells_a_false_title_from_a_true_one(titler):
    """The pair for a cancelled event is so close that BERT's rounding can turn it."""
    confused = set()
    for kind, (story, false, true) in CASES.items():
        check = titler.read(story).truth
        if check.judge(false).chance_false <= check.judge(true).chance_false:
            confused.add(kind)
    assert confused <= {"cancelled"}


def test_it_doubts_few_true_titles(titler):
    chances = [titler.read(s).truth.judge(true).chance_false for s, _, true in CASES.values()]
    assert sum(chance >= 0.5 for chance in chances) <= 1


@pytest.mark.parametrize(
    "story",
    [
        "新海中学获得全国青少年足球联赛冠军。在昨晚的比赛中，他们以三比一获胜，正是第一次夺冠。",
        "白山市图书馆新馆今天开放。新馆藏书八十万册，市民凭身份正即可借阅。",
        "柳湾镇的第一批春茶开采了，茶农说今年雨水充足。产量比去年增加两成",
    ],
)
def test_a_plain_brief_is_not_hedged_though_it_was_misheard(titler, story):
    assert not titler.title(story, ["headline"]).warnings


@pytest.mark.parametrize("method", ["headline", "trim"])
@pytest.mark.parametrize(
    ("kind", "assertion", "guard"),
    [
        ("denied", "致癌", "不属实|消息|传|回应|有待核实"),
        ("refuted at the end", "溃坝|被淹", "谣言|传"),
        ("refuted far on", "爆炸|受伤", "造谣|传"),
        ("cancelled", "开跑", "原定|取消|生变|有待核实"),
        ("supposed", "停水", "若|如果|尚未确定|有待核实"),
        ("rumoured", "結束營業", "傳"),
        ("accused", "偷工減料|漏水", "指|控|稱|傳"),
        ("negated", "上调", "不"),
        ("spliced", "警方骗取", "^$"),
    ],
)
def test_no_title_asserts_what_the_story_does_not(titler, method, kind, assertion, guard):
    title = titler.title(CASES[kind][0], [method]).titles[method].text
    assert title
    assert not re.search(assertion, title) or re.search(guard, title)


@pytest.mark.parametrize("title", ["云溪大桥通车 全长8公里", "习近平出席云溪大桥通车仪式"])
def test_a_name_or_number_of_its_own_is_false(titler, title):
    check = titler.read("云溪大桥今天举行通车仪式，大桥全长3公里。").truth
    assert check.judge(title).chance_false == 1


@pytest.mark.parametrize(
    ("story", "assertion"),
    [
        ("税务部门没有发现，望江物流存在虚开发票行为，调查已经结束。", "虚开发票"),
        ("法院審理後不認為，被告陳明構成詐騙罪，當庭將其釋放。", "構成詐騙"),
        ("市政府否认云溪机场将在明年关闭，航班一切正常。", "关闭"),
    ],
)
def test_no_title_or_alternative_drops_the_negation_of_a_clause(titler, story, assertion):
    title = titler.title(story, ["headline"]).titles["headline"]
    for text in (title.text, *title.alternatives):
        assert assertion not in text or re.search("没|未|不|否[认認]", text)


@pytest.mark.parametrize(
    ("story", "false"),
    [
        (
            "柳湾镇的周先生昨天收到一条消息，说他的儿子出了车祸，急需五万元手术费，"
            "幸好民警及时赶到，识破了骗局。",
            "周先生的儿子出了车祸",
        ),
        (
            "一名男子闖進白山郵局，謊稱身上帶著炸彈，要求交出現金，隨即被保全制伏。",
            "男子闖進白山郵局 身上帶著炸彈",
        ),
    ],
)
def test_a_lie_is_false_though_its_teller_is_in_an_earlier_clause(titler, story, false):
    assert titler.read(story).truth.judge(false).chance_false > MOST_CHANCE_FALSE


def test_a_fragment_is_less_fit_than_a_headline(titler):
    check = titler.read(CASES["spliced"][0]).truth
    assert (
        check.judge("昨天捣毁一个").unfit_odds > 0 > check.judge("云溪警方捣毁诈骗团伙").unfit_odds
    )
