"""Learns an archive's own topics from BERT's states, to add to what its words teach."""

import random
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np

from lm.bert import Bert
from textproc.normalise import normalise
from textproc.state_classifier import POOLED_CHARACTERS, fit_state_classifier, pooled
from titling.excerpt import labelled_body, opening
from titling.model.loaded import TOPIC_STATES
from titling.model.model_folder import Parts
from titling.title import Example, OnProgress, TrainSettings
from titling.workers import in_workers

MOST_FOR_BERT = 600
_WEIGHT = 0.2  # of its log-odds beside the word classifier's margins, if it read every story
_BATCH = 150


def pooled_text(text: str) -> str:
    """Only the states of a story's start are pooled, so training spares BERT the rest."""
    return normalise(opening(labelled_body(text)))[:POOLED_CHARACTERS]


def _mean_states(bert: Path, texts: list[str]) -> list[np.ndarray]:
    reader = Bert(bert)
    return [pooled(reader.states(pooled_text(text) or " ")) for text in texts]


def _sample(examples: Sequence[Example], topics: Sequence[str]) -> list[tuple[str, int]]:
    """Texts with their topics' numbers, a topic at a time so that small ones are all read."""
    by_topic: dict[str | None, list[tuple[str, int]]] = {topic: [] for topic in topics}
    numbers = {topic: number for number, topic in enumerate(topics)}
    for example in random.Random(0).sample(examples, len(examples)):
        if example.topic:
            by_topic[example.topic].append((example.text, numbers[example.topic]))
    return list(filter(None, chain.from_iterable(zip_longest(*by_topic.values()))))


def write_topic_states(
    parts: Parts, examples: Sequence[Example], settings: TrainSettings, report: OnProgress
) -> None:
    topics = parts.facts["topics"]
    if settings.bert is None or not 1 < len(topics) <= MOST_FOR_BERT // 2:
        return
    report("Learning the topics with BERT", 0.99)
    labelled = _sample(examples, topics)
    texts, labels = zip(*labelled[:MOST_FOR_BERT], strict=True)
    tasks = [
        (settings.bert, texts[start : start + _BATCH]) for start in range(0, len(texts), _BATCH)
    ]
    means = chain.from_iterable(in_workers(_mean_states, tasks, settings.jobs if tasks[1:] else 1))
    # The more stories the word classifier saw that BERT didn't, the more it knows.
    weight = _WEIGHT * (len(texts) / len(labelled)) ** 0.25
    classifier = fit_state_classifier(np.array(list(means)), np.array(labels)).scaled(weight)
    parts.write_arrays(TOPIC_STATES, weights=classifier.weights, biases=classifier.biases)
