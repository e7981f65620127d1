"""Captions recut into lines that a story can start at: no smaller than a phrase, and no larger
than a sentence."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median

import numpy as np

from speech2title.inputs.captions import Caption
from speech2title.inputs.tidy import join_text
from textproc.script import HAN
from textproc.sentences import split_sentences

_WORD = re.compile(rf"[{HAN}]{{1,3}}|[^\W{HAN}]+")
_PHRASE_PAUSE_SECONDS = 0.3
_LINE_BREAK_SECONDS = 0.6
_MARK = re.compile(r"[，。！？；：,!?;:]\W*$|(?<!\d)\.$")
_UNPUNCTUATED_RUN = re.compile(rf"[{HAN}][\w%.、]{{45}}")
_LONGEST_JOINED_CLAUSE = re.compile(rf"[{HAN}][\w%.、]{{16}}")

FindClauses = Callable[[str], list[str]]


def as_lines(captions: Sequence[Caption], find_clauses: FindClauses) -> list[Caption]:
    is_by_word = len(captions) > 3 and median(len(_WORD.findall(c.text)) for c in captions) <= 1
    too_long = _LONGEST_JOINED_CLAUSE if is_by_word else _UNPUNCTUATED_RUN
    lines = []
    for run in _runs(captions, is_by_word):
        pieces = [
            piece
            for sentence in _sentences(join_text(caption.text for caption in run))
            for piece in (find_clauses(sentence) if too_long.search(sentence) else [sentence])
        ]
        lines += _recut(run, [piece.strip() for piece in pieces if piece.strip()])
    return lines


def pause_between(before: Caption, after: Caption) -> float:
    if before.end is None or after.start is None:
        return _LINE_BREAK_SECONDS * after.line_breaks**2
    return max(after.start - before.end, 0)


def ends_in_mark(text: str) -> bool:
    return bool(_MARK.search(text[-8:]))


def _runs(captions: Sequence[Caption], is_by_word: bool) -> Iterator[list[Caption]]:
    """Each caption alone, with any stray mark after it; or single words up to a mark or a pause."""
    run = list(captions[:1])
    for before, caption in pairwise(captions):
        is_paused = pause_between(before, caption) >= _PHRASE_PAUSE_SECONDS
        goes_on = not (is_paused or ends_in_mark(before.text)) and before.speaker == caption.speaker
        if any(map(str.isalnum, caption.text)) and not (is_by_word and goes_on):
            yield run
            run = []
        run.append(caption)
    if run:
        yield run


def _sentences(text: str) -> list[str]:
    """As `split_sentences`, unless that would drop a character."""
    sentences = split_sentences(text)
    return sentences if _size("".join(sentences)) == _size(text) else [text]


def _recut(run: Sequence[Caption], pieces: Sequence[str]) -> list[Caption]:
    """Within a caption, time is taken to pass evenly."""
    if run[0].start is None:
        first, rest = run[0], run[0]._replace(line_breaks=0)
        return [(rest if i else first)._replace(text=piece) for i, piece in enumerate(pieces)]
    edges = np.cumsum([0, *(_size(caption.text) for caption in run)])
    places = np.column_stack([edges[:-1], edges[1:] - 1e-6]).ravel()
    times = np.array([(caption.start, caption.end) for caption in run], float).ravel()
    cuts = np.array(list(accumulate(map(_size, pieces), initial=0)))
    starts, ends = np.interp(cuts[:-1], places, times), np.interp(cuts[1:] - 1e-6, places, times)
    return [
        Caption(round(float(start), 3), round(float(end), 3), piece, run[0].speaker)
        for start, end, piece in zip(starts, ends, pieces, strict=True)
    ]


def _size(text: str) -> int:
    return len("".join(text.split()))
