"""The parts of finding names that need no BERT."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textproc.names import find_names
from textproc.names.spans import KINDS, TAGS, NameSpan, likely_spans, span_tags
from textproc.normalise import align
from textproc.words import Segmenter


def names_in(text, glossary=()):
    aligned, segmenter = align(text), Segmenter(names=glossary)
    return find_names(aligned, segmenter.tokens(aligned.text), None, segmenter.names)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 6), st.integers(0, len(KINDS) - 1))))
def test_spans_come_back_from_their_tags(steps):
    spans, end = [], 0
    for gap, length, kind in steps:
        spans.append(NameSpan(end + gap, end := end + gap + length, kind))
    assert likely_spans(np.eye(TAGS)[span_tags(spans, end)], 0.5) == spans


@given(st.text("王明李在北京臺灣大學三十二ＡＢab，。 \n"))
def test_every_name_is_the_texts_own_and_is_listed_once(text):
    every = [name for names in vars(names_in(text)).values() for name in names]
    assert all(name and name in text for name in every) and len(every) == len(set(every))


def test_the_small_tagger_finds_plain_names():
    found = names_in("教育部部长王志明昨天在上海表示，王志明将访问法国。")
    assert (found.people, found.places) == (("王志明",), ("上海", "法国"))
    assert found.organisations == ("教育部",)


def test_a_glossarys_name_always_counts_and_is_never_cut():
    found = vars(names_in("今天，好天气发布了新产品，上海来信也有展出。", ["好天气", "上海来信"]))
    assert sorted(name for names in found.values() for name in names) == ["上海来信", "好天气"]
