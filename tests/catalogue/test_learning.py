"""What `train` takes from a catalogue."""

from pathlib import Path

import speech2title
import titling
from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Accept, Correct, Split
from speech2title.inputs.corpus import read_corpus
from tests.support.catalogues import subtitled
from tests.support.commands import BRIDGE, HARVEST, TINY, write_corpus

TOWNS = ["云溪", "青禾", "星海", "白山", "松川", "柳湾", "石桥", "南岭"]


def test_peoples_titles_and_topics_are_learned_and_the_machines_are_not(cli):
    cli(subtitled("news.srt"), "--out", "out", *TINY)
    operations = Operations(Path("out"))
    _, bridge, harvest, _ = operations.view("news.srt").segments
    operations.apply([Accept("news.srt", bridge.place, bridge.story.title)])
    operations.apply([Correct("news.srt", harvest.place, "topic", "农业", None)])
    undone = operations.apply([Correct("news.srt", harvest.place, "title", "甲", None)])
    operations.undo(undone.change)
    assert [(row.text, row.title, row.topic) for row in read_corpus("out")] == [
        (BRIDGE, bridge.story.title, None),
        (HARVEST, None, "农业"),
    ]


def notices(town):
    """Two items that nothing but the house's own habit sets apart."""
    return (
        f"{town}水库今天开闸放水。{town}水库的水位已经下降。"
        f"叮咚{town}水库周末举办钓鱼比赛。{town}水库的比赛八点开始。"
    )


def test_corrected_boundaries_are_learned(cli):
    for town in TOWNS:
        subtitled(f"archive/{town}.srt", [notices(town)])
    cli("archive", "--out", "out", "--stories", "one", *TINY)
    operations = Operations(Path("out"))
    for source in operations.recordings():
        operations.apply([Split(source, operations.view(source).segments[0].place, 2)])
    assert [list(map(len, run)) for run in read_corpus("out").marked_bulletins] == [[2, 2]] * 8

    def fingerprint(corpus):
        model = speech2title.train(write_corpus("t.csv", 10), corpus, out="model", jobs=1)
        return titling.load_model(model.folder).fingerprint

    # The same corpus gives the same model, so only the boundaries can tell these two apart.
    assert fingerprint("out") != fingerprint([{"text": row.text} for row in read_corpus("out")])
