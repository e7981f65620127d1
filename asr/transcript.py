"""What comes out of recognition. Times are in seconds."""

import json
from dataclasses import asdict, dataclass

from asr.errors import AsrError

TRANSCRIPT_VERSION = 1


@dataclass(frozen=True)
class Sentence:
    """Whisper's raw text with cues from the sound.

    `music` is the share of the pause before the sentence that music fills. `voice_change` runs
    from 0, the voice of the sentence before, to 1. `log_probability` is the mean per token.
    """

    start: float
    end: float
    text: str
    pause_before: float = 0.0
    music: float = 0.0
    voice_change: float = 0.0
    log_probability: float = 0.0


@dataclass(frozen=True)
class Problem:
    """A stretch where speech may be lost or wrong."""

    start: float
    end: float
    message: str


@dataclass(frozen=True)
class Transcript:
    sentences: tuple[Sentence, ...]
    problems: tuple[Problem, ...]
    duration: float
    language: str

    def to_json(self) -> str:
        return json.dumps({"version": TRANSCRIPT_VERSION, **asdict(self)}, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Transcript":
        """Read `to_json`'s output; raise AsrError if it is damaged or of another version."""
        try:
            fields = json.loads(text)
            if fields["version"] != TRANSCRIPT_VERSION:
                raise AsrError("the transcript is from another release; transcribe again")
            return cls(
                tuple(Sentence(**sentence) for sentence in fields["sentences"]),
                tuple(Problem(**problem) for problem in fields["problems"]),
                fields["duration"],
                fields["language"],
            )
        except (ValueError, KeyError, TypeError) as error:
            raise AsrError("the transcript is damaged; transcribe again") from error
