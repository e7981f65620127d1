"""Join phrases into sentences: at long silences first, helped by Whisper's punctuation."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from asr.decoding.phrases import Phrase
from asr.sound.cues import measure_voice, voice_change
from asr.sound.utterances import Utterance
from asr.transcript import Sentence

NEIGHBOURS = 25  # pauses on each side from which a reader's pace is judged
LONG_PAUSE_RANGE = (0.4, 0.8)
USUAL_LONG_PAUSE = 0.55
FULL_STOP_SHARE = 0.65  # with a full stop, this share of a long pause is enough
LONG_SENTENCE_SECONDS = 20.0
FULL_STOP = re.compile(r"[。！？.!?][”’」』\"）)]*$")
FULL_WIDTH = str.maketrans(",;:?!", "，；：？！")
UNSPACED_LANGUAGES = ("zh", "yue", "ja")


@dataclass(frozen=True)
class Trace:
    """What is kept of an utterance once its samples are gone."""

    start: float
    end: float
    music: float
    voice: np.ndarray

    @classmethod
    def of(cls, utterance: Utterance) -> "Trace":
        voice = measure_voice(utterance.samples)
        return cls(utterance.start, utterance.end, utterance.music, voice)


def build_sentences(
    phrases: Sequence[Phrase], traces: Sequence[Trace], language: str
) -> list[Sentence]:
    sentences: list[Sentence] = []
    earlier: Sequence[Trace] = []
    for group in _group(phrases):
        start, end = group[0].start, group[-1].end
        first = bisect_right(traces, start + 0.02, key=lambda trace: trace.end)
        spoken = traces[first : bisect_left(traces, end - 0.02, key=lambda trace: trace.start)]
        pause = start - (sentences[-1].end if sentences else 0)
        change = voice_change([t.voice for t in earlier], [t.voice for t in spoken])
        sentences.append(
            Sentence(
                start,
                end,
                _join([phrase.text for phrase in group], language),
                pause_before=round(pause, 2),
                music=round(spoken[0].music, 2) if spoken and pause > 0 else 0.0,
                voice_change=round(change, 2),
                log_probability=round(float(np.mean([p.log_probability for p in group])), 3),
                letters=tuple(letter for phrase in group for letter in phrase.letters),
            )
        )
        earlier = spoken
    return sentences


def long_pause(pauses: Sequence[float], at_full_stops: Sequence[float]) -> float:
    """The length that best parts a reader's breaths from their sentence ends (Otsu's method)."""
    # Where every pause ends a sentence there is nothing to part, so the result has a ceiling.
    # Only a reader who lingers at full stops raises it.
    shortest, ceiling = LONG_PAUSE_RANGE
    if len(at_full_stops) >= 3:
        ceiling = max(ceiling, min(0.6 * float(np.median(at_full_stops)), 2 * ceiling))
    ordered = np.sort(np.minimum([pause for pause in pauses if pause > 0.1], 1.5 * ceiling))
    if len(ordered) < 8:
        return USUAL_LONG_PAUSE
    below = np.arange(1, len(ordered))
    shorter = np.cumsum(ordered)[:-1] / below
    longer = (ordered.sum() - shorter * below) / below[::-1]
    best = np.argmax(below * below[::-1] * (longer - shorter) ** 2)
    return float(np.clip((shorter[best] + longer[best]) / 2, shortest, ceiling))


def _group(phrases: Sequence[Phrase]) -> Iterator[Sequence[Phrase]]:
    pauses = [after.start - before.end for before, after in pairwise(phrases)]
    stops = [bool(FULL_STOP.search(phrase.text)) for phrase in phrases]
    first = 0
    for number, pause in enumerate(pauses):
        near = slice(max(0, number - NEIGHBOURS), number + NEIGHBOURS)
        needed = long_pause(pauses[near], list(compress(pauses[near], stops[near])))
        is_overlong = phrases[number].end - phrases[first].start > LONG_SENTENCE_SECONDS
        if stops[number]:
            needed *= 0 if is_overlong else FULL_STOP_SHARE
        elif is_overlong:
            needed *= FULL_STOP_SHARE
        if pause >= needed:
            yield phrases[first : number + 1]
            first = number + 1
    if phrases:
        yield phrases[first:]


def _join(texts: Sequence[str], language: str) -> str:
    """One sentence: commas between its phrases, and a full stop at its end alone."""
    if language not in UNSPACED_LANGUAGES:
        text = " ".join(texts)
        return text if FULL_STOP.search(text) else text.rstrip(",;:") + "."
    marked = [re.sub(r"(?<=\w)[。.]?$|(?<=%)[。.]?$", "，", text, count=1) for text in texts]
    text = "".join(text[:-1] + text[-1].translate(FULL_WIDTH) for text in marked)
    return text if FULL_STOP.search(text) else text.rstrip("，、；：") + "。"
