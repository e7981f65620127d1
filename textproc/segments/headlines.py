"""Pairs a programme's headlines with the stories that they announce."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from textproc.segments.clauses import split_clauses
from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.openings import character_pairs
from textproc.segments.spans import HEADLINES, STORY, Span, joined
from textproc.segments.symbols import Mark, Stream, closing_mark, look_up

_MOST_STORIES_AHEAD = 40
_STORY_SYMBOLS = 400
_LEAST_SHARED = 0.3
_LEAST_LEAD = 1.5
_LENGTHS = range(6, 41)
_OPENING_CHARACTERS = 1000
_ANNOUNCING_SHARE = 0.5


def with_missed_headlines(
    spans: Sequence[Span], lines: Sequence[str], vocabulary: GramWeights
) -> list[Span]:
    """An opening "story" is headlines if most of it is told again in later stories.

    It must announce two of them, or one if it lies between a greeting and other headlines.
    """
    result, characters = list(spans), 0
    for number, span in enumerate(spans):
        characters += sum(map(len, lines[span.first : span.stop]))
        if characters > _OPENING_CHARACTERS:
            break
        if span.kind == STORY:
            is_enclosed = 0 < number < len(spans) - 1 and spans[number + 1].kind == HEADLINES
            _, stories = _later_stories(spans, number + 1, lines)
            count = _count_announced(_clauses(span, lines), stories, vocabulary)
            if count < (1 if is_enclosed else 2):
                break
            result[number] = replace(span, kind=HEADLINES)
    return joined(result)


def _count_announced(
    clauses: Sequence[str], stories: Sequence[str], vocabulary: GramWeights
) -> int:
    openings = _openings(stories)
    found = [_announced_story(clause, openings, vocabulary) for clause in clauses]
    announcing = sum(len(c) for c, story in zip(clauses, found, strict=True) if story is not None)
    return len({*found} - {None}) * (announcing >= _ANNOUNCING_SHARE * sum(map(len, clauses)))


def with_announced(
    spans: Sequence[Span], lines: Sequence[str], vocabulary: GramWeights
) -> list[Span]:
    result = list(spans)
    for number, span in enumerate(spans):
        if span.kind == HEADLINES:
            later, stories = _later_stories(spans, number, lines)
            for story, wording in _headlines(_clauses(span, lines), stories, vocabulary):
                if not result[later[story]].announced and len(wording) in _LENGTHS:
                    result[later[story]] = replace(spans[later[story]], announced=wording)
    return result


def _later_stories(
    spans: Sequence[Span], first: int, lines: Sequence[str]
) -> tuple[list[int], list[str]]:
    """Their places among the spans, and their texts."""
    later = [i for i in range(first, len(spans)) if spans[i].kind == STORY][:_MOST_STORIES_AHEAD]
    return later, ["".join(lines[spans[i].first : spans[i].stop]) for i in later]


def _clauses(span: Span, lines: Sequence[str]) -> list[str]:
    return [clause for line in lines[span.first : span.stop] for clause in split_clauses(line)]


def _openings(stories: Sequence[str]) -> list[np.ndarray]:
    return [_pairs(story[: 2 * _STORY_SYMBOLS])[:_STORY_SYMBOLS] for story in stories]


def _headlines(
    clauses: Sequence[str], stories: Sequence[str], vocabulary: GramWeights
) -> Iterator[tuple[int, str]]:
    """A headline is a run of clauses that point at one story, within one sentence.

    A clause that points nowhere may still deny or qualify its neighbours, so in a punctuated
    sentence it stays with them.
    """
    openings = _openings(stories)
    run: list[str] = []
    story = None
    for clause in clauses:
        found = _announced_story(clause, openings, vocabulary)
        is_open = bool(run) and closing_mark(run[-1]) == Mark.COMMA and run[-1][-1] not in "：:"
        is_same = story is not None and closing_mark(run[-1]) == Mark.NONE and found == story
        if not (is_same or (is_open and (None in (found, story) or found == story))):
            if story is not None:
                yield story, _wording(run)
            run, story = [], None
        run.append(clause)
        story = story if found is None else found
    if story is not None:
        yield story, _wording(run)


def _announced_story(
    clause: str, openings: Sequence[np.ndarray], vocabulary: GramWeights
) -> int | None:
    pairs = _pairs(clause)
    weights = vocabulary.idf[look_up(vocabulary.known, pairs)]
    shares = [weights @ np.isin(pairs, opening) / (weights.sum() + 10) for opening in openings]
    best, second = sorted([*shares, 0, 0], reverse=True)[:2]
    return shares.index(best) if best >= max(_LEAST_SHARED, _LEAST_LEAD * second) else None


def _pairs(text: str) -> np.ndarray:
    return character_pairs(Stream.of([text]))


def _wording(clauses: Sequence[str]) -> str:
    return " ".join(re.sub(r"[，。；：,;:\s]+$", "", clause) for clause in clauses)
