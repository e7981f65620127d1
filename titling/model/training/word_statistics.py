"""Counts what each word does in stories and in titles, for `trim`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from lm.estimation import Pruning
from textproc.sequences import BREAK, MARK, Sequences
from textproc.tags import ORGANISATION, PLACE, word_kind
from titling.model.model_folder import Parts
from titling.model.training.corpus import SegmentedCorpus
from titling.model.training.trigrams import fit_trigram
from titling.trim.grammar import CHINESE
from titling.trim.scorers import WORD_STATISTICS, word_class, word_key

MOST_WORDS = 60_000
_FEWEST_STORIES = 3
_LEAD_WORDS = 40
_SMOOTHING = 8.0
_FEWEST_TITLES = 5
_FEWEST_ABBREVIATIONS = 12
_LEAST_ABBREVIATED = 0.1
_LEAST_OWN = 0.1


def _keyed(
    words: SegmentedCorpus, rows: np.ndarray, stories: np.ndarray, fewest: int
) -> SegmentedCorpus:
    """The chosen stories, with numbers merged and rare words replaced by their classes."""
    least = max(fewest, np.sort(stories)[-MOST_WORDS:][0] + (len(stories) > MOST_WORDS))
    numbers = {",": BREAK, "、": MARK}
    renumbering = [BREAK, MARK]
    for word, count in zip(words.spellings[2:], stories[2:].tolist(), strict=True):
        own = count >= least or word[0].isdigit()
        key = word_key(word) if own else word_class(word) if count else "<n>"
        renumbering.append(numbers.setdefault(key, len(numbers)))
    texts, titles = (
        t.take(rows).renumbered(np.array(renumbering)) for t in (words.texts, words.titles)
    )
    return SegmentedCorpus(list(numbers), texts, titles)


def _in_title(corpus: SegmentedCorpus) -> np.ndarray:
    """For each word of each text, whether the story's title has it."""
    found = np.zeros(len(corpus.texts.ids), bool)
    marked = np.zeros(len(corpus.spellings), bool)
    for row, start in enumerate(corpus.texts.offsets[:-1].tolist()):
        text, title = corpus.texts[row], corpus.titles[row]
        marked[title] = True
        found[start : start + len(text)] = marked[text]
        marked[title] = False
    return found & (corpus.texts.ids > MARK)


def _statistics_table(corpus: SegmentedCorpus) -> np.ndarray:
    size, grammar = len(corpus.spellings), CHINESE
    text, title, kept = corpus.texts.ids, corpus.titles.ids, _in_title(corpus)

    def rate(ids: np.ndarray, hits: np.ndarray) -> np.ndarray:
        prior = _SMOOTHING * hits.mean() if len(hits) else 0
        return (np.bincount(ids[hits], minlength=size) + prior) / (
            np.bincount(ids, minlength=size) + _SMOOTHING
        )

    def among(words: frozenset[str]) -> np.ndarray:
        return np.array([word in words for word in corpus.spellings])[text]

    lead = np.arange(len(text)) - corpus.texts.offsets[corpus.texts.rows] < _LEAD_WORDS
    opens = np.diff(corpus.titles.rows, prepend=-1) > 0
    stories = corpus.texts.counts(size).getnnz(axis=0)
    columns = {
        "rarity": np.log((len(corpus.texts) + 1) / (stories + 1)),
        "kept": rate(text, kept),
        "kept_from_lead": rate(text[lead], kept[lead]),
        "title_use": (np.bincount(title, minlength=size) + 0.5) / (stories + _SMOOTHING),
        "opens_title": rate(title, opens),
        "closes_title": rate(title, np.roll(title, -1) == BREAK),
        "verb": rate(
            text, np.roll(among(grammar.before_verbs), 1) | np.roll(among(grammar.after_verbs), -1)
        ),
        "after_de": rate(text, np.roll(among(frozenset({"的", "the"})), 1)),
        "opens_clause": rate(text, np.roll(text, 1) == BREAK),
        "closes_clause": rate(text, np.roll(text, -1) == BREAK),
        "next_kept": rate(text, np.roll(kept, -1)),
        "previous_kept": rate(text, np.roll(kept, 1)),
    }
    table = np.column_stack([columns[name] for name in WORD_STATISTICS])
    return np.round(np.vstack([table, np.median(table, axis=0)]), 2).astype(np.float16)


