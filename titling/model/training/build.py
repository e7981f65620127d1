"""The order of training, from stories to a stored model."""

from collections import Counter
from collections.abc import Callable, Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import TypeVar

import numpy as np

from lm.estimation import Pruning
from textproc.language import detect_language
from textproc.sequences import MARK
from textproc.topics import fit_topics
from textproc.vocabulary import Vocabulary
from textproc.words import SEGMENTERS
from titling.model.loaded import DEFAULT_FOLDER, Model, default_model
from titling.model.model_folder import Parts, building
from titling.model.training.corpus import SegmentedCorpus, find_phrases, join_phrases, segment
from titling.model.training.house import write_house
from titling.model.training.pairs import Pairs
from titling.model.training.papers import Papers, count_pairs, fewest_stories
from titling.model.training.topic_states import write_topic_states
from titling.model.training.trigrams import fit_trigram
from titling.model.training.trim import copy_trim, write_trim
from titling.title import Example, ModelError, OnProgress, TrainSettings

Result = TypeVar("Result")

FEWEST_TITLED = 10
_LANGUAGE_SAMPLE = 500
_CHARACTERS_FOR_LANGUAGE = 30_000_000  # about half of what the default model learned from


def _has_words(text: str | None) -> bool:
    return any(map(str.isalnum, text or ""))


