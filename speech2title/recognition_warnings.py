"""Say where Whisper did not understand, and trust a title less if it was written from there."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from statistics import fmean

import asr
from speech2title.records import Result, Sentence, Story, clock
from textproc.normalise import align, normalise
from textproc.script import to_simplified
from textproc.tags import is_name
from textproc.words import Segmenter

GARBLED = "the speech here was hard to make out, so the text may be wrong"
GARBLED_LETTERS, GARBLED_BELOW = 10, 0.5  # a run of letters, and their mean probability
DOUBTFUL_BELOW = 0.5
# What is left of a title's confidence.
ALL_MISHEARD, WITH_DOUBTFUL_WORD = 0.4, 0.8


def with_recognition_warnings(
    result: Result, transcript: asr.Transcript, glossary: Collection[str]
) -> Result:
    """Warn on the stories that a problem touches, or else on the recording."""
    foreign = [problem for problem in transcript.problems if problem.is_foreign]
    garbled = list(_garbled(s for s in transcript.sentences if not _is_within(s, foreign)))
    stories, warnings = list(result.stories), [*transcript.notes, *result.warnings]
    for problem in sorted([*transcript.problems, *garbled], key=lambda problem: problem.start):
        warning = f"{clock(problem.start)}-{clock(problem.end)}: {problem.message}"
        touched = _touched(stories, problem)
        for index in touched:
            stories[index] = replace(stories[index], warnings=(*stories[index].warnings, warning))
        warnings += [warning] * (not touched)
    stories = [
        _doubted(story, foreign + garbled, transcript.sentences, glossary) for story in stories
    ]
    return replace(result, stories=tuple(stories), warnings=tuple(warnings))


def _touched(stories: Sequence[Story], problem: asr.Problem) -> list[int]:
    touched = [
        index
        for index, story in enumerate(stories)
        if problem.start <= (story.end or 0) and problem.end >= (story.start or 0)
    ]
    if touched or not stories:
        return touched
    # What was lost between two stories belonged to one of them, more likely the first.
    before = [index for index, story in enumerate(stories) if (story.start or 0) <= problem.start]
    return before[-1:] or [0]


def _probabilities(sentence: asr.Sentence) -> dict[int, float]:
    """By place in the text. To waver between the two scripts is no doubt."""
    places = [place for place, character in enumerate(sentence.text) if character.isalnum()]
    return {
        place: probability
        + sum(odds for other, odds in others if to_simplified(other[0]) == written)
        for place, (probability, others) in zip(places, sentence.letters, strict=False)
        for written in [to_simplified(sentence.text[place])]
    }


def _is_garbled(sentence: asr.Sentence) -> bool:
    odds = list(_probabilities(sentence).values())
    if len(odds) < GARBLED_LETTERS / 2:
        return False
    starts = range(max(len(odds) - GARBLED_LETTERS, 0) + 1)
    return any(fmean(odds[start : start + GARBLED_LETTERS]) < GARBLED_BELOW for start in starts)


def _garbled(sentences: Iterable[asr.Sentence]) -> Iterator[asr.Problem]:
    """One problem for each run of garbled sentences."""
    for is_garbled, group in groupby(sentences, _is_garbled):
        if is_garbled:
            run = list(group)
            yield asr.Problem(run[0].start, run[-1].end, GARBLED)


def _is_within(sentence: asr.Sentence | Sentence, problems: Sequence[asr.Problem]) -> bool:
    start, end = sentence.start or 0, sentence.end or 0
    shared = sum(max(0, min(end, p.end) - max(start, p.start)) for p in problems)
    return shared > (end - start) / 4


def _doubted(
    story: Story,
    problems: Sequence[asr.Problem],
    heard: Sequence[asr.Sentence],
    glossary: Collection[str],
) -> Story:
    own = [s for s in heard if (story.start or 0) <= (s.start + s.end) / 2 <= (story.end or 0)]
    words = _doubtful_words(story, own, glossary)
    kept = 1 - (1 - ALL_MISHEARD) * _misheard_share(story, problems)
    if words:
        kept *= WITH_DOUBTFUL_WORD
        warning = f"the title's {', '.join(words)} may be misheard; listen to check"
        story = replace(story, warnings=(*story.warnings, warning))
    return replace(story, confidence=story.confidence and round(story.confidence * kept, 2))


def _misheard_share(story: Story, problems: Sequence[asr.Problem]) -> float:
    """Of the title or of the whole text, whichever is greater."""
    bad = "".join(s.text for s in story.sentences if _is_within(s, problems))
    good = "".join(s.text for s in story.sentences if not _is_within(s, problems))
    pairs = ["".join(pair) for pair in pairwise(story.title)]
    of_title = sum(pair in bad and pair not in good for pair in pairs) / max(len(pairs), 1)
    return max(of_title, len(bad) / max(len(bad + good), 1))


def _doubtful_words(
    story: Story, heard: Sequence[asr.Sentence], glossary: Collection[str]
) -> list[str]:
    """The title's names and numbers that Whisper was unsure of each time that it wrote them."""
    title, listed = align(story.title), set(map(normalise, glossary))
    tokens = Segmenter(names=glossary).tokens(title.text)
    return list(
        dict.fromkeys(
            title.source(end - len(word), end)
            for word, end in zip(tokens, accumulate(map(len, tokens)), strict=True)
            if (word[0].isdigit() or is_name(word)) and word not in listed
            if max(_sureness(word, heard), default=1) < DOUBTFUL_BELOW
        )
    )


def _sureness(word: str, heard: Sequence[asr.Sentence]) -> Iterator[float]:
    """For each mention of a normalised word, the probability of its least sure letter."""
    for sentence in heard:
        text = align(sentence.text)
        for found in re.finditer(f"(?<![0-9.]){re.escape(word)}(?![0-9.])", text.text):
            odds = _probabilities(sentence)
            places = range(text.origins[found.start()], text.origins[found.end()])
            yield min((odds.get(place, 1) for place in places), default=1)
