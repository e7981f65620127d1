"""Reads Mandarin aloud by joining recorded syllables, at a hundredth of a neural voice's cost.

The recordings are those of Debian's gcin-voice: a folder for each syllable, named in Bopomofo,
with a file for each of two speakers. Whisper understands only the first when they are joined.
"""

import re
import warnings
from functools import cache
from pathlib import Path

import av
import cn2an
import numpy as np
import rjieba
from pypinyin import Style, lazy_pinyin
from pypinyin.style import convert

RATE = 16_000
_SPEAKER = "3.ogg"
_TONE_SUFFIXES = str.maketrans("˙ˊˇˋ", "1234")
_CLAUSE = re.compile("([\u4e00-\u9fff]+)([。！？]?)")
_CLAUSE_PAUSE, _SENTENCE_PAUSE, _OVERLAP = 0.25, 0.7, 0.02


def read_aloud(text: str, syllables_a_second: float, folder: Path) -> np.ndarray:
    """Raises FileNotFoundError if the speaker didn't record one of the syllables."""
    with warnings.catch_warnings(action="ignore"):
        spelled = cn2an.transform(re.sub("[《》“”‘’「」『』·]", "", text), "an2cn")
    parts = []
    for clause, stop in _CLAUSE.findall(spelled):
        joined = _joined([_recording(folder, name) for name in _syllables(clause)])
        parts.append(_faster(joined, syllables_a_second * len(joined) / RATE / len(clause)))
        parts.append(np.zeros(int(RATE * (_SENTENCE_PAUSE if stop else _CLAUSE_PAUSE)), "f"))
    return np.concatenate(parts)


def _syllables(clause: str) -> list[str]:
    marked = lazy_pinyin(rjieba.cut(clause), Style.TONE, tone_sandhi=True)
    return [convert(one, Style.BOPOMOFO, True).translate(_TONE_SUFFIXES) for one in marked]


@cache
def _recording(folder: Path, syllable: str) -> np.ndarray:
    """At a set level, without the silence around it."""
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(str(folder / syllable / _SPEAKER)) as file:
        frames = [out for frame in file.decode(audio=0) for out in resampler.resample(frame)]
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
    samples = samples[max(loud[0] - int(RATE * _OVERLAP), 0) : loud[-1]]
    return samples * 0.08 / samples.std()


def _joined(recordings: list[np.ndarray]) -> np.ndarray:
    fade = np.linspace(0, 1, int(RATE * _OVERLAP), dtype="f")
    joined = np.zeros(len(fade), "f")
    for samples in recordings:
        shared = joined[-len(fade) :] * fade[::-1] + samples[: len(fade)] * fade
        joined = np.concatenate([joined[: -len(fade)], shared, samples[len(fade) :]])
    return joined


def _faster(samples: np.ndarray, tempo: float) -> np.ndarray:
    """At the same pitch."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono")
    changer, sink = graph.add("atempo", f"{max(tempo, 0.5):.3f}"), graph.add("abuffersink")
    graph.link_nodes(source, changer, sink).configure()
    frame = av.AudioFrame.from_ndarray(samples[None].astype("f"), "flt", "mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    parts = []
    try:
        while True:
            parts.append(graph.pull().to_ndarray()[0])
    except av.EOFError:
        return np.concatenate(parts)
