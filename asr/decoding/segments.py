"""Read Whisper's output as timed segments, and spot text that nobody said."""

import re
from dataclasses import dataclass

from asr.whisper.engine import PROMPTS, Hypothesis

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


@dataclass(frozen=True)
class Segment:
    start: float
    end: float
    text: str
    is_sound: bool = True


def read_segments(hypothesis: Hypothesis, seconds: float) -> list[Segment]:
    """The segments of a window that lasts `seconds`, in order and without overlap."""
    parts = TIMESTAMP.split(hypothesis.text)
    times = [0.0, *map(float, parts[1::2]), seconds]
    segments: list[Segment] = []
    for index, raw in enumerate(parts[::2]):
        text = raw.replace("\ufffd", "").strip()  # a cut can leave half a character
        if not re.search(r"\w", text):
            continue
        start = min(max(times[index], segments[-1].end if segments else 0), seconds)
        end = min(max(times[index + 1], start), seconds)
        is_cut_off = hypothesis.is_cut_off and index == len(parts) // 2
        segments.append(Segment(start, end, text, not is_cut_off and not is_invented(text)))
    return segments


def is_invented(text: str) -> bool:
    """Whether the text is a loop, a subtitle credit or the prompt."""
    letters = _letters(text)
    is_echo = any(_letters(prompt) in letters for prompt in PROMPTS.values())
    return is_echo or bool(CREDITS.search(text) or LOOP.search(re.sub(r"\d{2,}", "0", letters)))


def count_syllables(text: str) -> float:
    """Roughly how many syllables it takes to say the text, in Chinese or an alphabet."""
    numbers = sum(max(1, 1.5 * len(digits.rstrip("0"))) for digits in NUMBER.findall(text))
    return len(SYLLABLE.findall(text)) + numbers + 3 * text.count("%")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()
