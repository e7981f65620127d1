import av
import numpy as np
import pytest

import asr
from asr.sound.audio import DAMAGED, SAMPLE_RATE, Sound
from tests.support.sounds import read, silence, speech, write


def likeness(heard, said):
    """The correlation of two sounds at their best offset, whatever their sign and level."""
    size = len(heard) + len(said)
    overlap = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(said, size).conj())
    return np.abs(overlap).max() / np.linalg.norm(heard) / np.linalg.norm(said)


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [
        ("telephone.wav", "pcm_mulaw", 8000),
        ("a.flac", "flac", 48000),
        ("a.mp3", "libmp3lame", 44100),
        ("a.m4a", "aac", 44100),
        ("a.opus", "libopus", 48000),
        ("television.ts", "mp2", 48000),
        ("早间 新闻.WMA", "wmav2", 44100),
    ],
)
def test_common_formats_give_the_same_sound(tmp_path, name, codec, rate):
    sound = Sound(write(tmp_path / name, speech(), codec, rate))
    assert likeness(np.concatenate(list(sound)), speech()) > 0.9
    assert sound.seconds == pytest.approx(4, abs=0.15)
    assert sound.problems == []


@pytest.mark.parametrize(("left", "right"), [(1, 1), (1, -1), (0, 1), (0.7, -1)])
def test_speech_survives_any_mix_of_channels(tmp_path, left, right):
    heard = read(write(tmp_path / "a.wav", [left * speech(), right * speech()]))
    assert likeness(heard, speech()) > 0.99
    assert heard.std() > 0.4 * speech().std()


def test_times_start_at_zero_whatever_the_clock_says(tmp_path):
    sound = Sound(write(tmp_path / "a.ts", speech(), "mp2", 48000, start_seconds=100))
    assert len(np.concatenate(list(sound))) / SAMPLE_RATE == pytest.approx(4, abs=0.1)


def test_rate_and_channels_may_change_midway(tmp_path):
    first = write(tmp_path / "1.mp3", speech(), "libmp3lame", 22050)
    second = write(tmp_path / "2.mp3", [speech(4, 8)] * 2, "libmp3lame", 44100)
    (joined := tmp_path / "joined.mp3").write_bytes(first.read_bytes() + second.read_bytes())
    assert likeness(read(joined)[-4 * SAMPLE_RATE :], speech(4, 8)) > 0.9


def test_damage_is_located_and_the_rest_survives(tmp_path):
    path = write(tmp_path / "a.mp3", speech(0, 24), "libmp3lame", 44100)
    data = bytearray(path.read_bytes())
    data[len(data) // 3 : len(data) // 3 + 2000] = np.random.default_rng(1).bytes(2000)
    path.write_bytes(data)
    sound = Sound(path)
    assert likeness(np.concatenate(list(sound))[-8 * SAMPLE_RATE :], speech(16, 24)) > 0.9
    [problem] = sound.problems
    assert problem.message == DAMAGED
    assert problem.start == pytest.approx(8, abs=0.5)


def test_a_dropout_keeps_later_times_right(tmp_path):
    path = write(tmp_path / "a.ts", speech(0, 24), "mp2", 48000)
    data = path.read_bytes()
    third = len(data) // 3 // 188 * 188
    path.write_bytes(data[:third] + data[2 * third :])
    sound = Sound(path)
    list(sound)
    assert sound.seconds == pytest.approx(24, abs=0.3)
    assert [(round(p.start), round(p.end)) for p in sound.problems] == [(8, 16)]


def test_a_file_cut_short_is_read_with_a_warning(tmp_path):
    path = write(tmp_path / "a.flac", speech(0, 16), "flac")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    sound = Sound(path)
    list(sound)
    assert 6 < sound.seconds < 11
    assert sound.problems[-1].end == 16


def test_a_wav_without_its_sizes_is_read_whole(tmp_path):
    data = bytearray(write(tmp_path / "a.wav", speech()).read_bytes())
    size = data.index(b"data") + 4
    data[4:8] = data[size : size + 4] = bytes(4)
    (path := tmp_path / "unfinished.wav").write_bytes(data)
    assert len(read(path)) == len(speech())


def test_a_colon_is_not_a_protocol(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path / "12:30 news.wav", speech())
    assert asr.probe(path.relative_to(tmp_path)).duration == 4


def test_tags_are_read_even_beside_some_in_gbk(tmp_path):
    path = write(tmp_path / "a.wav", silence(1), tags={"title": "xxxx", "date": "2025-03-01"})
    path.write_bytes(path.read_bytes().replace(b"xxxx", "新闻".encode("gbk")))
    assert asr.probe(path).tags["date"] == "2025-03-01"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"<html>Not found</html>", "not audio"),
        (b"ffconcat version 1.0\nfile other.wav\n", "not audio"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name(tmp_path, content, cause):
    write(tmp_path / "other.wav", speech())
    path = tmp_path / "news.mp3"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(asr.AudioError, match=f"^.*news.mp3: .*{cause}.*$"):
        list(Sound(path))


def test_video_without_sound_is_refused(tmp_path):
    with av.open(str(path := tmp_path / "a.ts"), "w") as container:
        stream = container.add_stream("mpeg2video", rate=25, width=32, height=32)
        for _ in range(25):
            container.mux(stream.encode(av.VideoFrame(32, 32, "yuv420p")))
    with pytest.raises(asr.AudioError, match="no sound track"):
        asr.probe(path)


@pytest.mark.parametrize("array", [np.zeros((2, 99), np.float32), np.zeros(99, np.int16)])
def test_an_array_must_be_mono_floats(array):
    with pytest.raises(asr.AudioError, match="one channel of floats"):
        list(Sound(array))
