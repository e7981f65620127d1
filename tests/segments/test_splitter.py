import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bulletins import flatten, invented_stories, story_starts, timed
from textproc.segments import Span, Splitter, fit_splitter
from textproc.segments.gaps.features import Gaps

GREETING, BREAK, SIGN_OFF = "各位观众，晚上好。", "广告之后马上回来。", "感谢收看，再见。"


def fit(stories, language="zh", fallback=None):
    texts = [("" if language == "zh" else " ").join(story) for story in stories]
    return fit_splitter(texts, [None] * len(texts), language, fallback)


def starts(spans):
    return [span.first for span in spans]


@pytest.fixture(scope="module")
def splitter():
    return fit(invented_stories(300))


def test_new_stories_are_parted_where_they_were_joined(splitter):
    stories = invented_stories(12, seed=1)
    assert starts(splitter.split(flatten(stories))) == story_starts(stories)


def test_punctuation_is_not_needed(splitter):
    stories = invented_stories(12, seed=2)
    bare = [sentence.replace("，", "").replace("。", "") for sentence in flatten(stories)]
    assert starts(splitter.split(bare)) == story_starts(stories)


def test_a_very_long_story_stays_whole_through_pauses_and_new_voices(splitter):
    [story] = invented_stories(1, seed=3, sentences=(300, 300))
    cues = timed([0.5, 0.6, 3.0] * 100, voice_change=[0, 0, 1] * 100)
    assert splitter.split(story, cues) == [Span(0, 300)]


def test_one_reader_with_even_pauses_is_still_split(splitter):
    stories = invented_stories(6, seed=4)
    sentences = flatten(stories)
    assert starts(splitter.split(sentences, timed([0.0] * len(sentences)))) == story_starts(stories)


def test_a_long_recording_is_read_in_blocks_of_bounded_size(splitter, monkeypatch):
    stories, sizes, describe = invented_stories(300, seed=5), [], Gaps.of
    monkeypatch.setattr(Gaps, "of", lambda *args: sizes.append(len(args[0])) or describe(*args))
    sentences = flatten(stories)
    assert starts(splitter.split(sentences)) == story_starts(stories)
    assert max(sizes) <= 128
    assert sum(sizes) <= 3 * len(sentences)


def test_announcements_get_spans_of_their_own(splitter):
    one, other = invented_stories(2, seed=6, sentences=(3, 3))
    assert splitter.split([GREETING, GREETING, *one, BREAK, *other, SIGN_OFF]) == [
        Span(0, 2, is_story=False),
        Span(2, 5),
        Span(5, 6, is_story=False),
        Span(6, 9),
        Span(9, 10, is_story=False),
    ]


def test_a_greeting_in_pieces_is_no_story_but_a_storys_date_is(splitter):
    [story] = invented_stories(1, seed=6, sentences=(3, 3))
    lines = ["各位观众", "晚上好", "星期五", "欢迎收看", "10月13日", *story]
    assert splitter.split(lines) == [Span(0, 4, is_story=False), Span(4, 8)]


def test_an_announcement_does_not_cut_the_story_that_it_interrupts(splitter):
    [story] = invented_stories(1, seed=7, sentences=(6, 6))
    assert splitter.split([*story[:3], BREAK, *story[3:]]) == [Span(0, 7)]


def test_news_that_shares_a_sentence_with_a_greeting_is_a_story(splitter):
    assert splitter.split(["各位观众晚上好，青石大桥今天通车。"]) == [Span(0, 1)]


def test_nothing_and_only_greetings_hold_no_story(splitter):
    assert splitter.split([]) == splitter.split([], []) == []
    assert splitter.split([GREETING, SIGN_OFF]) == [Span(0, 2, is_story=False)]


def test_cues_must_be_one_a_sentence(splitter):
    with pytest.raises(ValueError, match="1 cues were given for 2 sentences"):
        splitter.split(["甲", "乙"], timed([0.0]))


SENTENCES = st.one_of(st.text(), st.sampled_from([GREETING, *flatten(invented_stories(3))]))


@given(st.lists(st.tuples(SENTENCES, st.floats(0, 1e4)), max_size=20))
def test_spans_hold_every_sentence_once_in_order(splitter, spoken):
    spans = splitter.split([text for text, _ in spoken], timed([pause for _, pause in spoken]))
    assert [i for span in spans for i in range(span.first, span.stop)] == list(range(len(spoken)))
    assert all(span.first < span.stop for span in spans)
    assert all(one.is_story or other.is_story for one, other in pairwise(spans))


def test_english_is_learned_afresh_though_a_chinese_splitter_is_offered(splitter):
    english = fit(invented_stories(100, language="en"), "en", fallback=splitter)
    stories = invented_stories(8, seed=1, language="en")
    assert starts(english.split(flatten(stories))) == story_starts(stories)


def test_a_small_corpus_teaches_the_fallback_its_own_openings(splitter):
    from textproc.segments.symbols import Stream

    house = ("再把镜头转到{0}，{1}{2}",)
    adapted = fit(invented_stories(40, seed=8, openings=house), fallback=splitter)
    stream = Stream.of(flatten(invented_stories(2, seed=9, sentences=(1, 1), openings=house)))
    assert adapted.wording.scores(stream).sum() > splitter.wording.scores(stream).sum() + 1
    stories = invented_stories(6, seed=1)
    assert starts(adapted.split(flatten(stories))) == story_starts(stories)


@pytest.mark.parametrize(
    "texts", [["青石大桥通车"] * 20, ["……", "！"] * 10, ["桥通了。", "", "港开了。"]]
)
def test_a_corpus_with_nothing_to_teach_still_gives_a_splitter(texts, tmp_path):
    fit_splitter(texts, [None] * len(texts), "zh").save(tmp_path)
    assert Splitter.load(tmp_path).split(["大桥通车。", "车很多。"]) == [Span(0, 2)]


def test_the_same_twenty_stories_give_the_same_file(tmp_path):
    for name in "ab":
        fit(invented_stories(20)).save(tmp_path / name)
    assert (tmp_path / "a/splitter.npz").read_bytes() == (tmp_path / "b/splitter.npz").read_bytes()


def test_a_saved_splitter_splits_alike_without_scikit_learn(splitter, tmp_path):
    splitter.save(tmp_path)
    stories = invented_stories(5, seed=1)
    program = (
        "import sys, pathlib; from textproc.segments import Splitter;"
        f"spans = Splitter.load(pathlib.Path(sys.argv[1])).split({flatten(stories)!a});"
        "print([span.first for span in spans], 'sklearn' in sys.modules)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program, tmp_path], cwd=Path(__file__).parents[2], text=True
    )
    assert printed.strip() == f"{story_starts(stories)} False"


def test_a_damaged_missing_or_newer_file_is_named(splitter, tmp_path):
    with pytest.raises(ValueError, match=r"splitter\.npz is missing or damaged"):
        Splitter.load(tmp_path)
    splitter.save(tmp_path)
    path = tmp_path / "splitter.npz"
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(ValueError, match="missing or damaged"):
        Splitter.load(tmp_path)
    np.savez(path, version=2)
    with pytest.raises(ValueError, match=r"has format 2.*upgrade"):
        Splitter.load(tmp_path)