def main_language(examples: Sequence[Example]) -> str:
    sample = examples[:: 1 + len(examples) // _LANGUAGE_SAMPLE]
    language = Counter(detect_language(example.text) for example in sample).most_common(1)[0][0]
    if language not in ("zh", "en"):
        raise ModelError("the corpus seems to be neither Chinese nor English; name its language")
    return language


def _facts(examples: Sequence[Example], settings: TrainSettings) -> dict[str, object]:
    titled = sum(_has_words(example.title) and _has_words(example.text) for example in examples)
    if titled < FEWEST_TITLED:
        raise ModelError(
            f"the corpus has {titled} stories with both a text and a title; "
            f"training needs at least {FEWEST_TITLED}"
        )
    if settings.segmenter not in SEGMENTERS:
        raise ModelError(f"there is no segmenter {settings.segmenter!r}; choose jieba or longest")
    return {
        "language": settings.language or main_language(examples),
        "segmenter": settings.segmenter,
        "key_phrases": settings.key_phrases,
        "figures_only": settings.figures_only,
        "stories": len(examples),
        "titled_stories": titled,
    }


def _write_words(parts: Parts, words: SegmentedCorpus) -> tuple[Vocabulary, np.ndarray]:
    small = parts.facts["figures_only"]
    vocabulary, numbers = words.vocabulary(fewest_stories(parts), 130_000 if small else 400_000)
    if not vocabulary:
        raise ModelError("the corpus's stories share too few words to learn from; add more")
    parts.write_lines("words", vocabulary.words)
    parts.write_arrays("words", stories=vocabulary.stories)
    return vocabulary, numbers


def _write_trigram(
    parts: Parts, words: SegmentedCorpus, vocabulary: Vocabulary, numbers: np.ndarray
) -> None:
    limits = (800_000, 400_000) if parts.facts["figures_only"] else (1_200_000, 700_000)
    pruning = Pruning(fewest_stories(parts), *limits)
    parts.pack("news.arpa", fit_trigram(words.texts, numbers, vocabulary.words, pruning))


def _write_topics(
    parts: Parts,
    examples: Sequence[Example],
    words: SegmentedCorpus,
    idf: np.ndarray,
    numbers: np.ndarray,
) -> np.ndarray:
    """Store the classifier, and return each story's topic: its own, or else the classifier's."""
    labelled = [row for row, example in enumerate(examples) if example.topic]
    parts.facts["topics"] = []
    if not labelled:
        return np.full(len(examples), -1, np.int32)
    stories, taught = (
        text.where(text.ids > MARK).renumbered(numbers)
        for text in (words.texts, words.with_titles(labelled))
    )
    labels = [examples[row].topic or "" for row in labelled]
    classifier = fit_topics(taught, labels, idf)
    parts.write_arrays("topics", weights=classifier.weights, biases=classifier.biases)
    parts.facts["topics"] = list(classifier.topics)
    topics = classifier.classify(stories, idf).astype(np.int32)
    topics[labelled] = [classifier.topics.index(label) for label in labels]
    return topics


def _write_phrases(parts: Parts, words: SegmentedCorpus) -> SegmentedCorpus:
    phrases = find_phrases(words, parts.facts["language"]) if parts.facts["key_phrases"] else []
    terms = join_phrases(words, phrases)
    parts.write_lines("phrases", terms.spellings[len(words.spellings) :])
    return terms


def _write_splitter(
    parts: Parts, examples: Sequence[Example], default: Model | None, settings: TrainSettings
) -> None:
    from textproc.segments import fit_splitter

    texts, dates = [example.text for example in examples], [example.date for example in examples]
    fallback = default.splitter if default else None
    splitter = fit_splitter(
        texts, dates, parts.facts["language"], fallback, settings.marked_bulletins
    )
    (parts.folder / "splitter").mkdir()
    splitter.save(parts.folder / "splitter")


def _default_model(language: str, folder: Path) -> Model | None:
    """The model that a small corpus starts from, unless that is the one being built."""
    if folder.resolve() == DEFAULT_FOLDER.resolve():
        return None
    default = default_model()
    return default if default.language == language else None


def _inherited(examples: Sequence[Example]) -> list[str]:
    """What the default model knows better than this corpus can teach."""
    lacks = {
        "language": sum(len(example.text) for example in examples) < _CHARACTERS_FOR_LANGUAGE,
        "topics": not any(example.topic for example in examples),
    }
    return [part for part, is_lacking in lacks.items() if is_lacking]


def _side_by_side(
    jobs: int | None, main: Callable[[], Result], other: Callable[[], None]
) -> Result:
    """Run two stages that share nothing. Their time goes to NumPy and xz, which free the GIL."""
    if jobs == 1:
        other()
        return main()
    with ThreadPool(1) as pool:  # unlike an executor, it doesn't hold up Ctrl-C
        pending = pool.apply_async(other)
        result = main()
        pending.get()
    return result


def _write_text_models(
    parts: Parts, examples: Sequence[Example], words: SegmentedCorpus, jobs: int | None
) -> tuple[Papers, Pairs]:
    """Store all that comes before the title methods: words, trigram, topics and key phrases."""
    vocabulary, numbers = _write_words(parts, words)

    def write_terms() -> tuple[Papers, Pairs]:
        topics = _write_topics(parts, examples, words, vocabulary.idf, numbers)
        papers = Papers(parts, examples, _write_phrases(parts, words))
        pairs = count_pairs(parts, papers.terms, topics)
        papers.describe(pairs)
        return papers, pairs

    return _side_by_side(
        jobs, write_terms, lambda: _write_trigram(parts, words, vocabulary, numbers)
    )


def build_model(
    examples: Sequence[Example], folder: Path, settings: TrainSettings, report: OnProgress
) -> None:
    jobs = settings.jobs
    with building(folder, _facts(examples, settings)) as parts:
        default = _default_model(parts.facts["language"], folder)
        parts.facts["inherits"] = _inherited(examples) if default else []
        report("Segmenting", 0)
        words, checksums = segment(
            examples, settings.segmenter, jobs, lambda done: report("Segmenting", done * 0.2)
        )
        parts.write_arrays("seen", gaps=np.diff(np.unique(checksums), prepend=0))
        report("Learning the trigram, topics and key phrases", 0.2)
        papers, pairs = _write_text_models(parts, examples, words, jobs)
        if default and not settings.learn_trim:
            copy_trim(default, parts)
        elif parts.facts["language"] == "zh":
            write_trim(papers, words, pairs, default, jobs, report)

        def write_the_rest() -> None:
            papers.write_signals(pairs)
            _write_splitter(parts, examples, default, settings)

        report("Fitting the papers' methods and the story splitter", 0.83)
        _side_by_side(jobs, write_the_rest, lambda: papers.write_other_tables(pairs))
        if default and default.language == "zh":
            write_house(parts, examples, settings, report)
            write_topic_states(parts, examples, settings, report)
        report("Saving", 0.99)
    report("Done", 1)
