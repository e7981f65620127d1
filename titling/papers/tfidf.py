"""The sentence with the highest sum of tf · idf (Chen and Lee, 2003)."""

from bisect import bisect_right

from textproc.sentences import split_sentences
from titling.lead import as_title
from titling.story import AnalysedStory
from titling.title import Title


def title(story: AnalysedStory) -> Title:
    sentences, ends = split_sentences(story.body), [0]
    for sentence in sentences:
        ends.append(story.body.index(sentence, ends[-1]) + len(sentence))
    weights = story.by_term(story.tf * story.idf)
    totals = [0.0] * len(sentences)
    for term, first, _ in story.term_spans:
        place = story.text.normalised.origins[story.text.starts[first]]
        totals[min(bisect_right(ends, place), len(sentences)) - 1] += weights[term]
    return as_title(sentences[totals.index(max(totals))])
