"""The figures from which the forests judge a story's units and the joins between them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from textproc.tags import part_of_speech
from titling.story import AnalysedStory
from titling.trim.clauses import Clause, find_clauses
from titling.trim.edits import Cut
from titling.trim.grammar import CHINESE
from titling.trim.scorers import WORD_STATISTICS
from titling.trim.statements import find_statements
from titling.trim.units import Role, Unit, find_units

_TAGS = {
    tag: n for n, tag in enumerate("n nr nrt ns nt nz j l i vn v a b m q t f s r d p eng".split())
}
_MARKS = {mark: n for n, mark in enumerate(["", ",", " ", ";", ":", "。", "\n", "!", "?"])}
_QUERY_TERMS = 40

Columns = dict[str, np.ndarray]
_OWN = (
    "role count fluency length character_count tag negates_or_hedges first_place since_first "
    "opening_pair_count closing_pair_count last_place"
).split()
_SIGNALS = "nbl nbl_by_count ir phrase_length word_votes pair_votes next_pair_votes".split()
_CLAUSE = (
    "clause sentence paragraph place_in_sentence clause_length clause_mark claim first_role "
    "last_role verbs names numbers has_day from_clause_start to_clause_end"
).split()
_STORY = (
    "is_traditional story_length paragraph_length topic nearest_similarity "
    "nearest_title_length lead_length"
).split()
_NEXT_TO, _NEXT_BUT_ONE = "role count fluency kept rarity verb title_use", "role count kept"
_NEIGHBOURS = {
    -1: _NEXT_TO.split(),
    1: _NEXT_TO.split(),
    -2: _NEXT_BUT_ONE.split(),
    2: _NEXT_BUT_ONE.split(),
}


def _named(names: Sequence[str], table: np.ndarray) -> Columns:
    return dict(zip(names, table.T, strict=True))


def _shifted(values: np.ndarray, step: int, clause_of: np.ndarray) -> np.ndarray:
    """Each unit's neighbour's values, or -1 where that is in another clause."""
    places = np.clip(np.arange(len(values)) + step, 0, len(values) - 1)
    inside = (clause_of[places] == clause_of) & (places == np.arange(len(values)) + step)
    return np.where(inside[:, None], values[places], -1)


def _group_means(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return (np.bincount(groups, values) / np.maximum(np.bincount(groups), 1))[groups]


class StoryFeatures:
    """A story's units, clauses and statements, with a row of figures for each unit."""

    def __init__(self, story: AnalysedStory, use_signals: bool = True) -> None:
        self.story = story
        self.weights = story.model.trim
        self.grammar = CHINESE
        self.use_signals = use_signals and self.weights.style["signals"]
        every = find_units(story.text, self.grammar, self.weights)
        self.clauses = find_clauses(every, self.grammar, lambda: story.model.general.news_lm)
        self.statements = find_statements(self.clauses, self.grammar)
        self.units = [unit for clause in self.clauses for unit in clause.units]
        for index, unit in enumerate(self.units):
            unit.index = index
        self.clause_of = np.repeat(
            np.arange(len(self.clauses)), [len(c.units) for c in self.clauses]
        )
        self.lm_words = [[self.weights.lm_word(word) for word in u.words] for u in self.units]
        self.letters = ["".join(unit.words) for unit in self.units]

    @cached_property
    def story_figures(self) -> list[float]:
        story = self.story
        nearest = story.neighbours[:5] if self.use_signals else []
        return [
            story.script == "traditional",
            len(story.body),
            len(story.body) / (story.body.count("\n") + 1),
            story.topic if self.use_signals else np.nan,
            nearest[0].similarity if nearest else np.nan,
            float(np.mean([len(n.terms) for n in nearest])) if nearest else np.nan,
            sum(len(c.text) for c in self.clauses if c.sentence == 0),
        ]

    def _neighbour_votes(self) -> tuple[dict[str, float], dict[str, float]]:
        """The weighted share of the neighbours' titles with each word, and each word pair."""
        words: Counter[str] = Counter()
        pairs: Counter[str] = Counter()
        total = sum(neighbour.similarity**2 for neighbour in self.story.neighbours)
        for neighbour in self.story.neighbours:
            title, vote = " ".join(neighbour.terms).split(" "), neighbour.similarity**2 / total
            words.update(dict.fromkeys(title, vote))
            pairs.update(dict.fromkeys(map(str.__add__, title, title[1:]), vote))
        return dict(words), dict(pairs)

    def _signals(self) -> Columns:
        """What the papers' methods make of each unit."""
        if not self.use_signals:
            return _named(_SIGNALS, np.full((len(self.units), len(_SIGNALS)), np.nan))
        story = self.story
        weights = story.tf * story.idf
        weights[weights < np.sort(weights)[-_QUERY_TERMS:].min(initial=np.inf)] = 0
        scores = np.append(story.associated("ir", weights), [0])
        retrieved = scores[story.model.title_columns[story.numbers]] / (scores.max() or 1)
        figures = np.column_stack([story.title_rates, story.title_rates * story.tf, retrieved])
        places = {term: place for place, term in enumerate(story.counts)}
        term_at, size_at = np.full((2, len(story.text.tokens)), -1)
        for term, first, stop in story.term_spans:
            term_at[first:stop], size_at[first:stop] = places[term], stop - first
        firsts = [unit.first + (unit.role == Role.QUOTED) for unit in self.units]
        words, pairs = self._neighbour_votes()
        heads = [unit.head for unit in self.units]
        before = [pairs.get(a + b, 0) for a, b in zip(["", *heads], heads, strict=False)]
        votes = [[words.get(head, 0) for head in heads], before, [*before[1:], 0]]
        figures = np.vstack([figures, np.zeros(3)])
        return _named(
            _SIGNALS, np.column_stack([figures[term_at[firsts]], size_at[firsts], *votes])
        )

    def _own_figures(self) -> Columns:
        opening, counts = self.story.text.normalised.text[:3000], Counter(self.story.text.tokens)
        pairs = Counter(map(str.__add__, opening, opening[1:]))
        characters = Counter(opening)
        words = " ".join(words[0] if words else "<unk>" for words in self.lm_words)
        fluency = self.weights.title_lm.kenlm.full_scores(words, eos=False)
        first_seen: dict[str, int] = {}
        rows = []
        for unit, (score, order, _) in zip(self.units, fluency, strict=True):
            head, first = unit.head, first_seen.setdefault(unit.text, unit.index)
            rows.append((
                unit.role, counts[head], order + score / 10, len(unit.text), characters[head[-1]],
                _TAGS.get(part_of_speech(head), -1), unit.negates + 2 * unit.hedges,
                first, unit.index - first,
                pairs.get(head[:2], 0), pairs.get(head[-2:], 0), opening.rfind(head) / len(opening),
            ))  # fmt: skip
        return _named(_OWN, np.array(rows, np.float32))

    def _clause_figures(self, clause: Clause, kinds: dict[int, int]) -> tuple[float, ...]:
        roles = [unit.role for unit in clause.units]
        return (
            clause.number, clause.sentence, clause.paragraph, clause.position, len(roles),
            _MARKS.get(clause.mark, -1), kinds.get(clause.number, -1), roles[0], roles[-1],
            roles.count(Role.VERB), roles.count(Role.NAME), roles.count(Role.NUMBER),
            Role.DAY in roles, clause.units[0].index, clause.units[-1].index,
        )  # fmt: skip

    def _clause_columns(self) -> Columns:
        kinds = {s.clause.number: 2 * bool(s.claim) + s.may_be_claim for s in self.statements}
        table = np.array([self._clause_figures(c, kinds) for c in self.clauses])[self.clause_of]
        table[:, -2:] = np.abs(table[:, -2:] - np.arange(len(self.units))[:, None])
        return _named(_CLAUSE, table)

    def _context(self, columns: Columns) -> Columns:
        weight = columns["rarity"] * np.log1p(columns["count"])
        worth = weight * columns["kept"]
        clause_worth = _group_means(worth, self.clause_of)
        return {
            "place": np.arange(len(self.units)),
            "weight": weight / (weight.max() or 1),
            "worth": worth / (worth.max() or 1),
            "clause_worth": clause_worth / (clause_worth.max() or 1),
            "clause_kept": _group_means(columns["kept"], self.clause_of),
            "clause_repeated": _group_means(columns["count"] > 1, self.clause_of),
            "clause_fluency": _group_means(columns["fluency"], self.clause_of),
            "sentence_worth": _group_means(worth, columns["sentence"].astype(int)),
            "clause_votes": _group_means(np.nan_to_num(columns["word_votes"]), self.clause_of),
        }

    @cached_property
    def columns(self) -> Columns:
        """Stored forests know these by their order, so a new one can only go last."""
        statistics = self.weights.statistics[[unit.row for unit in self.units]]
        columns = self._own_figures() | _named(WORD_STATISTICS, statistics)
        columns |= self._signals() | self._clause_columns()
        columns |= self._context(columns)
        for step, names in _NEIGHBOURS.items():
            table = np.column_stack([columns[name] for name in names])
            shifted = _shifted(table, step, self.clause_of)
            columns |= _named([f"{name}{step:+}" for name in names], shifted)
        return columns | _named(_STORY, np.tile(self.story_figures, (len(self.units), 1)))

    @cached_property
    def rows(self) -> np.ndarray:
        return np.column_stack(list(self.columns.values())).astype(np.float32)

    def join_rows(self, joins: list[tuple[list[Unit], int, int, Cut]]) -> np.ndarray:
        """A row for each cut of units[a:b], which joins the units on either side of it."""
        model, figures, places = self.weights.title_lm, [], []
        for units, a, b, cut in joins:
            left, right = self.lm_words[units[a - 1].index], self.lm_words[units[b].index]
            apart = model.score(left, False, False) + model.score(right, False, False)
            roles = [unit.role for unit in units[a:b]]
            figures.append((
                cut, b - a, model.score(left + right, False, False) - apart, a, len(units) - b,
                roles.count(Role.VERB), roles.count(Role.NAME), roles.count(Role.NUMBER),
                self.story.body.count(units[a - 1].text + units[b].text, 0, 3000),
            ))  # fmt: skip
            places.append([units[place].index for place in (a - 1, a, b - 1, b)])
        if not joins:
            return np.zeros((0, 0), np.float32)
        edges = self.rows[:, : len(_OWN) + len(WORD_STATISTICS)][places].reshape(len(joins), -1)
        return np.column_stack([figures, edges]).astype(np.float32)
