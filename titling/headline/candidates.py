"""Gathers a story's candidate titles, from the writer and from `trim`."""

from dataclasses import dataclass
from itertools import islice
from math import exp

from textproc.language import join_words
from textproc.normalise import normalise
from titling.alignment import NOWHERE, align_title, plain_title
from titling.excerpt import Excerpt
from titling.headline.search import Beam, search
from titling.headline.steps import ANY_LENGTH, TitleStyle, length_class
from titling.headline.writer import AlignedTitle, Writer
from titling.story import AnalysedStory
from titling.trim.choice import TrimCandidates

LONGEST = 36
_FROM_TRIM = 4
_PAIRED_MARKS = ("“”", "‘’", "《》", "()", "【】", "〈〉", "[]")


@dataclass(frozen=True)
class HeadlineCandidate:
    text: str  # in the user's own characters
    draft: AlignedTitle
    trim_rank: int | None = None

    @classmethod
    def of(cls, text: str, excerpt: Excerpt, trim_rank: int | None = None) -> "HeadlineCandidate":
        """A title that the writer didn't write."""
        plain = plain_title(normalise(text))
        return cls(text, AlignedTitle(plain, tuple(align_title(plain, excerpt))), trim_rank)


def _spelled(draft: AlignedTitle, story: AnalysedStory) -> str:
    pieces: list[str] = []
    for number, (character, place) in enumerate(zip(draft.text, draft.places, strict=True)):
        if place == NOWHERE:
            pieces.append("：" if character == ":" else story.in_own_script(character))
        elif number and NOWHERE != draft.places[number - 1] == place - 1:
            pieces[-1] += story.reading.normalised.source(place, place + 1)
        else:
            pieces.append(story.reading.normalised.source(place, place + 1))
    return join_words(pieces, "zh")


def _is_well_formed(draft: AlignedTitle) -> bool:
    text = draft.text
    closes_its_marks = all(
        "".join(c for c in text if c in pair) == pair * text.count(pair[0])
        for pair in _PAIRED_MARKS
    )
    return closes_its_marks and text.count('"') % 2 == 0 and text[-1] not in ":、·-/"


def _beams(wanted: float, longest: int) -> list[Beam]:
    def fitting(length: float | None) -> int:
        if length is None:
            return ANY_LENGTH if longest >= 24 else length_class(longest - 2)
        return length_class(min(length, longest - 2))

    return [
        Beam(TitleStyle.FILED, fitting(None), 6),
        Beam(TitleStyle.PUBLISHED, fitting(None), 4),
        Beam(TitleStyle.FILED, fitting(wanted + 2), 3),
        Beam(TitleStyle.PUBLISHED, fitting(wanted + 2), 3),
    ]


def gather(
    story: AnalysedStory, writer: Writer, trimmed: TrimCandidates | None
) -> list[HeadlineCandidate]:
    longest = min(story.settings.max_length or LONGEST, LONGEST)
    house = story.model.house
    wanted = house.length(story.script) if house else exp(writer.log_length)
    found: dict[str, HeadlineCandidate] = {}
    for rank, (text, _) in enumerate(islice(trimmed.titles(), _FROM_TRIM) if trimmed else ()):
        candidate = HeadlineCandidate.of(text, writer.excerpt, rank)
        found.setdefault(candidate.draft.text, candidate)
    for text in story.announced:
        candidate = HeadlineCandidate.of(
            " ".join(text.replace("，", " ").split()).strip("。！；"), writer.excerpt
        )
        if candidate.draft.text:
            found.setdefault(candidate.draft.text, candidate)
    drafts = search(writer, story.reading, _beams(wanted, longest), longest)
    for draft in filter(_is_well_formed, drafts):
        found.setdefault(draft.text, HeadlineCandidate(_spelled(draft, story), draft))
    return [candidate for candidate in found.values() if len(candidate.text) <= longest]
