"""Catalogues with whole records."""

import json
from pathlib import Path

from speech2title.catalogue.field_values import as_text
from speech2title.catalogue.operations import Operations
from speech2title.catalogue.requests import Correct
from tests.support.commands import BRIDGE, FOOTBALL, HARVEST, TINY, recorded, transcript_of
from tests.support.programmes import PROGRAMME

TOLLS = "雲溪市的跨江大橋下月起收費。交通局局長李強說，小客車每次五元。"
MARCH, MAY = "早间/20250301.wav", "晚间/20250520.wav"
_EMPTY = {"people": "", "places": "", "organisations": "", "subjects": "", "topic": "民生"}
_FIELDS = {
    MARCH: [
        {"places": "云溪市", "organisations": "跨江大桥", "subjects": "经济、商业和金融"},
        {"places": "青禾县", "people": "李强 | 老李", "subjects": "经济、商业和金融 | 环境"},
        {"organisations": "星海队", "subjects": "体育", "topic": "体育"},
    ],
    MAY: [{"places": "雲溪市", "people": "李強", "subjects": "政治"}],
}


def correct(source, number, **fields):
    operations = Operations(Path("out"))
    segment = [own for own in operations.view(source).segments if own.story][number]
    requests = [
        Correct(source, segment.place, name, value, as_text(segment.story, name))
        for name, value in fields.items()
    ]
    assert not operations.apply(requests).conflicts


def described_catalogue(cli, **every):
    """A librarian has set its names and subjects, so that no test rests on a model."""
    recorded(f"archive/{MARCH}", [BRIDGE, HARVEST, FOOTBALL])
    recorded(f"archive/{MAY}", [TOLLS])
    Path("calls.csv").write_text(f"file,索书号\n{MARCH},A-1\n", "utf-8")
    assert cli("archive", "--out", "out", "--metadata", "calls.csv", *TINY).status == 0
    for source, stories in _FIELDS.items():
        for number, fields in enumerate(stories):
            correct(source, number, **_EMPTY | fields | every)
    Operations(Path("out")).refresh()


def programme_catalogue(cli):
    """A recording with another recogniser's transcript. Returns the kinds of its segments."""
    texts = [text for _, text in PROGRAMME]
    lines = [
        vars(sentence) | {"speaker": f"S{sum(sentence.text in text for text in texts[::2])}"}
        for sentence in transcript_of(texts).sentences
    ]
    recording = recorded(f"archive/{MARCH}", texts)
    recording.with_suffix(".json").write_text(json.dumps({"segments": lines}), "utf-8")
    assert cli("archive", "--transcripts", "archive", "--out", "out", *TINY).status == 0
    result = json.loads(Path(f"out/{MARCH}.json").read_text("utf-8"))
    kinds = [segment["kind"] for segment in result["segments"]]
    assert {"story", "advert", "weather"} <= set(kinds)
    return kinds
