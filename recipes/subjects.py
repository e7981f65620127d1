"""Trains the heads for subjects and topics: python -m recipes.subjects DATA WORK."""

import csv
import io
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from recipes.shipping import ship
from recipes.state_cache import CachedBert
from recipes.subject_examples import (
    READ_BY_BERT,
    TopicalStory,
    corpus_stories,
    labelled_stories,
    read_labels,
)
from textproc.head_files import HEADS
from textproc.labeller import Labeller, term_counts, term_vector
from textproc.media_topics import MEDIA_TOPICS
from textproc.state_classifier import fit_state_classifier, pooled
from titling import Titler, load_model

DEV_LABELS = Path(__file__).parents[1] / "benchmarks" / "data" / "subjects_dev.tsv"
_FEWEST_STORIES = 3
_SECOND_SHARE, _DEFINITION_SHARE = 0.4, 0.5
_REGULARISATION = 30
_STEPS = 127
_TOPIC_WEIGHTS = (0.1, 0.15, 0.2, 0.3, 0.45, 0.7, 1.0)
_PUBLISHED_DEV_STORIES = 200


class Row(NamedTuple):
    story: TopicalStory
    label: int
    share: float = 1.0


def definitions(data: Path) -> Iterator[Row]:
    """IPTC's narrower terms, each as a short story on its top-level subject."""
    lines = (data / "standards" / "iptc_media_topics.tsv").read_text("utf-8").splitlines()
    for term in csv.DictReader(lines, delimiter="\t"):
        story = TopicalStory(term["code"], f"{term['name_zh']}：{term['definition_zh']}", None)
        yield Row(story, list(MEDIA_TOPICS).index(term["top_level"]), _DEFINITION_SHARE)


def fit_labeller(
    labels: Sequence[str], rows: list[Row], words_only: list[Row], bert: CachedBert
) -> Labeller:
    stories = dict.fromkeys(row.story for row in rows)
    counts = Counter(term for story in stories for term in term_counts(story.words))
    terms = sorted(term for term, count in counts.items() if count >= _FEWEST_STORIES)
    numbers = {term: number for number, term in enumerate(terms)}
    idf = np.log(len(stories) / np.array([counts[term] for term in terms]))
    every = rows + words_only
    columns, values = zip(
        *(term_vector(term_counts(row.story.words), numbers, idf) for row in every), strict=True
    )
    ends = np.cumsum([0, *map(len, columns)])
    table = csr_matrix(
        (np.concatenate(values), np.concatenate(columns), ends), (len(every), len(idf))
    )
    by_words = LogisticRegression(C=_REGULARISATION, tol=1e-3, max_iter=300)
    by_words.fit(table, [row.label for row in every], [row.share for row in every])
    first = set(list(stories)[:READ_BY_BERT])
    read = [row for row in rows if row.story in first]
    by_states = fit_state_classifier(
        np.array([pooled(bert.half_states(row.story.start)) for row in read]),
        np.array([row.label for row in read]),
        np.array([row.share for row in read]),
    )
    return Labeller(tuple(labels), numbers, idf, by_words.coef_.T, by_words.intercept_, by_states)


def ship_labeller(name: str, labeller: Labeller, factor: float = 1.0) -> None:
    step, file = np.abs(labeller.term_weights).max() / _STEPS, io.BytesIO()
    by_states = labeller.by_states.scaled(factor)
    np.savez_compressed(
        file,
        labels=np.array(labeller.labels),
        terms=np.frombuffer("\n".join(labeller.numbers).encode(), np.uint8),
        idf=labeller.idf.astype(np.float16),
        term_steps=np.round(labeller.term_weights / step).astype(np.int8),
        step=np.float32(factor * step),
        term_biases=(factor * labeller.term_biases).astype(np.float32),
        state_weights=by_states.weights,
        state_biases=by_states.biases,
    )
    ship(HEADS, f"{name}.npz", file.getvalue())


def _scores(labeller: Labeller, stories: list[TopicalStory], bert: CachedBert) -> np.ndarray:
    return np.array([labeller.scores(s.words, pooled(bert.half_states(s.start))) for s in stories])


def train_subjects(data: Path, dev: list[TopicalStory], bert: CachedBert) -> None:
    codes = list(MEDIA_TOPICS)
    rows = [
        Row(story, codes.index(code), share)
        for story in labelled_stories(data)
        for code, share in zip(story.subjects, (1.0, _SECOND_SHARE), strict=False)
    ]
    labeller = fit_labeller(codes, rows, list(definitions(data)), bert)
    found = _scores(labeller, dev, bert).argmax(1)
    right = np.mean([codes[best] in story.subjects for best, story in zip(found, dev, strict=True)])
    print(f"subjects: the first is acceptable for {right:.3f} of dev")
    ship_labeller("subjects", labeller)


def train_topics(data: Path, dev: list[TopicalStory], bert: CachedBert) -> None:
    """Its scores are added to the default model's, with the weight that does best on dev."""
    titler = Titler(load_model())
    topics = titler.model.own_topics
    rows = [Row(story, topics.index(story.topic or "")) for story in labelled_stories(data)]
    labeller = fit_labeller(topics, rows, [], bert)
    published = [story for story in corpus_stories(data / "corpus" / "dev").values() if story.topic]
    accuracies = []
    for stories in (dev, random.Random(0).sample(published, _PUBLISHED_DEV_STORIES)):
        ours, wanted = (
            _scores(labeller, stories, bert),
            [topics.index(s.topic or "") for s in stories],
        )
        by_words = np.array([titler.read(story.text).topic_scores for story in stories])
        accuracies.append(
            [np.mean((by_words + w * ours).argmax(1) == wanted) for w in (0, *_TOPIC_WEIGHTS)]
        )
    print(f"topics, model-labelled and published, by weight:\n{np.round(accuracies, 3)}")
    ship_labeller("topics", labeller, _TOPIC_WEIGHTS[np.sum(accuracies, 0)[1:].argmax()])


def main(data: Path, work: Path) -> None:
    dev, bert = read_labels(DEV_LABELS, data / "corpus" / "dev"), CachedBert(work)
    train_subjects(data, dev, bert)
    train_topics(data, dev, bert)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
