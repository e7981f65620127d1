"""Which sound is heard, and at what times."""

from fractions import Fraction

import av
import numpy as np
import pytest

import asr
from asr.sound.audio import SAMPLE_RATE, Sound
from tests.support.sounds import ENGLISH, music, read, silence, speech, write

WELCOME = "欢迎收听"


def mux(path, codec, *tracks, picture_seconds=0, options=None):
    """Each track is a list of (start in seconds, samples)."""
    with av.open(str(path), "w", options=options) as container:
        streams = [container.add_stream(codec, rate=SAMPLE_RATE, layout="mono") for _ in tracks]
        packets = []
        if picture_seconds:
            video = container.add_stream("mpeg2video", rate=25, width=32, height=32)
            for number in range(25 * picture_seconds):
                (frame := av.VideoFrame(32, 32, "yuv420p")).pts = number
                packets += video.encode(frame)
        for stream, pieces in zip(streams, tracks, strict=True):
            stream.codec_context.bit_rate = 64_000
            for start, samples in pieces:
                frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
                frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
                frame.pts = round(start * SAMPLE_RATE)
                packets += stream.encode(frame)
            packets += stream.encode(None)
        container.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return path


def heard(path, **choice):
    settings = asr.Settings("tiny", jobs=1, choice=asr.Choice(**choice))
    transcript = asr.Recogniser(settings).transcribe(path)
    return "".join(sentence.text for sentence in transcript.sentences), transcript


def first_sound(path):
    sound = Sound(path)
    loud = np.abs(np.concatenate(list(sound))) > 0.05
    return loud.argmax() / SAMPLE_RATE, sound.problems


@pytest.mark.parametrize("other", ["silence", "music", "english"])
def test_the_track_with_the_wanted_language_is_heard(tmp_path, other):
    first = {"silence": silence(4), "music": music(4), "english": read(ENGLISH)}[other]
    text, transcript = heard(mux(tmp_path / "a.mkv", "flac", [(0, first)], [(0, speech())]))
    assert WELCOME in text
    assert transcript.track == 2
    assert transcript.notes == ("track 2 of 2 was heard; choose another with --track",)


def test_a_track_can_be_asked_for(tmp_path):
    path = mux(tmp_path / "a.mkv", "flac", [(0, silence(4))], [(0, speech())])
    text, transcript = heard(path, track=1)
    assert (text, transcript.notes) == ("", ())
    with pytest.raises(asr.AudioError, match="has no track 3, only 2"):
        heard(path, track=3)


def test_the_channel_with_the_wanted_language_is_heard(tmp_path):
    path = write(tmp_path / "a.wav", [read(ENGLISH)[: len(speech())], speech()])
    text, transcript = heard(path)
    assert WELCOME in text
    assert "channel 2 was heard" in transcript.notes[0]
    assert WELCOME not in heard(path, channel=1)[0]
    with pytest.raises(asr.AudioError, match="has no channel 3, only 2"):
        heard(path, channel=3)


def test_two_microphones_that_take_turns_are_both_heard(tmp_path):
    left, right = np.append(speech(), silence(4)), np.append(silence(4), speech(4, 8))
    _, transcript = heard(write(tmp_path / "a.wav", [left, right]))
    assert (len(transcript.sentences), transcript.channel, transcript.notes) == (2, None, ())


@pytest.mark.parametrize(("name", "late"), [("a.mkv", 3), ("a.ts", 3), ("a.ts", 12)])
def test_times_count_from_the_picture(tmp_path, name, late):
    path = mux(tmp_path / name, "mp2", [(late, music(4))], picture_seconds=late + 4)
    assert first_sound(path) == (pytest.approx(late, abs=0.15), [])


def test_many_small_gaps_do_not_shift_later_times(tmp_path):
    pieces = [(number * 0.3, silence(0.15)) for number in range(20)]
    path = mux(tmp_path / "a.mka", "pcm_s16le", [*pieces, (6, music(1))])
    assert first_sound(path) == (pytest.approx(6, abs=0.15), [])


def joined_capture(tmp_path, second_start, second_options=None):
    first = mux(tmp_path / "1.ts", "mp2", [(0, music(4))])
    second = mux(tmp_path / "2.ts", "mp2", [(second_start, music(4))], options=second_options)
    (path := tmp_path / "joined.ts").write_bytes(first.read_bytes() + second.read_bytes())
    return Sound(path, choice=asr.Choice(track=1))


@pytest.mark.parametrize(
    ("start", "options"),
    [(10_800, None), (0, None), (4, {"mpegts_start_pid": "512"})],
    ids=["the clock jumps", "the clock starts again", "the sound moves to another stream"],
)
def test_a_capture_is_heard_whole_across_a_change(tmp_path, start, options):
    sound = joined_capture(tmp_path, start, options)
    assert np.concatenate(list(sound))[-3 * SAMPLE_RATE :].std() > 0.05
    assert (sound.seconds, sound.problems) == (pytest.approx(8, abs=0.3), [])


def test_an_estimated_length_is_no_sign_of_a_cut(tmp_path):
    with av.open(str(path := tmp_path / "a.mp3"), "w", options={"write_xing": "0"}) as container:
        stream = container.add_stream("libmp3lame", rate=SAMPLE_RATE, layout="mono")
        stream.codec_context.qscale = True
        samples = np.append(silence(4), speech(0, 8))
        frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
        frame.sample_rate = SAMPLE_RATE
        container.mux(stream.encode(frame) + stream.encode(None))
    assert asr.probe(path).duration > 15
    assert first_sound(path)[1] == []


def test_amr_silence_is_not_damage(tmp_path):
    speech_frame, comfort_noise, no_data = b"\x3c" + bytes(31), b"\x44" + bytes(5), b"\x7c"
    frames = speech_frame * 50 + (comfort_noise + no_data * 7) * 25 + speech_frame * 50
    (path := tmp_path / "a.amr").write_bytes(b"#!AMR\n" + frames)
    sound = Sound(path)
    list(sound)
    assert (sound.seconds, sound.problems) == (pytest.approx(6, abs=0.1), [])
