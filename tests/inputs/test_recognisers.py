"""Other recognisers' transcripts, and which recording each belongs to."""

import json

import pytest

from speech2title.errors import InputError, UsageError
from speech2title.inputs.captions import Caption
from speech2title.inputs.pairing import Pairing, read_paired
from speech2title.inputs.recognisers import read_transcript
from tests.support.captions import srt

SAID = [Caption(1.0, 2.5, "大桥通车，"), Caption(3.0, 4.5, "全长三公里。")]


def segments(scale=1, **more):
    return [{"start": c.start * scale, "end": c.end * scale, "text": c.text, **more} for c in SAID]


def tsv(scale):
    rows = (f"{c.start * scale:g}\t{c.end * scale:g}\t{c.text}\n" for c in SAID)
    return "start\tend\ttext\n" + "".join(rows)


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


@pytest.mark.parametrize("scale", [1, 1000])
@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("whisper.json", lambda scale: {"text": "…", "segments": segments(scale, id=0)}),
        ("faster.json", lambda scale: segments(scale, words=None)),
        ("faster.jsonl", lambda scale: "\n".join(map(json.dumps, segments(scale)))),
        (
            "funasr.json",
            lambda scale: [{"key": "a", "text": "…", "sentence_info": segments(scale)}],
        ),
        ("whisper.tsv", tsv),
    ],
)
def test_each_format_is_read_in_seconds_or_milliseconds(tmp_path, name, form, scale):
    found = read_transcript(saved(tmp_path / name, form(scale)))
    assert (found.lines, found.warnings) == (SAID, ())


@pytest.mark.parametrize(("label", "speaker"), [({"speaker": "A"}, "A"), ({"spk": 0}, "0")])
def test_speakers_are_kept(tmp_path, label, speaker):
    found = read_transcript(saved(tmp_path / "t.json", {"segments": segments(**label)}))
    assert [line.speaker for line in found.lines] == [speaker] * 2


def test_a_long_segment_is_divided_by_its_words_times(tmp_path):
    words = [
        *({"word": "通车。", "start": 1, "end": 2}, {"word": "下雨", "start": 9, "end": 9.5}),
        *({"word": "3"}, {"word": "天。", "start": 9.9, "end": 10}),
    ]
    segment = {"start": 1, "end": 10, "text": "通车。下雨3天。", "words": words}
    found = read_transcript(saved(tmp_path / "t.json", {"segments": [segment]}))
    assert found.lines == [Caption(1, 2, "通车。"), Caption(9, 10, "下雨3天。")]


def test_funasrs_times_for_each_character_are_enough(tmp_path):
    document = {"key": "a", "text": "桥 通 了。", "timestamp": [[0, 200], [200, 400], [400, 600]]}
    found = read_transcript(saved(tmp_path / "t.json", [document]))
    assert [line[1:3] for line in found.lines] == [(0.2, "桥"), (0.4, "通"), (0.6, "了。")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.json", segments(title="通车")),
        ("t.json", {"segments": segments(标题="通车")}),
        ("t.json", [{"start": 0, "end": 40, "text": "大桥今天通车。" * 20}]),
        ("t.json", {"text": "通车", "title": "桥", "segments": segments()}),
        ("t.json", [{"text": "通车"}]),
        ("t.tsv", "id\tstart\tend\ttext\n1\t0\t2\t通车\n"),
    ],
)
def test_a_table_of_stories_is_no_transcript(tmp_path, name, content):
    assert read_transcript(saved(tmp_path / name, content)) is None


@pytest.mark.parametrize("time", [None, "soon", -1, float("nan"), [1], 1e300])
def test_a_time_that_is_none_is_estimated_with_a_warning(tmp_path, time):
    first, second = segments()
    found = read_transcript(
        saved(tmp_path / "t.json", {"segments": [first, second | {"start": time}]})
    )
    assert found.lines[1].start == first["end"]
    assert "missing or backward" in found.warnings[0]


def test_a_segment_without_text_is_refused(tmp_path):
    with pytest.raises(InputError, match="segment 3 has no text"):
        read_transcript(saved(tmp_path / "t.json", {"segments": [*segments(), {"start": 5}]}))


@pytest.mark.parametrize("name", ["news.srt", "NEWS.SRT", "news.wav.vtt", "news.zh-TW.ass"])
@pytest.mark.parametrize("folder", ["archive", "texts"])
def test_a_transcript_is_found_beside_its_recording_or_in_a_mirror(tmp_path, folder, name):
    transcript = saved(tmp_path / folder / "monday" / name, srt(["通车"]))
    saved(tmp_path / folder / "news.srt", srt(["别的"]))
    monday, tuesday = (tmp_path / "archive" / day / "news.wav" for day in ("monday", "tuesday"))
    pairing = Pairing(tmp_path / folder)
    assert pairing.transcripts([monday, tuesday], [monday, tuesday]) == {monday: transcript}
    assert pairing.transcripts([monday], [monday]) == {monday: transcript}


def test_json_that_only_describes_a_recording_is_not_paired(tmp_path):
    saved(tmp_path / "news.json", {"channel": "云溪台"})
    assert Pairing(tmp_path).transcript(tmp_path / "news.wav", tmp_path) is None
    with pytest.raises(UsageError, match="no such folder"):
        Pairing(tmp_path / "nowhere")


@pytest.mark.parametrize(("duration", "is_doubted"), [(205, False), (100, True), (1800, True)])
def test_a_transcript_of_another_length_is_doubted(tmp_path, duration, is_doubted):
    path = saved(tmp_path / "t.srt", srt(["通车"], seconds=200))
    assert bool(read_paired(path, duration, "zh").warnings) == is_doubted
