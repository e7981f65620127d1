"""The truth check's training examples: labelled stories, with a recogniser's faults in some."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from recipes.endings import briefs, ended_stories
from recipes.labelled import (
    FALSE,
    UNFIT,
    LabelledStory,
    contrast_stories,
    corpus_labels,
    judged_candidates,
    with_judged_candidates,
)
from recipes.mishearing import Mishearing
from recipes.published import as_excerpt, as_read
from textproc.normalise import normalise
from titling.alignment import plain_title
from titling.excerpt import labelled_body, opening
from titling.truth import STATUSES, title_links

UNKNOWN = -1
_WATCHED_IN_A_FILE = {"contrasts": 6, "responses": 6, "broadcasts": 14}
_ENDED_STORIES, _BRIEFS = 1400, 2400
_LONGEST_BRIEF, _TIMES_AS_MISHEARD = 150, 3


@dataclass(frozen=True)
class JudgedTitle:
    text: str
    links: dict[str, np.ndarray]
    is_false: int
    is_unfit: int  # UNKNOWN for a false title


@dataclass(frozen=True)
class TruthExample:
    kind: str
    text: str
    features: np.ndarray
    status: np.ndarray
    titles: list[JudgedTitle]


Split = tuple[list[TruthExample], list[TruthExample]]  # to train on, and to watch


def _status(labelled: LabelledStory, text: str) -> np.ndarray:
    """Each character's status, carried over from the story as it was written."""
    if labelled.marks is None:
        return np.full(len(text), UNKNOWN, np.int8)
    written = normalise(opening(labelled_body(labelled.story.text), labelled.opening))
    marked, status = np.zeros(len(written) + 1, np.int8), np.full(len(text), UNKNOWN, np.int8)
    for letter, stretch in labelled.marks:
        start = written.find(normalise(stretch))
        if start >= 0 and letter in STATUSES:
            marked[start : start + len(normalise(stretch))] = STATUSES.index(letter)
    for step in Levenshtein.opcodes(written, text):
        if step.tag in ("equal", "replace"):
            status[step.dest_start : step.dest_end] = marked[step.src_start : step.src_end]
    return status


def _example(kind: str, labelled: LabelledStory) -> TruthExample:
    text = as_read(labelled.story, labelled.opening)
    excerpt, mishearing, titles = (
        as_excerpt(text, labelled.story),
        Mishearing.drawn(labelled.story),
        [],
    )
    for verdict, written in labelled.titles:
        title = plain_title(normalise(mishearing.in_words(written)))
        links = title_links(title, excerpt)
        links |= {name: links[name].astype(np.float16) for name in ("before", "after")}
        is_unfit = UNKNOWN if verdict == FALSE else int(verdict == UNFIT)
        titles.append(JudgedTitle(title, links, int(verdict == FALSE), is_unfit))
    return TruthExample(
        kind, text, excerpt.features().astype(np.int8), _status(labelled, text), titles
    )


def is_watched(labelled: LabelledStory) -> bool:
    """Whether the check is kept from a story. The chooser is fitted on such stories."""
    name, _, number = labelled.story.id.partition("#")
    if labelled.story.source in _WATCHED_IN_A_FILE:  # in runs, so that twins stay together
        return int(number) < _WATCHED_IN_A_FILE[labelled.story.source]
    return zlib.crc32(name.encode()) % (4 if labelled.marks is None else 25) == 0


def _split(kinds: Mapping[str, Iterable[LabelledStory]]) -> Split:
    split: Split = ([], [])
    for kind, stories in kinds.items():
        for labelled in stories:
            if labelled.titles:
                split[is_watched(labelled)].append(_example(kind, labelled))
    return split


def first_examples(data: Path) -> Split:
    written, judged = (corpus_labels(data, n) for n in ("written_titles", "judged_candidates"))
    return _split({"contrasts": contrast_stories(), "written": written, "candidates": judged})


def second_examples(data: Path) -> Split:
    """The stories with verdicts on the finished writer's candidates, and some of the others."""
    further = {each.story.id for each in corpus_labels(data, "further_candidates")}
    judged = enumerate(judged_candidates(data))
    return _split(
        {
            "contrasts": with_judged_candidates(contrast_stories()),
            "written": list(corpus_labels(data, "written_titles"))[::24],
            "candidates": [each for n, each in judged if each.story.id in further or n % 5 == 0],
        }
    )


def third_examples(data: Path) -> Split:
    ended = islice(ended_stories(data), _ENDED_STORIES)
    return _split({"responses": contrast_stories("responses"), "endings": ended})


def _often_misheard(labelled: LabelledStory) -> LabelledStory:
    return replace(labelled, story=replace(labelled.story, times_as_misheard=_TIMES_AS_MISHEARD))


def fourth_examples(data: Path) -> Split:
    short = (each for each in briefs(data) if each.opening <= _LONGEST_BRIEF)
    kinds = {"briefs": islice(short, _BRIEFS), "heard responses": contrast_stories("responses")}
    return _split({kind: map(_often_misheard, stories) for kind, stories in kinds.items()})


def _twins(stories: Iterable[LabelledStory], every: int) -> Iterator[LabelledStory]:
    return (each for number, each in enumerate(stories) if number // 2 % every == 0)


def fifth_examples(data: Path) -> Split:
    broadcasts = with_judged_candidates(contrast_stories("broadcasts"), "broadcast_candidates")
    return _split({"broadcasts": broadcasts, "last": corpus_labels(data, "last_candidates")})


def reminders(data: Path) -> Split:
    """A part of each earlier kind, so that the last stage doesn't undo what they taught."""
    short = (each for each in briefs(data) if each.opening <= _LONGEST_BRIEF)
    return _split(
        {
            "responses": contrast_stories("responses"),
            "contrasts": _twins(with_judged_candidates(contrast_stories()), 2),
            "endings": _twins(islice(ended_stories(data), _ENDED_STORIES), 4),
            "briefs": map(_often_misheard, islice(short, _BRIEFS // 6)),
        }
    )
