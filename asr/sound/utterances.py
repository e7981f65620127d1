"""Group frames into utterances: stretches of speech from one pause to the next."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from asr.sound.detection import FRAME_SAMPLES, FRAME_SECONDS, SPEECH_CERTAIN, Frame

SHORTEST_PAUSE_FRAMES = 4
MARGIN_FRAMES = 8  # of each pause's ends, Whisper hears a quarter of a second
LONGEST_FRAMES = 750  # 24 s, so that an utterance always fits a window
FEWEST_SURE_FRAMES, DOUBTFUL_FRAMES = 2, 20  # both unsure and short: a click, or a note of music
MUSIC_LEVEL = 0.1  # relative to the speech: 20 dB below it


@dataclass(frozen=True)
class Utterance:
    """`samples` begin at `samples_start`, a margin before the speech itself."""

    start: float
    end: float
    samples: np.ndarray
    samples_start: float
    pause_before: float
    music: float

    def halves(self) -> tuple["Utterance", "Utterance"]:
        cut = _quietest(self.samples.reshape(-1, FRAME_SAMPLES).std(axis=1))
        time = self.samples_start + cut * FRAME_SECONDS
        early, late = np.split(self.samples, [cut * FRAME_SAMPLES])
        return replace(self, end=time, samples=early), Utterance(time, self.end, late, time, 0, 0)


@dataclass
class _Pause:
    """A pause of any length in bounded memory: its two ends, and the levels of its tones."""

    head: list[Frame] = field(default_factory=list)
    tail: deque[Frame] = field(default_factory=lambda: deque(maxlen=MARGIN_FRAMES))
    sound_levels: deque[float] = field(default_factory=lambda: deque(maxlen=LONGEST_FRAMES))
    length: int = 0

    def extend(self, frames: Iterable[Frame]) -> "_Pause":
        for frame in frames:
            if len(self.head) < MARGIN_FRAMES:
                self.head.append(frame)
            self.tail.append(frame)
            self.sound_levels.append(frame.level if frame.is_tonal else 0.0)
            self.length += 1
        return self

    def music(self, speech_level: float) -> float:
        # The edges hold the speech's own echo and breath.
        middle = np.array(self.sound_levels)[MARGIN_FRAMES:-MARGIN_FRAMES]
        loud = np.count_nonzero(middle > MUSIC_LEVEL * speech_level)
        return float(loud / max(len(middle), MARGIN_FRAMES))


def find_utterances(frames: Iterable[Frame]) -> Iterator[Utterance]:
    before = _Pause()
    body: list[Frame] = []
    for is_speech, group in groupby(frames, key=lambda frame: frame.is_speech):
        if is_speech:
            for frame in group:
                body.append(frame)
                if len(body) >= LONGEST_FRAMES:
                    cut = _quietest(np.array([frame.level for frame in body]))
                    yield _utterance(before, body[:cut], _Pause())
                    before, body = _Pause(), body[cut:]
        elif not body:
            before.extend(group)
        else:
            opening = [frame for _, frame in zip(range(SHORTEST_PAUSE_FRAMES), group, strict=False)]
            if len(opening) < SHORTEST_PAUSE_FRAMES:
                body += opening
            elif _is_speech(body):
                after = _Pause().extend(opening).extend(group)
                yield _utterance(before, body, after)
                before, body = after, []
            else:
                before.extend(body + opening).extend(group)
                body = []
    if _is_speech(body):
        yield _utterance(before, body, _Pause())


def _is_speech(body: list[Frame]) -> bool:
    sure = sum(frame.speech_probability >= SPEECH_CERTAIN for frame in body)
    return sure >= FEWEST_SURE_FRAMES or len(body) >= DOUBTFUL_FRAMES


def _quietest(levels: np.ndarray) -> int:
    """Where to cut speech that has no pause: between words, if it can be found."""
    first, last = len(levels) // 3, len(levels) * 3 // 4
    return first + int(np.argmin(np.convolve(levels, np.ones(3), "same")[first:last]))


def _utterance(before: _Pause, body: list[Frame], after: _Pause) -> Utterance:
    # Two neighbours share a short pause between them, without overlap.
    lead = list(before.tail)[len(before.tail) - min(MARGIN_FRAMES, (before.length + 1) // 2) :]
    frames = lead + body + after.head[: after.length // 2]
    return Utterance(
        start=body[0].number * FRAME_SECONDS,
        end=(body[-1].number + 1) * FRAME_SECONDS,
        samples=np.concatenate([frame.samples for frame in frames]),
        samples_start=frames[0].number * FRAME_SECONDS,
        pause_before=before.length * FRAME_SECONDS,
        music=before.music(float(np.median([frame.level for frame in body]))),
    )
