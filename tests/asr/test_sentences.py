import pytest

import asr
from asr.decoding.phrases import Phrase, split_phrases
from asr.sentences import build_sentences


def sentences(*pauses_and_texts, language="zh"):
    phrases, time = [], 0.0
    for pause, text in pauses_and_texts:
        phrases.append(Phrase(time + pause, time + pause + 2, text, -0.1))
        time += pause + 2
    return [sentence.text for sentence in build_sentences(phrases, [], language)]


def test_a_long_silence_ends_a_sentence_whatever_the_punctuation():
    assert sentences((0, "大桥通车,"), (1, "粮食丰收"), (0.2, "农民增收")) == [
        "大桥通车。",
        "粮食丰收，农民增收。",
    ]


def test_a_full_stop_needs_a_shorter_pause_but_still_needs_one():
    assert sentences((0, "通车。"), (0.4, "丰收,"), (0.4, "增收。"), (0.1, "好吗?")) == [
        "通车。",
        "丰收，增收，好吗？",
    ]


@pytest.mark.parametrize(("breath", "stop"), [(0.15, 0.45), (0.3, 0.7), (0.65, 1.5), (0.9, 2.2)])
def test_the_threshold_follows_the_readers_pace(breath, stop):
    spoken = [(stop, "一,"), (breath, "二,"), (breath, "三。")] * 8
    assert sentences(*spoken) == ["一，二，三。"] * 8


def test_a_reader_who_never_pauses_is_cut_at_full_stops():
    assert len(sentences(*[(0, "大桥通车,"), (0, "粮食丰收。")] * 15)) >= 3


def test_english_keeps_its_spaces():
    spoken = (0, "It opened,"), (0.1, "at last"), (1, "Good.")
    assert sentences(*spoken, language="en") == ["It opened, at last.", "Good."]


def test_phrases_keep_numbers_and_closing_quotes_whole():
    text = "增长1.5倍,达到2,681吨。他说:“很好。”八点 8:30开始"
    assert split_phrases(text) == [
        "增长1.5倍,",
        "达到2,681吨。",
        "他说:",
        "“很好。”",
        "八点",
        "8:30开始",
    ]


def test_a_transcript_survives_json_and_damage_is_named():
    transcript = asr.Transcript(
        (asr.Sentence(0, 1, "你好。"),), (asr.Problem(1, 2, "lost"),), 2, "zh"
    )
    stored = transcript.to_json()
    assert asr.Transcript.from_json(stored) == transcript
    with pytest.raises(asr.AsrError, match="damaged"):
        asr.Transcript.from_json(stored[:-9])
    with pytest.raises(asr.AsrError, match="another release"):
        asr.Transcript.from_json('{"version": 99}')
