"""The default model's splitter, on news written for these tests and on real news."""

import json
import lzma
import re
from itertools import accumulate, groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import titling
from lm.bert import Bert, bert_at_hand
from speech2title.evaluation.measures import Overlap
from tests.support.bulletins import flatten, split, story_starts, timed
from tests.support.commands import needs
from tests.support.programmes import FRAUD, HEADLINES, PROGRAMME
from textproc.script import to_traditional
from textproc.segments import Span
from textproc.segments.headlines import with_announced, with_missed_headlines
from textproc.segments.spans import KINDS
from textproc.sentences import split_sentences

BRIDGE = (
    "今天上午，云溪市第一座跨江大桥正式通车。大桥全长三公里，总投资十二亿元，历时四年建成。"
    "通车以后，两岸居民过江的时间将从一个小时缩短到十分钟。"
)
STORM = (
    "中央气象台今天继续发布暴雨黄色预警。预计今晚到明天，南部沿海部分地区有大到暴雨，"
    "局地伴有雷电和大风。气象部门提醒，要注意防范强降雨可能引发的山洪。"
)
MORE_ON_THE_BRIDGE = (
    "过去，云溪两岸居民过江只能靠渡船，遇上大雾，渡船就得停航。"
    "家住江北的菜农说，有了大桥，早上摘的菜八点前就能送到江南的市场，再也不用等渡船了。"
    "为了保护江里的鱼类，大桥没有在主航道设桥墩，施工也避开了鱼类的繁殖期。"
    "大桥还设有人行道和自行车道，过桥不收费。下个月，两条跨江公交线路也将开通。"
)


@pytest.fixture(scope="module")
def splitter():
    return titling.load_model(None).splitter


def in_lines(text):
    return re.findall("[^，。]+", text)


def in_traditional(text):
    return split_sentences(to_traditional(text))


@pytest.mark.parametrize("cut", [split_sentences, in_lines, in_traditional])
def test_three_stories_are_found_from_text_alone(splitter, cut):
    stories = [cut(text) for text in (BRIDGE, STORM, FRAUD)]
    assert [span.first for span in split(splitter, flatten(stories))] == story_starts(stories)


def test_a_reporter_after_a_long_pause_starts_no_story(splitter):
    sentences = split_sentences(BRIDGE + MORE_ON_THE_BRIDGE)
    cues = timed([0, 0.5, 0.6, 2, 1.5, 1.5, 0.5, 0.6], voice_change=[0, 0, 0, 1, 1, 1, 0, 0])
    assert split(splitter, sentences, cues) == [Span(0, 8)]


def lines_of(programme, cut=split_sentences):
    return [line for _, text in programme for line in cut(text)]


@pytest.mark.parametrize(
    ("cut", "has_bert"), [(split_sentences, False), (in_traditional, False), (in_lines, True)]
)
def test_every_kind_is_named(splitter, cut, has_bert):
    needs("BERT", bert_at_hand() or not has_bert)
    bert = Bert(bert_at_hand()) if has_bert else None
    pauses = [0.3 if n else 1.5 for _, text in PROGRAMME for n in range(len(cut(text)))]
    spans = split(splitter, lines_of(PROGRAMME, cut), timed(pauses), bert)
    assert [(span.kind, span.stop - span.first) for span in spans] == [
        (kind, len(cut(text))) for kind, text in PROGRAMME
    ]


@pytest.mark.parametrize("cut", [split_sentences, in_lines])
def test_each_story_is_given_the_headline_that_announced_it(splitter, cut):
    edges = pairwise(accumulate((len(cut(text)) for _, text in PROGRAMME), initial=0))
    spans = [Span(*edge, kind) for edge, (kind, _) in zip(edges, PROGRAMME, strict=True)]
    spans = with_announced(spans, lines_of(PROGRAMME, cut), splitter.vocabulary)
    assert tuple(span.announced for span in spans if span.kind == "story") == HEADLINES


@pytest.mark.parametrize(
    ("opening", "kind"),
    [("。".join(HEADLINES), "headlines"), (STORM, "story"), (HEADLINES[1], "story")],
)
def test_an_opening_story_that_announces_several_others_is_headlines(splitter, opening, kind):
    lines = [opening, *(text for kind, text in PROGRAMME if kind == "story")]
    spans = [Span(number, number + 1) for number in range(len(lines))]
    found = with_missed_headlines(spans, lines, splitter.vocabulary)
    assert found == [Span(0, 1, kind), *spans[1:]]


def test_headlines_part_stories_whose_openings_are_in_doubt(splitter):
    news = [split_sentences(text) for kind, text in PROGRAMME if kind == "story"]
    lines = [*HEADLINES, *flatten(news)]
    scores, starts = splitter.read(lines), [3 + start for start in story_starts(news)]
    scores.cuts[3:] = -9
    scores.cuts[[start - 1 for start in starts[1:]]] = -2
    scores.kinds[:, 1:] = -50
    assert splitter.split(scores)[-1].first <= 3
    scores.kinds[:3, KINDS.index("headlines")] = 50
    assert [span.first for span in splitter.split(scores)] == [0, *starts]


def test_a_storm_warning_is_news_even_where_the_forecast_would_come(splitter):
    spans = split(splitter, lines_of([*PROGRAMME[:4], ("story", STORM), PROGRAMME[-1]]))
    assert [span.kind for span in spans[2:]] == ["story", "story", "story", "formula"]


def test_news_that_shares_a_sentence_with_a_greeting_is_a_story(splitter):
    assert split(splitter, ["各位观众晚上好，青石大桥今天上午正式建成通车。"]) == [Span(0, 1)]


def test_one_short_sentence_between_greetings_is_a_story(splitter):
    spans = split(splitter, ["各位观众晚上好。", "青石大桥今天通车。", "再见。"])
    assert [span.kind for span in spans] == ["formula", "story", "formula"]


def test_greetings_alone_hold_no_story(splitter):
    assert split(splitter, ["各位观众，晚上好。", "感谢收看，再见。"]) == [Span(0, 2, "formula")]


def test_cues_must_be_one_a_line(splitter):
    with pytest.raises(ValueError, match="1 cues were given for 2 lines"):
        split(splitter, ["甲", "乙"], timed([0.0]))


LINES = st.one_of(st.text(), st.sampled_from(lines_of(PROGRAMME)))


@given(st.lists(st.tuples(LINES, st.floats(0, 1e4)), min_size=1, max_size=20))
def test_spans_hold_every_line_once_in_order(splitter, spoken):
    spans = split(splitter, [text for text, _ in spoken], timed([pause for _, pause in spoken]))
    assert [i for span in spans for i in range(span.first, span.stop)] == list(range(len(spoken)))
    assert all(span.first < span.stop for span in spans)
    assert all(a.kind != b.kind or a.kind == "story" for a, b in pairwise(spans))


@pytest.mark.shared
def test_real_days_are_split_and_real_stories_stay_whole(splitter, shared):
    with lzma.open(shared / "corpus/dev/cctv.jsonl.xz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines][:100]
    pooled, whole = Overlap(0, 0, 0), 0
    for _, day in groupby(rows, lambda row: row["date"]):
        stories = [split_sentences(row["text"]) for row in day]
        found = {span.first for span in split(splitter, flatten(stories))[1:]}
        expected = set(story_starts(stories)[1:])
        pooled += Overlap(len(found & expected), len(found), len(expected))
        whole += sum(len(split(splitter, story)) == 1 for story in stories)
    assert pooled.f1 >= 0.9
    assert whole >= 0.95 * len(rows)
