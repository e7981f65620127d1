"""Find the stretches of a window that are in another language."""

from collections.abc import Iterator, Sequence
from typing import Any

from asr.decoding.passages import SLOWEST_PACE
from asr.decoding.phrases import Phrase
from asr.decoding.segments import count_syllables
from asr.sound.audio import SAMPLE_RATE
from asr.sound.windows import Window
from asr.whisper.engine import Engine

SHORTEST_SECONDS = 2.0  # the language of less can't be told
LONGEST_SECONDS = 6.0
SENTENCE_PAUSE_SECONDS = 0.5
SUSPECT_BELOW, DOUBTFUL_BELOW = 0.9, 0.6
UNSURE_BELOW = 0.6
FIRST_CHINESE_CHARACTER = "\u3400"
FOREIGN_ABOVE, OWN_BELOW = 0.5, 0.1  # a foreign name or two must not set off a warning


def stretches(window: Window, first: int, stop: int) -> list[tuple[int, int]]:
    """Ranges of utterances, cut at the longest pauses, since a language changes at one."""
    spans = window.spans
    pauses = {
        cut: window.utterances[cut].pause_before
        for cut in range(first + 1, stop)
        if min(spans[cut - 1][1] - spans[first][0], spans[stop - 1][1] - spans[cut][0])
        >= SHORTEST_SECONDS
    }
    cut = max(pauses, key=pauses.__getitem__, default=None)
    is_short = spans[stop - 1][1] - spans[first][0] <= LONGEST_SECONDS
    if cut is None or (is_short and pauses[cut] < SENTENCE_PAUSE_SECONDS):
        return [(first, stop)]
    return stretches(window, first, cut) + stretches(window, cut, stop)


def foreign_stretches(
    engine: Engine, language: str, window: Window, encoding: Any, phrases: Sequence[Phrase]
) -> Iterator[tuple[int, int, str]]:
    """Each range of utterances with its likeliest language."""
    if window.speech_seconds < SHORTEST_SECONDS:
        return
    ranges = stretches(window, 0, len(window.spans))
    if engine.locates_languages:
        spans = [(window.spans[first][0], window.spans[stop - 1][1]) for first, stop in ranges]
        first_looks = engine.languages(encoding, spans)
    else:
        first_looks = engine.languages(encoding, None) * len(ranges)
    for (first, stop), odds in zip(ranges, first_looks, strict=True):
        alone = Window(window.utterances[first:stop])
        own = _phrases_in(alone, phrases)
        is_odd = _reads_oddly(own, language)
        if not engine.locates_languages:
            if is_odd or _has_little_text(alone, own) or odds[language] < SUSPECT_BELOW:
                odds = engine.language_of(alone.samples)
        elif _needs_second_look(odds, is_odd, language):
            again = engine.encode(alone.samples)
            [odds] = engine.languages(again, [(0, len(alone.samples) / SAMPLE_RATE)])
        if _is_foreign(odds, language):
            yield first, stop, max(odds, key=odds.__getitem__)


def _needs_second_look(odds: dict[str, float], is_odd: bool, language: str) -> bool:
    """The states of a stretch also echo its neighbours' language, and any music under it."""
    if is_odd:
        return odds[language] < SUSPECT_BELOW and not _is_foreign(odds, language)
    return odds[language] < DOUBTFUL_BELOW


def _phrases_in(stretch: Window, phrases: Sequence[Phrase]) -> list[Phrase]:
    start, end = stretch.utterances[0].start, stretch.utterances[-1].end
    return [phrase for phrase in phrases if start <= (phrase.start + phrase.end) / 2 <= end]


def _has_little_text(stretch: Window, own: Sequence[Phrase]) -> bool:
    """Whisper may skip another language, and give its time to the next sentence."""
    syllables = sum(count_syllables(phrase.text) for phrase in own)
    return syllables < SLOWEST_PACE / 2 * stretch.speech_seconds


def _reads_oddly(own: Sequence[Phrase], language: str) -> bool:
    """Whether the text is unsure, or is not in Chinese characters though it should be."""
    odds = [letter.probability for phrase in own for letter in phrase.letters]
    letters = [c for phrase in own for c in phrase.text if c.isalpha()]
    is_alphabetic = sum(c < FIRST_CHINESE_CHARACTER for c in letters) > 0.7 * len(letters)
    return (language == "zh" and is_alphabetic) or sum(odds) < UNSURE_BELOW * len(odds)


def _is_foreign(odds: dict[str, float], language: str) -> bool:
    return max(odds.values()) > FOREIGN_ABOVE and odds[language] < OWN_BELOW
