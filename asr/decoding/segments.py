"""Read Whisper's output as timed segments, and spot text that nobody said."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import islice, pairwise

from asr.transcript import Letter, count_letters
from asr.whisper.engine import Hypothesis

TIMESTAMP = re.compile(r"<\|(\d+\.\d+)\|>")
LOOP = re.compile(r"(\D{1,2})\1{7,}|(.{3,60}?)\2{3,}|(.{10,60}?)\3{2,}")
# Subtitle credits from Whisper's training data. Sign-offs such as 感谢收看 are really said in
# broadcasts, so they are judged like any text: by whether there is speech to match.
CREDITS = re.compile(
    r"amara\.org|字幕[由組组]|字幕(提供|[制製]作|志[愿願]者|by)|不吝[点點][赞贊讚]|明[镜鏡][与與][点點]{2}",
    re.IGNORECASE,
)
SYLLABLE = re.compile(
    r"[aeiouy]+|[A-Z](?![a-z])|[AEIOU][aeiouy]*|[^\W\x00-\u052f]|[à-ÿ\u0370-\u052f]{1,2}"
)
NUMBER = re.compile(r"\d+")
ECHO_SYLLABLES = 4
SHORTEST_REPEAT, REPEATED_SHARE, UNSURE_REPEAT = 8, 0.7, 0.7
# Whisper may echo the Chinese prompt in either script.
AS_PROMPTED = str.maketrans("話聞請聽詳細報導导", "话闻请听详细报道道")


@dataclass(frozen=True)
class WhisperSegment:
    start: float
    end: float
    text: str
    is_sound: bool = True
    letters: tuple[Letter, ...] = ()


def read_segments(hypothesis: Hypothesis, seconds: float, prompt: str) -> list[WhisperSegment]:
    """The segments of a window that lasts `seconds`, in order and without overlap."""
    parts = TIMESTAMP.split(hypothesis.text)
    times = [0.0, *map(float, parts[1::2]), seconds]
    segments: list[WhisperSegment] = []
    letters = iter(hypothesis.letters)
    for index, raw in enumerate(parts[::2]):
        text = raw.replace("\ufffd", "").strip()  # a cut can leave half a character
        if not re.search(r"\w", text):
            continue
        start = min(max(times[index], segments[-1].end if segments else 0), seconds)
        end = min(max(times[index + 1], start), seconds)
        is_cut_off = hypothesis.is_cut_off and index == len(parts) // 2
        is_sound = not (is_cut_off or is_invented(text) or echoes(text, prompt))
        rated = tuple(islice(letters, count_letters(text)))
        segments.append(WhisperSegment(start, end, text, is_sound, rated))
    repeated = {*_in_loops(segments), *_unsure_repeats(segments)}
    return [replace(s, is_sound=False) if n in repeated else s for n, s in enumerate(segments)]


def _in_loops(segments: list[WhisperSegment]) -> Iterator[int]:
    """Timestamps may cut a loop into pieces that are each too short to be one."""
    texts = [_loop_letters(segment.text) for segment in segments]
    owners = [number for number, text in enumerate(texts) for _ in text]
    for loop in LOOP.finditer("".join(texts)):
        shares = Counter(owners[loop.start() : loop.end()])
        yield from (number for number, count in shares.items() if 2 * count > len(texts[number]))


def _unsure_repeats(segments: list[WhisperSegment]) -> Iterator[int]:
    """When its timestamps run ahead, Whisper may fill the rest with its last words, reworded."""
    for number, (last, segment) in enumerate(pairwise(segments), 1):
        odds = [letter.probability for letter in segment.letters]
        if len(odds) >= SHORTEST_REPEAT and sum(odds) < UNSURE_REPEAT * len(odds):
            blocks = SequenceMatcher(None, _letters(last.text), _letters(segment.text))
            if sum(b.size for b in blocks.get_matching_blocks()) > REPEATED_SHARE * len(odds):
                yield number


def is_invented(text: str) -> bool:
    """Whether the text is a loop or a subtitle credit."""
    return bool(CREDITS.search(text) or LOOP.search(_loop_letters(text)))


def echoes(text: str, prompt: str) -> bool:
    """Whether the text holds a part of the prompt that is too long for chance."""
    ours, theirs = _letters(text).translate(AS_PROMPTED), _letters(prompt)
    shared = SequenceMatcher(None, ours, theirs, autojunk=False).find_longest_match()
    return count_syllables(ours[shared.a : shared.a + shared.size]) >= ECHO_SYLLABLES


def count_syllables(text: str) -> float:
    """Roughly how many syllables it takes to say the text, in Chinese or an alphabet."""
    numbers = sum(max(1, 1.5 * len(digits.rstrip("0"))) for digits in NUMBER.findall(text))
    return len(SYLLABLE.findall(text)) + numbers + 3 * text.count("%")


def _loop_letters(text: str) -> str:
    return re.sub(r"\d{2,}", "0", _letters(text))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()
