"""Models written by release 1.0.0. Its `headline` is today's `trim`."""

import json
from pathlib import Path

import pytest

from speech2title import Options, title_file
from titling import Titler, TitleSettings, load_model

FIXTURE = Path(__file__).with_name("release_1")


def test_a_small_model_gives_what_it_gave(bert_folder):
    titler = Titler(load_model(FIXTURE / "model"), TitleSettings(bert=bert_folder))
    rows = json.loads((FIXTURE / "results.json").read_text("utf-8"))
    assert len(rows) == 6
    for row in rows:
        titled = titler.title(row["text"], list(row["titles"]))
        headline = titled.titles["headline"]
        assert {name: title.text for name, title in titled.titles.items()} == row["titles"]
        assert (titled.topic, headline.confidence) == (row["topic"], row["confidence"])
        assert headline.method == "trim"
        assert "release 1.0.0" in titled.obstacle


@pytest.mark.shared
def test_a_real_model_gives_what_it_gave(shared):
    folder = shared / "release-1.0.0"
    options = Options(model=folder / "model", method="all", bert="none")
    stories = title_file(folder / "stories.jsonl", options=options).stories
    lines = (folder / "stories.expected.jsonl").read_text("utf-8").splitlines()
    assert stories
    for story, old in zip(stories, map(json.loads, lines), strict=True):
        assert old["titles"].items() <= story.titles.items()
        assert (story.title, story.confidence) == (old["title"], old["confidence"])
        assert (story.topic, list(story.keywords)) == (old["topic"], old["keywords"])
