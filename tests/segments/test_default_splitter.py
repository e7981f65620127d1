"""The default model's splitter, on news written for these tests and on real news."""

import json
import lzma
import re
from itertools import groupby

import pytest

import titling
from speech2title.evaluation.measures import Overlap
from tests.support.bulletins import flatten, story_starts, timed
from textproc.script import to_traditional
from textproc.segments import Span
from textproc.sentences import split_sentences

BRIDGE = (
    "今天上午，云溪市第一座跨江大桥正式通车。大桥全长三公里，总投资十二亿元，历时四年建成。"
    "通车以后，两岸居民过江的时间将从一个小时缩短到十分钟。"
)
STORM = (
    "中央气象台今天继续发布暴雨黄色预警。预计今晚到明天，南部沿海部分地区有大到暴雨，"
    "局地伴有雷电和大风。气象部门提醒，要注意防范强降雨可能引发的山洪。"
)
FRAUD = (
    "记者从青禾县公安局了解到，警方近日破获一起电信诈骗案，抓获嫌疑人十二名。"
    "这个诈骗团伙冒充网店客服，半年内骗走三百多万元。目前，案件正在进一步侦办中。"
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
    assert [span.first for span in splitter.split(flatten(stories))] == story_starts(stories)


def test_a_reporter_after_a_long_pause_starts_no_story(splitter):
    sentences = split_sentences(BRIDGE + MORE_ON_THE_BRIDGE)
    cues = timed([0, 0.5, 0.6, 2, 1.5, 1.5, 0.5, 0.6], voice_change=[0, 0, 0, 1, 1, 1, 0, 0])
    assert splitter.split(sentences, cues) == [Span(0, 8)]


@pytest.mark.shared
def test_real_days_are_split_and_real_stories_stay_whole(splitter, shared):
    with lzma.open(shared / "corpus/dev/cctv.jsonl.xz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines][:200]
    pooled, whole = Overlap(0, 0, 0), 0
    for _, day in groupby(rows, lambda row: row["date"]):
        stories = [split_sentences(row["text"]) for row in day]
        found = {span.first for span in splitter.split(flatten(stories))[1:]}
        expected = set(story_starts(stories)[1:])
        pooled += Overlap(len(found & expected), len(found), len(expected))
        whole += sum(len(splitter.split(story)) == 1 for story in stories)
    assert pooled.f1 >= 0.9
    assert whole >= 0.95 * len(rows)
