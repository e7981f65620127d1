"""Choose the track and the channel that have speech in the wanted language."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from asr.errors import AudioError
from asr.settings import Choice
from asr.sound.audio import SAMPLE_RATE, Sound
from asr.sound.detection import detect_frames
from asr.sound.media import open_sound
from asr.sound.mixing import distinct_channels
from asr.sound.utterances import find_utterances
from asr.sound.windows import Window, pack_windows

OwnShare = Callable[[Window], float]
"""How likely it is that a window's speech is in the wanted language."""

SAMPLE_WINDOWS = 2
COMPARED_SECONDS = 120  # of sound: longer than a line-up tone, which is alike on all channels
AUDIBLE_POWER = 1e-8
NEARLY_BEST = 0.5
SIMULTANEOUS_SHARE = 0.6  # two people in one conversation seldom speak at once
FOREIGN_BELOW = 0.3
SAME_VOICE_CORRELATION = 0.6


@dataclass(frozen=True)
class Survey:
    choice: Choice
    tracks: int = 1

    def notes(self, asked: Choice, tracks_heard: int) -> tuple[str, ...]:
        """What was left unheard without the user's having asked for it."""
        notes = []
        if not asked.track and self.tracks > tracks_heard:
            notes.append(
                f"track {self.choice.track} of {self.tracks} was heard; choose another with --track"
            )
        if not asked.channel and self.choice.channel:
            notes.append(
                f"the channels differ, and channel {self.choice.channel} was heard; "
                "choose another with --channel"
            )
        return tuple(notes)


@dataclass(frozen=True)
class _Sample:
    """The first minute of speech in one choice of sound."""

    choice: Choice
    windows: Sequence[Window]

    @classmethod
    def of(cls, path: Path, choice: Choice) -> "_Sample":
        windows = pack_windows(find_utterances(detect_frames(Sound(path, choice=choice))))
        with suppress(AudioError):  # a track may be declared and hold nothing
            return cls(choice, list(islice(windows, SAMPLE_WINDOWS)))
        return cls(choice, [])

    @property
    def seconds(self) -> float:
        return sum(window.speech_seconds for window in self.windows)

    def own_seconds(self, own_share: OwnShare) -> float:
        return sum(window.speech_seconds * own_share(window) for window in self.windows)

    def levels(self) -> dict[int, float]:
        """The level in each tenth of a second that holds speech."""
        levels = {}
        for utterance in (u for window in self.windows for u in window.utterances):
            for tenth in range(int(utterance.start * 10) + 1, int(utterance.end * 10)):
                first = round((tenth / 10 - utterance.samples_start) * SAMPLE_RATE)
                levels[tenth] = float(utterance.samples[first : first + SAMPLE_RATE // 10].std())
        return levels


def survey(path: Path, asked: Choice, own_share: OwnShare) -> Survey:
    """Whisper is asked only if more than one track or channel has speech."""
    with open_sound(path, asked.track) as (container, main):
        streams = list(container.streams.audio)
        # Between equals, the main track wins: another may be a commentary or a description.
        order = sorted(range(len(streams)), key=lambda number: streams[number] is not main)
        widths = [s.codec_context.channels if s.codec_context else 0 for s in streams]
    tracks = [asked.track] if asked.track else [number + 1 for number in order]
    choices = [
        Choice(track, asked.channel)
        if asked.channel or widths[track - 1] == 1
        else Choice(track, _choose_channel(path, track, own_share))
        for track in tracks
    ]
    best = choices[0]
    if len(choices) > 1:
        best = _best([_Sample.of(path, choice) for choice in choices], own_share).choice
    return Survey(best if len(streams) > 1 else Choice(None, best.channel), len(streams))


def _best(samples: Sequence[_Sample], own_share: OwnShare) -> _Sample:
    spoken = [sample for sample in samples if sample.windows] or samples[:1]
    if len(spoken) == 1:
        return spoken[0]
    seconds = [sample.own_seconds(own_share) for sample in spoken]
    enough = NEARLY_BEST * max(seconds)
    return next(sample for sample, own in zip(spoken, seconds, strict=True) if own >= enough)


def _choose_channel(path: Path, track: int, own_share: OwnShare) -> int | None:
    """None where the channels are best mixed, as in ordinary stereo or a two-microphone talk."""
    channels = _differing_channels(path, track)
    if len(channels) < 2:
        return None
    samples = [_Sample.of(path, Choice(track, channel + 1)) for channel in channels]
    spoken = [sample for sample in samples if sample.windows]
    if len(spoken) < 2:  # the others hold music, tone or time code
        return spoken[0].choice.channel if spoken else None
    best = _best(spoken, own_share)
    clashes = (
        _talks_over(other, best) or other.own_seconds(own_share) < FOREIGN_BELOW * other.seconds
        for other in spoken
        if other is not best
    )
    return best.choice.channel if any(clashes) else None


def _differing_channels(path: Path, track: int) -> list[int]:
    products, samples = np.zeros((1, 1)), 0
    with suppress(AudioError):
        for piece in Sound(path, choice=Choice(track)).channels():
            # Each piece counts alike, so that a loud jingle doesn't decide.
            power = float(np.square(piece).mean())
            if len(piece) > len(products):
                products = np.zeros((len(piece), len(piece)))
            if power > AUDIBLE_POWER:
                samples += piece.shape[1]
                if len(piece) == len(products):
                    products += np.einsum("at,bt->ab", piece, piece) / power
            if samples >= COMPARED_SECONDS * SAMPLE_RATE:
                break
    return distinct_channels(products)


def _talks_over(first: _Sample, second: _Sample) -> bool:
    """Whether two voices speak at once, rather than in turn or as one voice with a delay."""
    one, other = first.levels(), second.levels()
    shared = sorted(one.keys() & other.keys())
    if len(shared) <= max(SIMULTANEOUS_SHARE * min(len(one), len(other)), 10):
        return False
    levels = [[side[tenth] for tenth in shared] for side in (one, other)]
    return bool(np.min(np.corrcoef(levels)) < SAME_VOICE_CORRELATION)
