import io
import wave

import av
import numpy as np
import pytest

from asr.sound.audio import SAMPLE_RATE
from speech2title.media import sound, video
from speech2title.media.formats import read_format
from speech2title.media.waveform import LEVELS, waveform
from tests.support.commands import spoken
from tests.support.videos import second_heard, second_seen, timed

SECONDS = 12


@pytest.mark.parametrize("can_seek", [True, False])
@pytest.mark.parametrize(
    ("name", "codec", "clock"),
    [("a.wma", "wmav2", 0), ("a.mp2", "mp2", 0), ("a.ac3", "ac3", 0), ("a.ts", "mp2", 500)],
)
def test_any_range_of_the_converted_sound_is_from_its_time(tmp_path, name, codec, clock, can_seek):
    path = timed(tmp_path / name, codec, seconds=SECONDS, clock_starts=clock)
    assert read_format(path, SECONDS).media_type is None
    size = sound.wav_size(SECONDS)
    whole = b"".join(sound.wav_bytes(path, size, range(size), can_seek))
    with wave.open(io.BytesIO(whole)) as file:
        assert len(whole) == size and file.getnframes() == SECONDS * SAMPLE_RATE
    for second in (1, 9):
        first = sound.wav_size(second + 0.2)
        part = b"".join(sound.wav_bytes(path, size, range(first, first + SAMPLE_RATE), can_seek))
        assert len(part) == SAMPLE_RATE
        assert second_heard(np.frombuffer(part, "<i2"), SAMPLE_RATE) == second


@pytest.mark.parametrize(
    ("name", "codecs", "clock"),
    [("a.ts", ("mp2", "mpeg2video"), 500), ("a.mp4", ("aac", "libx265"), 0)],
)
def test_converted_video_starts_at_the_time_asked_for(tmp_path, name, codecs, clock):
    path = timed(tmp_path / name, *codecs, seconds=SECONDS, clock_starts=clock)
    found = read_format(path, SECONDS)
    assert found.has_picture and found.media_type is None
    converted = b"".join(video.webm_bytes(path, 9.3, found.has_true_clock))
    with av.open(io.BytesIO(converted)) as container:
        assert second_seen(next(container.decode(video=0))) == 9
    with av.open(io.BytesIO(converted)) as container:
        samples = np.hstack([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    assert second_heard(samples[:24_000], 48_000) == 9


def test_only_what_browsers_play_whole_is_sent_as_it_is(tmp_path):
    def sent_as(name, *codecs):
        return read_format(timed(tmp_path / name, *codecs, seconds=2), 2).media_type

    assert sent_as("a.mp4", "aac", "libx264") == "video/mp4"
    assert sent_as("b.mp4", "ac3", "libx264") is None
    assert read_format(tmp_path / "a.mp4", duration=30).media_type is None


def test_the_waveform_shows_speech_and_pauses(tmp_path):
    levels = np.frombuffer(waveform(spoken(tmp_path / "a.wav", 4, 14), 20), np.uint8)
    assert len(levels) == LEVELS
    assert levels[: LEVELS // 2].max() == 255 and not levels[LEVELS // 2 + 1 :].any()
