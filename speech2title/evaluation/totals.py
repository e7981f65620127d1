"""From a corpus's tally to one score a method."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from speech2title.evaluation import statistics
from speech2title.evaluation.measures import Errors, Overlap, scored_characters
from speech2title.evaluation.scores import Score, ScoredStory, ScoredTitle
from speech2title.evaluation.tally import Tally


def total(tally: Tally, blank: Score) -> Score:
    """Fill in every figure of `blank` that the tally can give for its method."""
    stories = [story for story in tally.stories if blank.method in story.titles]
    score = _with_titles(blank, [story.titles[blank.method] for story in stories])
    if blank.method != tally.methods[0]:
        score = _with_comparison(score, stories, tally.methods[0])
    if blank.method not in tally.methods:
        return score
    return _with_topics(_with_boundaries(_with_speech(score, tally), tally), tally)


def _with_titles(score: Score, titles: Sequence[ScoredTitle]) -> Score:
    if not titles:
        return score
    rated = [(title.f1, title.confidence) for title in titles if title.confidence is not None]
    return replace(
        score,
        stories=len(titles),
        precision=fmean(title.precision for title in titles),
        recall=fmean(title.recall for title in titles),
        f1=fmean(title.f1 for title in titles),
        f1_interval=statistics.interval([title.f1 for title in titles]),
        word_f1=fmean(title.word_f1 for title in titles),
        word_f1_interval=statistics.interval([title.word_f1 for title in titles]),
        rouge_2=fmean(title.rouge_2 for title in titles),
        rouge_l=fmean(title.rouge_l for title in titles),
        unsupported_titles=_unsupported(titles),
        f1_by_confidence=statistics.means_by_third([r[0] for r in rated], [r[1] for r in rated]),
    )


def _with_comparison(score: Score, stories: Sequence[ScoredStory], first: str) -> Score:
    if not stories:
        return score
    ours, theirs = (
        [getattr(story.titles[method], score.measure) for story in stories]
        for method in (score.method, first)
    )
    f_statistic, f_test_p = statistics.f_test(ours, theirs) or (None, None)
    return replace(
        score,
        compared_with=first,
        difference=fmean(ours) - fmean(theirs),
        paired_p=statistics.paired_test(ours, theirs),
        f_statistic=f_statistic,
        f_test_p=f_test_p,
    )


def _with_speech(score: Score, tally: Tally) -> Score:
    if tally.errors:
        score = replace(score, character_error=sum(tally.errors, Errors(0, 0)).rate)
    heard = [story for story in tally.stories if story.spoken]
    # Where some recordings have a written text, both figures are for just those.
    paired = [story for story in heard if score.method in story.written]
    spoken = [story.spoken[score.method] for story in paired or heard]
    if not spoken:
        return score
    written = [story.written[score.method] for story in paired]
    return replace(
        score,
        speech_stories=len(spoken),
        speech_f1=fmean(getattr(title, score.measure) for title in spoken),
        text_f1=fmean(getattr(title, score.measure) for title in written) if written else None,
        speech_unsupported_titles=_unsupported(spoken),
    )


def _with_boundaries(score: Score, tally: Tally) -> Score:
    if not tally.boundaries:
        return score
    score = replace(
        score,
        pk=fmean(tally.pks),
        reference_stories=len(tally.matches),
        matched_stories=sum(tally.matches),
    )
    pooled = sum(tally.boundaries, Overlap(0, 0, 0))
    if not pooled.found and not pooled.expected:
        return score
    return replace(
        score,
        boundary_precision=pooled.precision,
        boundary_recall=pooled.recall,
        boundary_f1=pooled.f1,
    )


def _with_topics(score: Score, tally: Tally) -> Score:
    if not tally.topics:
        return score
    right = (scored_characters(label) == scored_characters(found) for label, found in tally.topics)
    return replace(score, topic_stories=len(tally.topics), topic_accuracy=fmean(right))


def _unsupported(titles: Iterable[ScoredTitle]) -> int | None:
    checked = [title.unsupported for title in titles if title.unsupported is not None]
    return sum(map(bool, checked)) if checked else None
