import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from asr.sound.audio import SAMPLE_RATE
from asr.sound.cues import measure_voice, voice_change
from asr.sound.detection import detect_frames
from asr.sound.utterances import find_utterances
from asr.sound.windows import halve, pack_windows
from tests.support.sounds import music, noise, silence, speech, utterances

TIMINGS = st.lists(st.tuples(st.floats(0.13, 60), st.floats(0.2, 24)), min_size=1, max_size=12)


def found(*pieces):
    return list(find_utterances(detect_frames(pieces)))


def long_pauses(samples):
    return [u.start for u in found(samples)[1:] if u.pause_before > 0.6]


@pytest.mark.parametrize("samples", [silence(9), noise(9, 0.1), noise(9, 0.001), music(12)])
def test_silence_noise_and_music_hold_no_speech(samples):
    assert found(samples) == []


def test_the_same_pauses_are_found_when_quiet_and_over_music():
    clean = speech(0, 33)
    expected = long_pauses(clean)
    assert len(expected) == 5
    assert long_pauses(clean / 100) == pytest.approx(expected, abs=0.1)
    assert long_pauses(clean + music(33, clean.std() / 5.6)) == pytest.approx(expected, abs=0.2)


def test_a_quiet_voice_after_a_loud_one_is_kept():
    spoken = sum(u.end - u.start for u in found(speech(), speech(4, 17) / 30) if u.start > 4)
    assert spoken > 0.9 * sum(u.end - u.start for u in found(speech(4, 17)))


def test_how_the_sound_is_cut_into_pieces_changes_nothing():
    whole, pieces = found(speech(0, 12)), found(*np.array_split(speech(0, 12), 77))
    assert [(u.start, u.end) for u in whole] == [(u.start, u.end) for u in pieces]


def test_speech_without_pauses_is_cut_to_fit_and_none_is_lost():
    breathless = np.tile(speech(5, 7.4), 25)
    windows = list(pack_windows(found(breathless)))
    assert max(len(window.samples) for window in windows) < 30 * SAMPLE_RATE
    assert sum(len(window.samples) for window in windows) == pytest.approx(
        len(breathless), abs=2000
    )


@pytest.mark.parametrize(
    ("between", "share"), [(music(3), 1), (silence(3), 0), (noise(3, 0.03), 0)]
)
def test_the_music_cue_hears_music_but_not_noise(between, share):
    following = max(found(speech(0, 3.3), between, speech(4.6, 8)), key=lambda u: u.pause_before)
    assert following.music == pytest.approx(share, abs=0.25)


def test_the_voice_cue_tells_two_readers_apart():
    man, same_man, woman = ([measure_voice(speech(t, t + 5))] for t in (4.5, 11.5, 18))
    assert voice_change(man, same_man) < 0.3
    assert voice_change(man, woman) > 0.7
    assert voice_change(man, [measure_voice(silence(1))]) == 0


@given(TIMINGS)
def test_windows_fit_and_hold_every_utterance_once(timings):
    spoken = utterances(*timings)
    windows = list(pack_windows(spoken))
    assert [u.start for window in windows for u in window.utterances] == [u.start for u in spoken]
    assert all(len(window.samples) <= 30 * SAMPLE_RATE for window in windows)


def test_a_window_ends_at_a_long_pause_rather_than_full():
    spoken = utterances((1, 12), (0.2, 12), (0.9, 3), (0.2, 6))
    assert [len(window.utterances) for window in pack_windows(spoken)] == [2, 2]


@given(TIMINGS)
def test_halving_keeps_every_sample(timings):
    spoken = utterances(*timings)
    parts = [u.samples for part in halve(spoken) for u in part]
    assert np.array_equal(np.concatenate(parts), np.concatenate([u.samples for u in spoken]))
