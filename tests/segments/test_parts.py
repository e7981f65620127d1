import random

import numpy as np
import pytest

from tests.support.bulletins import timed
from textproc.segments.cues import sound_evidence
from textproc.segments.gaps.cohesion import SentenceWeights, story_weights
from textproc.segments.gaps.learning import learn_vocabulary
from textproc.segments.gaps.practice import (
    SUBTITLED,
    WRITTEN,
    cut_sentences,
    join_stories,
    running_orders,
)
from textproc.segments.symbols import Mark, Stream, keys, ngram_hashes


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        ("10月13日，产量增长8.1%。", "十月十三號產量增長百分之八点一"),
        ("投资超4,200亿元（ＧＤＰ）", "投资超四千二百亿元 gdp"),
        ("Prices rose 25 times.", "prices rose twenty-five times"),
    ],
)
def test_written_and_recognised_text_give_the_same_symbols(written, heard):
    assert Stream.of([written]).symbols.tolist() == Stream.of([heard]).symbols.tolist()


def test_a_stream_keeps_each_sentences_place_and_last_mark():
    stream = Stream.of(["他说：“好。”", "the old bridge,", "", "共300人"])
    assert stream.edges.tolist() == [0, 3, 6, 6, 9]
    assert stream.marks.tolist() == [Mark.STOP, Mark.COMMA, Mark.NONE, Mark.NONE]


def test_practice_text_is_cut_at_stops_or_into_bare_lines():
    text, rng = "桥通了，车多了。\nU.S. ships paid 3.5 mln. They left", random.Random(0)
    written = ["".join(s.split()) for s in cut_sentences(text, WRITTEN, rng)]
    assert written == ["桥通了车多了。", "U.S.shipspaid3.5mln。", "Theyleft。"]
    lines = cut_sentences("桥通了，车多了。", SUBTITLED, rng)
    assert [line.strip() for line in lines] == ["桥通了", "车多了"]


def test_a_days_stories_stay_together_in_practice():
    days = ["一"] * 7 + ["二"] * 9
    assert sorted(running_orders(days, days)) == [["一"] * 7, ["二"] * 9]


def test_only_what_three_stories_share_is_kept():
    bulletin = join_stories(["桥港港港", "桥港", "桥山"], WRITTEN, random.Random(0))
    [bridge] = keys(ngram_hashes(Stream.of(["桥"]).symbols, 1)[0])
    assert learn_vocabulary([bulletin]).known.tolist() == [bridge]


def test_a_sentence_weighs_as_much_as_no_boundary_is_likely_between():
    before, after = story_weights(np.array([0.5, 0.2]))
    assert before == pytest.approx(np.array([[1, 0, 0], [0.5, 1, 0]]))
    assert after == pytest.approx(np.array([[0, 1, 0.8], [0, 0, 1]]))


def test_cosines_compare_sums_of_sentences():
    sentences = np.array([[3.0, 0], [0, 4], [1, 0]])
    likeness = (sentences @ sentences.T)[None]
    one, other = (
        SentenceWeights.of(np.array([row]), likeness) for row in ([1.0, 1, 0], [0, 0, 1.0])
    )
    assert one.cosines(other) ** 2 == pytest.approx(3 / 5)


SURE = np.array([6.0, -6, -6] * 10 + [0.0])


def test_a_long_pause_counts_only_where_the_station_leaves_them_between_stories():
    between = sound_evidence(timed([2.0, 0.5, 0.6] * 10 + [2.0]), SURE)
    before_reporters = sound_evidence(timed([0.6, 2.0, 0.5] * 10 + [2.0]), SURE)
    assert between[-1] == pytest.approx(3)
    assert before_reporters[-1] == pytest.approx(0)


@pytest.mark.parametrize("cue", ["music", "voice_change"])
def test_a_jingle_or_a_new_voice_counts_where_it_marks_the_sure_boundaries(cue):
    evidence = sound_evidence(timed([1.0] * 31, **{cue: [1, 0, 0] * 10 + [1]}), SURE)
    assert evidence[-1] > 2
    assert evidence[1] < 0


def test_a_music_bed_and_gapless_subtitles_say_nothing():
    assert not sound_evidence(timed([0.0] * 31, music=[1.0] * 31), SURE).any()
