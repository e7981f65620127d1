"""A story's most informative sentence or two, in its own words."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from textproc.boilerplate import is_announcement
from textproc.normalise import normalise
from textproc.sentences import split_sentences
from textproc.tags import part_of_speech
from titling.excerpt import OPENING_CHARACTERS, opening
from titling.headline.method import MOST_CHANCE_FALSE
from titling.later_sentences import overturning_sentences
from titling.story import AnalysedStory
from titling.title import SUMMARY_CHARACTERS

CUT_MARK = "…"
_MOST_CHECKED = 3
_MOST_TERMS = 20
# That a later sentence overturns the opening. One ordinary story in ten has a likely one.
_LIKELY_ODDS, _SURE_ODDS = 1.0, 2.0

# What a summary's faults cost, in shares of the story's information.
_FULL_LENGTH_COST, _LATENESS_COST, _DANGLING_COST, _CUT_COST = 0.2, 0.05, 0.2, 0.3

_LEANS_ON_WHAT_CAME_BEFORE = ("r", "c")  # jieba's pronouns and conjunctions
_QUOTATION_MARKS = (("“", "”"), ("「", "」"))


class Extract(NamedTuple):
    sentences: tuple[str, ...]
    start: int  # in the story's body
    end: int
    is_cut: bool = False

    @property
    def text(self) -> str:
        """Sentences that the story parts with a space or a line end keep a space."""
        first, *others = self.sentences
        gap = " " if first[-1].isalnum() or first[-1].isascii() else ""
        return gap.join([first, *others]) + CUT_MARK * self.is_cut


def summarise(story: AnalysedStory, title: str | None, with_bert: bool) -> str | None:
    """The best extract that is true on its own. `title` shows where the news is."""
    found = list(_extracts(story.body))
    extracts = [extract for extract in found if not _asks(extract)] or found
    if not extracts:
        return None
    pairs, terms = _pairs(normalise(title or extracts[0].text)), _weighted_terms(story)

    def merit(extract: Extract) -> float:
        text = normalise(extract.text)
        of_terms = sum(weight for term, weight in terms.items() if term in text)
        of_title = len(pairs & _pairs(text)) / (len(pairs) or 1)
        return (
            (of_terms + of_title) / 2
            - _FULL_LENGTH_COST * len(text) / SUMMARY_CHARACTERS
            - _LATENESS_COST * min(extract.start / OPENING_CHARACTERS, 1)
            - _DANGLING_COST * _dangles(extract, text, story)
            - _CUT_COST * extract.is_cut
        )

    best = sorted(extracts, key=merit, reverse=True)[:_MOST_CHECKED]
    checked = (_made_true(extract, story, with_bert) for extract in best)
    return next((extract.text for extract in checked if extract), None)


def _extracts(body: str) -> Iterator[Extract]:
    """Each sentence of the opening, alone and with the next. One that is too long is cut."""
    sentences = list(_sentences(body))
    for number, first in enumerate(sentences):
        if first.start >= OPENING_CHARACTERS and number:
            return
        if len(first.text) > SUMMARY_CHARACTERS:
            clauses = opening(first.text, SUMMARY_CHARACTERS - len(CUT_MARK)).rstrip("，,；; ")
            yield Extract((clauses,), first.start, first.start + len(clauses), is_cut=True)
            continue
        yield first
        for second in sentences[number + 1 : number + 2]:
            both = Extract((*first.sentences, *second.sentences), first.start, second.end)
            if len(both.text) <= SUMMARY_CHARACTERS:
                yield both


def _sentences(body: str) -> Iterator[Extract]:
    end = 0
    for sentence in split_sentences(body):
        start = body.index(sentence, end)
        end = start + len(sentence)
        if not is_announcement(sentence):
            yield Extract((sentence,), start, end)
        if start >= 2 * OPENING_CHARACTERS:
            return


def _pairs(text: str) -> set[str]:
    return {a + b for run in re.findall(r"\w+", text) for a, b in pairwise(run)}


def _weighted_terms(story: AnalysedStory) -> dict[str, float]:
    """The story's weightiest terms, as normalised text has them. The weights add up to 1."""
    best = sorted(story.term_weights.items(), key=lambda item: -item[1])[:_MOST_TERMS]
    total, gap = sum(weight for _, weight in best) or 1, "" if story.language == "zh" else " "
    return {term.replace(" ", gap): weight / total for term, weight in best}


def _asks(extract: Extract) -> bool:
    return any(sentence[-1] in "？?" for sentence in extract.sentences)


def _dangles(extract: Extract, normalised: str, story: AnalysedStory) -> bool:
    """Whether it needs the sentence before, stops on a subheading, or cuts a quotation."""
    text, before = extract.text, story.body[: extract.start]
    if text[-1].isalnum():
        return True
    if any(part.count(a) != part.count(b) for a, b in _QUOTATION_MARKS for part in (text, before)):
        return True
    words = story.segmenter.cut(normalised[:8])
    return bool(extract.start and words) and part_of_speech(words[0]) in _LEANS_ON_WHAT_CAME_BEFORE


def _made_true(extract: Extract, story: AnalysedStory, with_bert: bool) -> Extract | None:
    """The story's own words mislead only where the rest denies, cancels or attributes them."""
    is_marked = with_bert and not all(map(story.truth.is_plain_fact, extract.sentences))
    rest = story.body[extract.end :]
    least_odds = 0 if is_marked else _SURE_ODDS if with_bert else _LIKELY_ODDS
    if overturning := overturning_sentences(rest, least_odds):
        whole = next(sentence for sentence in split_sentences(rest) if overturning[0] in sentence)
        extract = extract._replace(sentences=(extract.sentences[0], whole))
        if extract.is_cut or len(extract.text) > SUMMARY_CHARACTERS:
            return None
    is_false = is_marked and story.truth.judge(extract.text).chance_false >= MOST_CHANCE_FALSE
    return None if is_false else extract
