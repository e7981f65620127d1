"""What a small corpus teaches `headline`, and what its model takes from the default one."""

from dataclasses import replace

import pytest

from speech2title import Options
from speech2title.story_builder import StoryBuilder
from tests.support.commands import transcript_of
from tests.support.news import chinese_stories
from titling import Titler, TitleSettings, TrainSettings, load_model, train

STORY = "望江区跨江大桥9日正式通车，全长4公里。沿线居民出行时间大幅缩短。"


@pytest.fixture(scope="module")
def without_topics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(chinese_stories(20, topics=False), folder)
    return folder


def test_headline_learns_a_houses_wording(tmp_path, bert_folder):
    def headline(stories, name):
        train(stories, tmp_path / name, TrainSettings(bert=bert_folder, jobs=1))
        titler = Titler(load_model(tmp_path / name), TitleSettings(bert=bert_folder))
        assert titler.model.house.wording
        return titler.title(STORY, ["headline"]).titles["headline"]

    stories = chinese_stories(51)
    wordy = [replace(story, title=story.text.partition("。")[0]) for story in stories]
    short, long = headline(stories, "short"), headline(wordy, "long")
    assert short.method == long.method == "headline"
    assert "4公里" in long.text
    assert "4公里" not in short.text


def test_a_corpus_without_topics_gets_the_default_ones(without_topics):
    text = "星海队昨晚以三比一战胜白山队，夺得全国足球联赛冠军。"
    assert Titler(load_model(without_topics)).title(text, ["lead"]).topic == "体育"


def test_a_small_model_repairs_speech_as_the_default_does(without_topics):
    heard = transcript_of(["双方就经贸合作问题深入交换了意见，并签暑了多项合作协议。"])
    repaired = StoryBuilder(Options(model=without_topics, method="lead")).speller.heard(heard)
    assert "签署" in repaired.sentences[0].text
