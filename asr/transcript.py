"""What comes out of recognition. Times are in seconds."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from asr.errors import AsrError

TRANSCRIPT_VERSION = 2
LOST = "speech here could not be recognised, in whole or in part"
FOREIGN = "this seems to be in another language ({}), so the text may be wrong"


class Letter(NamedTuple):
    """How sure Whisper was of one letter or digit, and what else it might have written there."""

    probability: float = 1.0
    runners_up: tuple[tuple[str, float], ...] = ()

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Letter":
        probability, runners_up = row
        return cls(probability, tuple((text, odds) for text, odds in runners_up))


@dataclass(frozen=True)
class Sentence:
    """Whisper's raw text with cues from the sound.

    `music` is the share of the pause before the sentence that music fills. `voice_change` runs
    from 0, the voice of the sentence before, to 1. `log_probability` is the mean per token.
    `letters` has an item for each letter and digit of the text, or none if they were not rated.
    """

    start: float
    end: float
    text: str
    pause_before: float = 0.0
    music: float = 0.0
    voice_change: float = 0.0
    log_probability: float = 0.0
    letters: tuple[Letter, ...] = ()


@dataclass(frozen=True)
class Problem:
    """A stretch where speech may be lost or wrong."""

    start: float
    end: float
    message: str

    @property
    def is_foreign(self) -> bool:
        return self.message.startswith(FOREIGN.partition("{")[0])


@dataclass(frozen=True)
class Transcript:
    sentences: tuple[Sentence, ...]
    problems: tuple[Problem, ...]
    duration: float
    language: str
    notes: tuple[str, ...] = ()
    """What concerns the whole recording, such as a track that was not heard."""
    track: int | None = None
    channel: int | None = None
    """The sound that was heard, if it was not the main track with its channels mixed."""

    def to_json(self) -> str:
        return json.dumps({"version": TRANSCRIPT_VERSION, **asdict(self)}, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Transcript":
        """Read `to_json`'s output; raise AsrError if it is damaged or of a later version."""
        try:
            fields = json.loads(text)
            if fields["version"] not in range(1, TRANSCRIPT_VERSION + 1):
                raise AsrError("the transcript is from another release; transcribe again")
            return cls(
                tuple(map(_sentence, fields["sentences"])),
                tuple(Problem(**problem) for problem in fields["problems"]),
                fields["duration"],
                fields["language"],
                tuple(fields.get("notes", ())),
                fields.get("track"),
                fields.get("channel"),
            )
        except (ValueError, KeyError, TypeError) as error:
            raise AsrError("the transcript is damaged; transcribe again") from error


def _sentence(fields: dict[str, Any]) -> Sentence:
    stored = Sentence(**fields)
    return replace(stored, letters=tuple(map(Letter.from_row, stored.letters)))


def count_letters(text: str) -> int:
    return sum(map(str.isalnum, text))
