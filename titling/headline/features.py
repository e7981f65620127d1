"""The named figures from which the chooser judges a candidate."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import exp, log

import numpy as np
from scipy.special import expit

from titling.alignment import JOINERS, NOWHERE
from titling.excerpt import Excerpt
from titling.headline.candidates import HeadlineCandidate
from titling.headline.steps import TitleStyle
from titling.headline.writer import AlignedTitle, Writer
from titling.story import AnalysedStory
from titling.trim.choice import TrimCandidates

Features = dict[str, float]

_REPEATED = 0.25  # a character's chance of being in the editor's title twice, against once


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def expected_f1(title: str, chances: Mapping[str, float], editors_length: float) -> float:
    counts = Counter(letters(title))
    shared = sum(chances.get(c, 0.1) * (1 + _REPEATED * (n - 1)) for c, n in counts.items())
    return 2 * shared / (counts.total() + editors_length)


def _by_character(chances: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The mean of a character's first and best chances. Later places know less."""
    first: dict[str, float] = {}
    best: dict[str, float] = {}
    for character, chance in chances:
        first.setdefault(character, chance)
        best[character] = max(chance, best.get(character, 0))
    return {character: (first[character] + best[character]) / 2 for character in first}


def _trim_chances(trimmed: TrimCandidates | None) -> dict[str, float]:
    """Through these, the papers' nbl, ir and nearest neighbours have their say."""
    if trimmed is None:
        return {}
    units = zip(trimmed.builder.features.letters, trimmed.builder.chances.keep, strict=True)
    return _by_character((character, chance) for text, chance in units for character in text)


def _cuts(draft: AlignedTitle, excerpt: Excerpt) -> Features:
    """How the title was cut out of the story."""
    places = [place for place in draft.places if place != NOWHERE] or [0]
    jumps = [(a, b) for a, b in pairwise(places) if b != a + 1]
    glued = [(a, b) for a, b in pairwise(draft.places) if NOWHERE not in (a, b) and b != a + 1]
    clause, sentence = excerpt.clause_of, excerpt.sentence_of
    added = [c for c, place in zip(draft.text, draft.places, strict=True) if place == NOWHERE]
    starts, ends = [places[0], *(b for _, b in jumps)], [*(a for a, _ in jumps), places[-1]]
    after = excerpt.text[places[-1] + 1 : places[-1] + 2]
    return {
        "jumps": len(jumps),
        "jumps_back": sum(b <= a for a, b in glued),
        "clauses_glued": sum(clause[a] != clause[b] for a, b in glued),
        "sentences_glued": sum(sentence[a] != sentence[b] for a, b in glued),
        "sentences": len(set(sentence[places].tolist())),
        "words_entered_midway": sum(not excerpt.starts_word[place] for place in starts),
        "words_left_midway": sum(not excerpt.ends_word[place] for place in ends),
        "single_characters": len(set(starts) & set(ends)),
        "ends_with_its_clause": not after.isalnum(),
        "lateness": log(1 + sentence[places[0]]),
        "added_words": sum(character.isalnum() for character in added),
        "unread_characters": sum(character not in JOINERS for character in added),
    }


def _wording(draft: AlignedTitle, story: AnalysedStory) -> Features:
    """Its shape, and its fluency by the KenLM trigrams of titles and of news."""
    text, trim, size = draft.text, story.model.trim, len(letters(draft.text))
    halves = [story.segmenter.cut(half) for half in text.replace(":", " ").split()]
    count = sum(map(len, halves)) + len(halves)
    pairs = [pair for pair in pairwise(text) if all(map(str.isalpha, pair))]
    return {
        "length": size / 10,
        "shortness": max(0, 12 - size) / 10,
        "longness": max(0, size - 24) / 10,
        "has_two_halves": " " in text,
        "further_halves": max(0, text.count(" ") - 1),
        "has_speaker": ":" in text or "称" in text,
        "repeated_pairs": len(pairs) - len(set(pairs)),
        "title_trigram": sum(trim.title_lm.score(list(map(trim.lm_word, h))) for h in halves)
        / count,
        "news_trigram": sum(map(story.model.general.news_lm.score, halves)) / count,
    }


def _likelihood(steps: np.ndarray) -> Features:
    found = {}
    for style in TitleStyle:
        own, name = steps[style], style.name.lower()
        found[f"{name}_total"] = own.sum() / 10
        found[f"{name}_mean"] = own.mean()
        found[f"{name}_worst_step"] = own.min() / 5
        found[f"{name}_opening"] = own[0] / 5
        found[f"{name}_ending"] = own[-1] / 5
    return found


def describe(
    candidates: list[HeadlineCandidate],
    story: AnalysedStory,
    writer: Writer,
    trimmed: TrimCandidates | None,
) -> list[Features]:
    excerpt, length = writer.excerpt, exp(writer.log_length)
    chances = {
        style.name.lower(): _by_character(
            zip(excerpt.text, expit(writer.in_title[:, style]), strict=True)
        )
        for style in TitleStyle
    } | {"trim": _trim_chances(trimmed)}
    rows = []
    for candidate, steps in zip(
        candidates, writer.likelihoods([c.draft for c in candidates]), strict=True
    ):
        draft = candidate.draft
        row = _cuts(draft, excerpt) | _wording(draft, story) | _likelihood(steps)
        row |= {f"{name}_f1": expected_f1(draft.text, own, length) for name, own in chances.items()}
        row["is_trimmed"] = candidate.trim_rank is not None
        row["is_trims_best"] = candidate.trim_rank == 0
        row["length_gap"] = log(max(len(letters(draft.text)), 1) / length) ** 2
        row["spelled_excess"] = (len(letters(candidate.text)) - len(letters(draft.text))) / 10
        rows.append(row)
    _add_agreement(rows, candidates)
    return [{name: float(value) for name, value in row.items()} for row in rows]


def _add_agreement(rows: list[Features], candidates: list[HeadlineCandidate]) -> None:
    """How each stands among the others: what many candidates say is likelier to be the news."""
    pairs = [set(pairwise(letters(candidate.draft.text))) for candidate in candidates]
    votes = Counter(pair for own in pairs for pair in own)
    best = {
        name: max(row[name] for row in rows) for name in ("published_f1", "filed_f1", "filed_total")
    }
    for row, own in zip(rows, pairs, strict=True):
        row["agreement"] = sum(votes[pair] for pair in own) / len(rows) / max(len(own), 1)
        row |= {f"{name}_behind_best": value - row[name] for name, value in best.items()}
