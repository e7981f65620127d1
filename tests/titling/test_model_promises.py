"""What the manual promises of models, whatever is inside them."""

import io
import json
import lzma
import random
import zipfile
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from tests.support.news import chinese_stories
from titling import Titler, TitleSettings, TrainSettings, load_model, train

PRIVATE_NAME, PRIVATE_SENTENCE = "鄢澍", "证人昨晚在家中烧毁了全部账本"
SOURCES = ("cctv", "chinanews", "tainan", "formosa_tv")
STORIES_A_SOURCE = 15
FLOOR = 0.44  # character F1; this sample scored 0.49 when the floor was set


def unpacked(data):
    if data.startswith(b"\xfd7zXZ"):
        return unpacked(lzma.decompress(data))
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return b"".join(unpacked(archive.read(name)) for name in archive.namelist())
    return data


def readable_text(folder):
    """Every letter in every file, as text or as NumPy's strings, with no spaces between words."""
    data = [unpacked(path.read_bytes()) for path in folder.rglob("*") if path.is_file()]
    texts = [each.decode(form, "ignore") for each in data for form in ("utf-8", "utf-32-le")]
    return "".join(filter(str.isalnum, "".join(texts)))


@pytest.mark.parametrize("figures_only", [True, False])
def test_only_a_figures_only_model_holds_nothing_of_a_single_story(tmp_path, figures_only):
    first, *others = chinese_stories(45)
    private = replace(
        first, title=f"{PRIVATE_NAME}烧毁账本", text=f"{PRIVATE_NAME}说，{PRIVATE_SENTENCE}。"
    )
    train([private, *others], tmp_path, TrainSettings(figures_only=figures_only, jobs=1))
    held = readable_text(tmp_path)
    assert "正式通车" in held  # many stories share it
    # Common words such as 烧毁 come with what any small model takes over from the default one.
    for words in (PRIVATE_NAME, "烧毁账本"):
        assert (words in held) != figures_only, words
    assert not figures_only or "全部账本" not in held


def test_a_model_can_be_trained_with_no_default_model_to_start_from(tmp_path, monkeypatch):
    """As the default model itself is."""
    monkeypatch.setattr("titling.model.training.build.DEFAULT_FOLDER", tmp_path)
    for module in ("titling.model.training.build", "titling.model.loaded"):
        monkeypatch.setattr(f"{module}.default_model", lambda: pytest.fail("it was loaded"))
    train(chinese_stories(240), tmp_path, TrainSettings(figures_only=True, jobs=1))
    titler, unseen = Titler(load_model(tmp_path)), chinese_stories(12, seed=1)
    titled = [titler.title(story.text, ["trim"]) for story in unseen]
    assert [each.topic for each in titled] == [story.topic for story in unseen]
    titles = [each.titles["trim"].text for each in titled]
    assert fmean(map(f1, titles, [story.title for story in unseen])) > 0.85


def f1(title, reference):
    ours, theirs = (Counter(filter(str.isalnum, text)) for text in (title, reference))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


@pytest.mark.shared
def test_the_default_model_stays_above_its_floor(shared, bert_folder):
    titler, scores, methods = Titler(load_model(), TitleSettings(bert=bert_folder)), [], Counter()
    for source in SOURCES:
        lines = lzma.decompress((shared / f"corpus/dev/{source}.jsonl.xz").read_bytes())
        for row in map(json.loads, random.Random(0).sample(lines.splitlines(), STORIES_A_SOURCE)):
            title = titler.title(row["text"], ["headline"]).titles["headline"]
            scores.append(f1(title.text, row["title"]))
            methods[title.method] += 1
    assert methods["headline"] > 0.8 * len(scores)
    assert fmean(scores) > FLOOR
