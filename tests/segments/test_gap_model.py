"""The gap model, which `train` fits."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.bulletins import flatten, gap_starts, invented_stories, split, story_starts
from textproc.segments import Span, Splitter, fit_splitter
from textproc.segments.gaps.features import Gaps


def fit(stories, language="zh", fallback=None):
    texts = [("" if language == "zh" else " ").join(story) for story in stories]
    return fit_splitter(texts, [None] * len(texts), language, fallback)


@pytest.fixture(scope="module")
def splitter():
    return fit(invented_stories(300))


def test_new_stories_are_parted_where_they_were_joined(splitter):
    stories = invented_stories(12, seed=1)
    assert gap_starts(splitter, flatten(stories)) == story_starts(stories)


def test_punctuation_is_not_needed(splitter):
    stories = invented_stories(12, seed=2)
    bare = [sentence.replace("，", "").replace("。", "") for sentence in flatten(stories)]
    assert gap_starts(splitter, bare) == story_starts(stories)


def test_a_long_recording_is_read_in_blocks_of_bounded_size(splitter, monkeypatch):
    stories, sizes, describe = invented_stories(300, seed=5), [], Gaps.of
    monkeypatch.setattr(Gaps, "of", lambda *args: sizes.append(len(args[0])) or describe(*args))
    sentences = flatten(stories)
    assert gap_starts(splitter, sentences) == story_starts(stories)
    assert max(sizes) <= 128
    assert sum(sizes) <= 3 * len(sentences)


def test_english_is_learned_afresh_though_a_chinese_splitter_is_offered(splitter):
    english = fit(invented_stories(100, language="en"), "en", fallback=splitter)
    stories = invented_stories(8, seed=1, language="en")
    spans = split(english, ["Good evening.", *flatten(stories), "Thanks for watching."])
    assert [span.first - 1 for span in spans[1:-1]] == story_starts(stories)
    assert [span.kind for span in spans] == ["formula", *["story"] * 8, "formula"]


def test_a_small_corpus_teaches_the_fallback_its_own_openings(splitter):
    from textproc.segments.symbols import Stream

    house = ("再把镜头转到{0}，{1}{2}",)
    adapted = fit(invented_stories(40, seed=8, openings=house), fallback=splitter)
    stream = Stream.of(flatten(invented_stories(2, seed=9, sentences=(1, 1), openings=house)))
    assert adapted.wording.scores(stream).sum() > splitter.wording.scores(stream).sum() + 1
    stories = invented_stories(6, seed=1)
    assert gap_starts(adapted, flatten(stories)) == story_starts(stories)


@pytest.mark.parametrize(
    "texts", [["青石大桥通车"] * 20, ["……", "！"] * 10, ["桥通了。", "", "港开了。"]]
)
def test_a_corpus_with_nothing_to_teach_still_gives_a_splitter(texts, tmp_path):
    fit_splitter(texts, [None] * len(texts), "zh").save(tmp_path)
    assert split(Splitter.load(tmp_path), ["大桥通车。", "车很多。"]) == [Span(0, 2)]


def test_the_same_twenty_stories_give_the_same_file(tmp_path):
    for name in "ab":
        fit(invented_stories(20)).save(tmp_path / name)
    assert (tmp_path / "a/splitter.npz").read_bytes() == (tmp_path / "b/splitter.npz").read_bytes()


def test_a_saved_splitter_splits_alike_without_the_training_libraries(splitter, tmp_path):
    splitter.save(tmp_path)
    stories = invented_stories(5, seed=1)
    program = (
        "import sys, pathlib; from textproc.segments import Splitter;"
        "splitter = Splitter.load(pathlib.Path(sys.argv[1]));"
        f"spans = splitter.split(splitter.read({flatten(stories)!a}));"
        "print([span.first for span in spans], bool({'sklearn', 'torch'} & set(sys.modules)))"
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
