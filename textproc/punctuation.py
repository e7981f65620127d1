"""Judges by the news trigram, whose sentences are clauses, where a clause ends."""

import math
import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from lm.scoring import LanguageModel
from textproc.negation import awaits_clause
from textproc.normalise import align, normalise
from textproc.words import Segmenter

# On development text, one written comma in 25 scores less, and three in four other word gaps.
LEAST_COMMA_GAIN = -1.8
_CONTEXT_CHARACTERS = 12
# With these, 71% of the cuts in development text are right, and 64% of its marks are found.
_CLAUSE_PRICE = -0.8
_USUAL_CLAUSE_CHARACTERS, _MOST_CLAUSE_WORDS = 12, 24
# After a short opener (目前，) a comma does no harm, and between digits it parts two numbers.
_COMMA = re.compile(r"(?<=\w{4})(?:(?<!\d)，(?=\w)|，(?=[^\W\d]))")
_AUDIENCE = ("观众", "听众", "朋友", "朋友们")  # written news greets nobody
_MARKS = re.compile("[，。；：！？]")


def break_gain(
    left: Sequence[str], right: Sequence[str], joined: Sequence[str], model: LanguageModel
) -> float:
    """How much likelier the words are with a clause's end between them, in log10."""
    apart = model.score(left, bos=False) + model.score(right, eos=False)
    return apart - model.score(joined, bos=False, eos=False)


def drop_false_commas(sentence: str, model: LanguageModel, segmenter: Segmenter) -> str:
    """A recogniser writes a comma wherever the reader breathes, even inside a name."""

    def judged(comma: re.Match[str]) -> str:
        start, end = comma.span()
        before = _MARKS.split(sentence[max(start - _CONTEXT_CHARACTERS, 0) : start])[-1]
        after = _MARKS.split(sentence[end : end + _CONTEXT_CHARACTERS])[0]
        left, right, joined = (segmenter.cut(normalise(t)) for t in (before, after, before + after))
        if before.endswith(_AUDIENCE):
            return comma[0]
        if awaits_clause(normalise(before)):
            return ""
        return comma[0] * (break_gain(left, right, joined, model) >= LEAST_COMMA_GAIN)

    return _COMMA.sub(judged, sentence)


def find_clauses(text: str, model: LanguageModel, segmenter: Segmenter) -> list[str]:
    """Text that has no punctuation, cut where its clauses most likely end."""
    aligned = align(text)
    words = segmenter.tokens(aligned.text)
    edges = list(accumulate(map(len, words), initial=0))
    best = [(0.0, 0)]
    for stop in range(1, len(words) + 1):
        left, right = words[max(stop - 2, 0) : stop], words[stop : stop + 2]
        gain = break_gain(left, right, left + right, model) - _CLAUSE_PRICE if right else 0
        firsts = range(max(stop - _MOST_CLAUSE_WORDS, 0), stop)
        options = ((best[i][0] - _oddness(edges[stop] - edges[i]), i) for i in firsts)
        score, first = max(options)
        best.append((score + gain, first))
    cuts = [len(words)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return [aligned.source(edges[a], edges[b]) for a, b in pairwise(reversed(cuts))]


def _oddness(characters: int) -> float:
    return math.log(characters / _USUAL_CLAUSE_CHARACTERS) ** 2
