import json
import re
import shutil
from dataclasses import replace

import pytest

from tests.support.news import chinese_stories, english_stories
from titling import (
    METHODS,
    Example,
    ModelError,
    Titler,
    TitleSettings,
    TrainSettings,
    load_model,
    train,
)

STORY = "望江区跨江大桥9日正式通车，全长4公里。"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("twenty") / "模型 一"
    train(chinese_stories(20), path)
    return path


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_twenty_stories_serve_every_method(folder):
    titled = Titler(load_model(folder)).title(STORY, METHODS)
    assert titled.topic == "交通"
    assert titled.titles["headline"].text in ("望江区跨江大桥正式通车", "望江区跨江大桥通车")
    assert all(re.search("大桥|通车", t.text) for t in titled.titles.values())


def test_the_same_corpus_gives_the_same_model(folder, tmp_path):
    train(chinese_stories(20), tmp_path, TrainSettings(jobs=1))
    assert contents(tmp_path) == contents(folder)


@pytest.mark.parametrize("stage", ["Segmenting", "Learning to rank titles", "Saving"])
def test_an_interrupted_run_leaves_the_previous_model(folder, copy, stage):
    def interrupt(current, _):
        if current == stage:
            assert load_model(copy).fingerprint == load_model(folder).fingerprint
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(chinese_stories(15, seed=1), copy, on_progress=interrupt)
    assert contents(folder).items() <= contents(copy).items()


def test_training_again_replaces_the_model_and_a_killed_runs_leavings(copy):
    (copy / "parts-building").mkdir()
    (copy / "parts-building" / "words.txt.xz").write_text("torn")
    train(chinese_stories(15, topics=False), copy, TrainSettings(segmenter="longest"))
    model = load_model(copy)
    assert {path.name for path in copy.iterdir()} == {"model.json", f"parts-{model.fingerprint}"}
    titled = Titler(model).title(STORY, ["aknn"])
    assert titled.topic in load_model().topics
    assert "通车" in titled.titles["aknn"].text


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match="holds other files"):
        train(chinese_stories(20), tmp_path)


def test_too_few_titled_stories_are_refused(tmp_path):
    with pytest.raises(ModelError, match="has 2 stories"):
        train([*chinese_stories(2), *[Example(STORY)] * 30], tmp_path)


def test_any_number_of_labels_and_large_topics_get_their_own_models(tmp_path):
    stories = chinese_stories(630)
    stories += [Example(f"第{n}号园区种植果树。", None, f"类{n}") for n in range(36)]
    stories += [replace(story, topic=None) for story in chinese_stories(30, seed=1)]
    train(stories, tmp_path)
    model = load_model(tmp_path)
    assert len(model.topics) == 39
    assert [t for n, t in enumerate(model.topics) if model.block_of(n)] == ["交通", "农业", "赛事"]
    conditioned, plain = (
        Titler(model, TitleSettings(topic_models=on)).read(STORY) for on in (True, False)
    )
    assert conditioned.block and not plain.block
    assert (
        conditioned.associated("nbf", conditioned.tf) != plain.associated("nbf", plain.tf)
    ).any()


def test_a_small_corpus_sets_the_house_length(tmp_path):
    def headline(titles, name):
        train(titles, tmp_path / name)
        return (
            Titler(load_model(tmp_path / name)).title(STORY, ["headline"]).titles["headline"].text
        )

    stories = chinese_stories(40)
    wordy = [replace(story, title=story.text.partition("。")[0]) for story in stories]
    assert "4公里" in headline(wordy, "long")
    assert "4公里" not in headline(stories, "short")


def test_english(tmp_path):
    train(english_stories(120), tmp_path, TrainSettings(key_phrases=False))
    titler = Titler(load_model(tmp_path))
    titled = titler.title(
        "Redgate has opened a factory in the north. It is home to 50 workers.", METHODS
    )
    assert titled.warnings == ()
    assert set(titled.titles["nbl"].text.lower().split()) == {"redgate", "opened", "factory"}
    assert titled.titles["headline"].text.startswith("Redgate ")
    assert "opened" in titled.titles["headline"].text.split()
    assert "seems to be in Chinese" in titler.title(STORY, ["lead"]).warnings[0]


def test_a_model_recognises_its_training_stories(folder):
    model = load_model(folder)
    assert model.has_seen(chinese_stories(20)[3].text.replace("，", " "))
    assert not model.has_seen(STORY)


@pytest.mark.parametrize("part", ["news.arpa.xz", "headline/ranker.txt.xz"])
def test_a_damaged_model_is_named_as_such(copy, part):
    path = next(copy.glob("parts-*")) / part
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ModelError, match=f"damaged .{part} has changed"):
        load_model(copy)
    path.unlink()
    with pytest.raises(ModelError, match="is missing"):
        load_model(copy)


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": "1"}', "\x00"])
def test_a_damaged_manifest_is_named_as_such(copy, text):
    (copy / "model.json").write_text(text)
    with pytest.raises(ModelError, match="damaged"):
        load_model(copy)


def test_a_newer_model_is_named_as_such(copy):
    (copy / "model.json").write_text(json.dumps({"format": 3}))
    with pytest.raises(ModelError, match="newer release"):
        load_model(copy)