def _shortenings(name: str, title: list[str], story: set[str]) -> Iterator[tuple[str, str]]:
    """Where a title's word that the story lacks looks like the name, shortened; and the next."""
    for place, word in enumerate(title):
        if (word in story and len(word) > 1) or word[0] not in name:
            continue
        letters = iter(name)
        if 1 < len(word) < len(name) and all(letter in letters for letter in word):
            yield word, ""
        elif (
            word[0] == name[0]
            and word_kind(name) == PLACE
            and len(name) < 6
            and name[-1] not in "市省区县"
        ):
            following = "".join(title[place:])[1:3]
            first = word[1:] or "".join(title[place + 1 : place + 2])
            if first in story or first == "称":
                yield word[0], following[: len(first)]


def _abbreviations(words: SegmentedCorpus, rows: np.ndarray, stories: np.ndarray) -> Iterator[str]:
    """Lines of a name, its short form, and what may follow that."""
    spellings = words.spellings
    often = np.flatnonzero(stories >= _FEWEST_ABBREVIATIONS).tolist()
    names = {
        n
        for n in often
        if len(spellings[n]) > 1 and word_kind(spellings[n]) in (PLACE, ORGANISATION)
    }
    in_titles: Counter[str] = Counter()
    followers: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in rows.tolist():
        lead, title = words.texts[row][: 2 * _LEAD_WORDS].tolist(), words.titles[row].tolist()
        story, title_words = {spellings[n] for n in lead}, [spellings[n] for n in title]
        in_titles.update(set(title_words))
        for number in sorted(names.intersection(lead).difference(title)):
            for short, following in sorted(
                set(_shortenings(spellings[number], title_words, story))
            ):
                followers[spellings[number], short][following] += 1
    usual = {
        (name, short): after
        for (name, short), after in sorted(followers.items(), key=lambda item: item[1].total())
        if after.total() >= max(_FEWEST_ABBREVIATIONS, _LEAST_ABBREVIATED * in_titles[name])
    }
    initials = {short for _, short in usual if len(short) == 1}
    for (name, short), after in usual.items():
        common = sorted(word for word, count in after.items() if count >= _FEWEST_STORIES and word)
        # 中美 is two countries, and 联合国 means more than its 贸易和发展会议.
        is_pair = len(name) == 2 and name[1] in initials
        is_own = len(short) > 1 and after.total() >= _LEAST_OWN * in_titles[short]
        if is_own or (common and not is_pair):
            yield "\t".join([name, short, *common])


def write_word_statistics(parts: Parts, words: SegmentedCorpus, rows: np.ndarray) -> None:
    """Store the words' statistics, the title trigram and the abbreviations, from these stories."""
    size = len(words.spellings)
    stories = words.texts.take(rows).counts(size).getnnz(axis=0)
    corpus = _keyed(words, rows, stories, _FEWEST_STORIES)
    parts.write_lines("headline/words", corpus.spellings)
    parts.write_arrays("headline/habits", table=_statistics_table(corpus))
    parts.write_lines("headline/abbreviations", _abbreviations(words, rows, stories))

    untexted = SegmentedCorpus(
        words.spellings, Sequences.of([] for _ in range(len(words.texts))), words.titles
    )
    in_titles = words.titles.take(rows).counts(size).getnnz(axis=0)
    titles = _keyed(untexted, rows, in_titles, _FEWEST_TITLES)
    numbers = np.arange(len(titles.spellings)) - 2
    arpa = fit_trigram(titles.titles, numbers, titles.spellings[2:], Pruning(_FEWEST_STORIES))
    parts.pack("headline/titles.arpa", arpa)
