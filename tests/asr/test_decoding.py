"""Whisper can't be made to fail on demand, so these tests replay its failures from a script."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from asr.decoding.decoder import Decoder
from asr.decoding.segments import is_invented, read_segments
from asr.sound.windows import Window
from asr.transcript import LOST, Letter
from asr.whisper.engine import PROMPTS, Hypothesis
from tests.support.sounds import utterances

FIRST, SECOND, THIRD = (
    "云溪市跨江大桥今天正式通车。",
    "青禾县粮食产量创下历史新高。",
    "星海中学获得足球联赛的冠军。",
)
OPENING = f"<|0.00|>{FIRST}<|3.10|>"
CLOSING = f"<|6.20|>{THIRD}<|9.30|>"


class Replay:
    """Gives its texts in turn, and then the last one for ever."""

    locates_languages = True

    def __init__(self, *texts, is_cut_off=False):
        self.texts, self.is_cut_off, self.calls = texts, is_cut_off, 0

    def encode(self, samples):
        return samples

    def decode(self, encodings, prompt, language):
        text = self.texts[min(self.calls, len(self.texts) - 1)]
        self.calls += 1
        return [Hypothesis(text, -0.2, self.is_cut_off and self.calls == 1) for _ in encodings]

    def languages(self, encoding, spans):
        return [{"zh": 1.0} for _ in spans or [None]]


def hear(engine):
    """Speech at 1-4 s, 14-17 s and 18-21 s."""
    [heard] = Decoder(engine, "zh").hear([Window(utterances((1, 3), (10, 3), (1, 3)))], [None])
    return heard


def test_a_good_window_is_decoded_once_and_timed_in_the_recording():
    engine = Replay(f"<|0.00|>{FIRST}{SECOND}{THIRD}<|9.00|>")
    heard = hear(engine)
    timed = [(phrase.start, phrase.end, phrase.text) for phrase in heard.phrases]
    assert timed == [(1, 4, FIRST), (14, 17, SECOND), (18, 21, THIRD)]
    assert (engine.calls, heard.problems) == (1, ())


@pytest.mark.parametrize(
    "failure",
    [
        "",
        "青禾",
        "粮食" * 9,
        "字幕由Amara.org社区提供",
        PROMPTS["zh"],
        "青禾县粮食产量，請聽詳細報導。",
        SECOND + FIRST + THIRD,
    ],
    ids=["skipped", "shortened", "loop", "credit", "prompt", "part of the prompt", "crammed"],
)
def test_a_failed_sentence_is_decoded_again(failure):
    heard = hear(
        Replay(f"{OPENING}<|3.10|>{failure}<|6.20|>{CLOSING}", f"<|0.00|>{SECOND}<|3.00|>")
    )
    assert [phrase.text for phrase in heard.phrases] == [FIRST, SECOND, THIRD]
    assert (heard.phrases[1].start, heard.problems) == (14, ())


def test_text_cut_off_at_the_token_limit_is_resumed():
    cut = f"{OPENING}<|3.10|>{SECOND}<|6.20|><|6.20|>星海中学获得足球联赛\ufffd"
    heard = hear(Replay(cut, f"<|0.00|>{THIRD}<|3.00|>", is_cut_off=True))
    assert [phrase.text for phrase in heard.phrases] == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize("retry", ["", "<|0.00|>请不吝点赞订阅转发<|3.00|>"])
def test_what_keeps_failing_is_a_warning_with_its_times(retry):
    heard = hear(Replay(OPENING + CLOSING, retry))
    assert [phrase.text for phrase in heard.phrases] == [FIRST, THIRD]
    assert [(p.start, p.end, p.message) for p in heard.problems] == [(14, 17, LOST)]


def test_the_prompts_words_stay_if_they_are_heard_without_it():
    said = "下面请听详细报道，来自青禾县。"
    heard = hear(Replay(f"{OPENING}<|3.10|>{said}<|6.20|>{CLOSING}", f"<|0.00|>{said}<|3.00|>"))
    assert "".join(phrase.text for phrase in heard.phrases) == FIRST + said + THIRD
    assert heard.problems == ()


def test_a_wrong_timestamp_does_not_double_a_sentence():
    heard = hear(Replay(f"<|0.00|>{FIRST}{SECOND}<|3.10|>{CLOSING}", f"<|0.00|>{SECOND}<|3.00|>"))
    timed = [(phrase.start, phrase.text) for phrase in heard.phrases]
    assert timed == [(1, FIRST), (14, SECOND), (18, THIRD)]
    assert heard.problems == ()


def test_a_loop_that_timestamps_cut_into_pieces_is_decoded_again():
    loop = "".join(f"<|{3.1 + n * 0.6:.2f}|>粮食产量高，<|{3.7 + n * 0.6:.2f}|>" for n in range(5))
    heard = hear(Replay(OPENING + loop + CLOSING, f"<|0.00|>{SECOND}<|3.00|>"))
    assert [phrase.text for phrase in heard.phrases] == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize(("probability", "is_sound"), [(0.5, False), (0.95, True)])
def test_a_reworded_repeat_is_doubted_only_if_whisper_was_unsure(probability, is_sound):
    text = f"{OPENING}<|3.10|>云溪市跨河大桥明天正式通车。<|6.20|>"
    hypothesis = Hypothesis(text, -0.2, False, (Letter(probability),) * 26)
    assert [s.is_sound for s in read_segments(hypothesis, 6.2, "")] == [True, is_sound]


def test_speech_beside_another_language_is_heard_apart_from_it():
    english = "The county had its largest harvest in many years."
    together = f"<|0.00|>{english}<|6.20|>{CLOSING}"
    engine = Replay(together, *(f"<|0.00|>{text}<|3.00|>" for text in (FIRST, english, THIRD)))
    own, other = {"zh": 1.0}, {"zh": 0.0, "en": 1.0}
    engine.languages = lambda _, spans: [own, other, own] if len(spans) == 3 else [other]
    heard = hear(engine)
    assert [(p.start, p.text) for p in heard.phrases] == [(1, FIRST), (14, english), (18, THIRD)]
    assert [(p.start, p.end, p.is_foreign) for p in heard.problems] == [(14, 17, True)]


@pytest.mark.parametrize(("spoken", "foreign"), [("en", [(14, 17)]), ("zh", [])])
def test_where_states_cannot_locate_languages_a_skipped_stretch_is_heard_alone(spoken, foreign):
    apart = [f"<|0.00|>{text}<|3.00|>" for text in (FIRST, "", THIRD)]
    engine = Replay(f"{OPENING}{CLOSING}", "", "", *apart)
    engine.locates_languages = False
    engine.language_of = lambda _: {"zh": 0.0} | {spoken: 1.0}
    assert [(p.start, p.end) for p in hear(engine).problems if p.is_foreign] == foreign


@pytest.mark.parametrize(
    "text", ["感谢收看", "总额达到100000000000元", "一步一步走，一天一天好", "以下是详细报道"]
)
def test_real_speech_is_not_taken_for_invention(text):
    assert not is_invented(text)


PIECES = st.sampled_from(
    ["<|0.00|>", "<|3.10|>", "<|5.00|>", "<|29.00|>", FIRST, "，", " ", "1.5", "a"]
)


@given(st.lists(st.lists(PIECES, max_size=12).map("".join), min_size=1, max_size=3))
def test_any_output_gives_phrases_in_order_inside_the_speech(texts):
    times = [time for phrase in hear(Replay(*texts)).phrases for time in (phrase.start, phrase.end)]
    assert times == sorted(times)
    assert all(1 <= time <= 21 for time in times)
