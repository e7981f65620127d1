"""Beam search for the writer's likeliest titles, in several styles and lengths at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from titling.alignment import JOINERS, NOWHERE
from titling.headline.steps import CHOICES, COPIED, END, FOREIGN, START, TitleStyle
from titling.headline.writer import AlignedTitle, Writer
from titling.reading import Reading

_NEVER_COPIED = ",。;!?\n |丨"
_CHARACTER_BONUS = 0.35  # without it, the shortest title is always the likeliest
_HOPELESS = 7.0  # nats behind a beam's best finished title
_SHORTEST = 4


class Beam(NamedTuple):
    style: TitleStyle
    length_class: int
    width: int


@dataclass(frozen=True)
class _Partial:
    beam: Beam
    draft: AlignedTitle
    score: float
    spelled_length: int
    last_place: int
    uses: np.ndarray
    hidden: np.ndarray

    @property
    def last_step(self) -> int:
        if not self.draft.text:
            return START
        return JOINERS.index(self.draft.text[-1]) if self.draft.places[-1] == NOWHERE else COPIED


def _joined_to_next(reading: Reading) -> np.ndarray:
    """Whether each character must be followed by the next: in numbers, foreign words and names."""
    excerpt, origins = reading.excerpt, np.array(reading.normalised.origins)
    is_whole = np.array([w[0].isascii() or w in reading.segmenter.names for w in excerpt.words])
    share_their_source = np.diff(origins)[: len(excerpt.text)] == 0
    return (is_whole[excerpt.word_of] & ~excerpt.ends_word) | share_their_source


class _BeamSearch:
    def __init__(self, writer: Writer, reading: Reading, longest: int) -> None:
        self._writer, self._excerpt, self._longest = writer, reading.excerpt, longest
        self._size = len(self._excerpt.text)
        self._joined = _joined_to_next(reading)
        spelled = np.diff(reading.normalised.origins)[: self._size]
        self._lengths = np.concatenate([spelled, [1] * len(JOINERS), [0, 0]])
        self._allowed = np.ones(self._size + CHOICES, bool)
        self._allowed[: self._size] = [c not in _NEVER_COPIED for c in self._excerpt.text]
        self._allowed[1 : self._size] &= ~self._joined[:-1]
        self._allowed[self._size + FOREIGN] = False
        self.finished: dict[Beam, dict[str, tuple[float, AlignedTitle]]] = {}

    def start(self, beam: Beam) -> _Partial:
        self.finished[beam] = {}
        uses, hidden = np.zeros(self._size, np.int64), np.zeros(self._writer.width, np.float32)
        return _Partial(beam, AlignedTitle("", ()), 0.0, 0, NOWHERE, uses, hidden)

    def _choices(self, partial: _Partial) -> np.ndarray:
        allowed = self._allowed.copy()
        if partial.last_step == COPIED and self._joined[partial.last_place]:
            allowed = np.arange(len(allowed)) == partial.last_place + 1
        allowed[: self._size] &= partial.uses < 2
        if partial.draft.text[-1:] in " :、":  # and at the start
            allowed[self._size + np.array([*map(JOINERS.index, " :、"), END])] = False
        allowed[self._size + END] &= len(partial.draft.text) >= _SHORTEST
        return allowed & (partial.spelled_length + self._lengths <= self._longest)

    def _extended(
        self, partial: _Partial, choice: int, score: float, hidden: np.ndarray
    ) -> _Partial:
        place, uses = choice if choice < self._size else NOWHERE, partial.uses
        character = JOINERS[choice - self._size] if place == NOWHERE else self._excerpt.text[place]
        if character != " ":
            uses = np.maximum(uses, self._excerpt.codes == ord(character))
        if place != NOWHERE:
            uses[place] = 2
        draft = AlignedTitle(partial.draft.text + character, (*partial.draft.places, place))
        length = partial.spelled_length + int(self._lengths[choice])
        last_place = partial.last_place if place == NOWHERE else place
        return _Partial(partial.beam, draft, score, length, last_place, uses, hidden)

    def step(self, partials: list[_Partial]) -> list[_Partial]:
        scores, hidden = self._writer.decode(
            last_places=np.array([[p.last_place] for p in partials]),
            last_steps=np.array([[p.last_step] for p in partials]),
            counts=np.array([[len(partials[0].draft.text)]]),
            uses=np.array([p.uses for p in partials])[:, None],
            styles=np.array([int(p.beam.style) for p in partials]),
            lengths=np.array([p.beam.length_class for p in partials]),
            hidden=np.array([p.hidden for p in partials])[None],
        )
        totals = scores[:, 0] + np.array([[p.score + _CHARACTER_BONUS] for p in partials])
        totals[~np.array(list(map(self._choices, partials)))] = -np.inf
        for partial, score in zip(partials, totals[:, self._size + END].tolist(), strict=True):
            if score > -np.inf:
                self.finished[partial.beam][partial.draft.text] = (score, partial.draft)
        totals[:, self._size + END] = -np.inf
        following = []
        for beam in self.finished:
            rows = [row for row, partial in enumerate(partials) if partial.beam == beam]
            following += self._best(
                beam, [partials[r] for r in rows], totals[rows], hidden[0, rows]
            )
        return following

    def _best(
        self, beam: Beam, partials: list[_Partial], totals: np.ndarray, hidden: np.ndarray
    ) -> list[_Partial]:
        floor = max((score for score, _ in self.finished[beam].values()), default=-np.inf)
        least = max(floor - _HOPELESS, totals.max(initial=-np.inf) - 2 * _HOPELESS)
        rows, choices = np.nonzero(totals > least)
        kept: dict[str, _Partial] = {}
        for n in np.argsort(-totals[rows, choices], kind="stable")[: 3 * beam.width].tolist():
            row, choice = int(rows[n]), int(choices[n])
            longer = self._extended(partials[row], choice, float(totals[row, choice]), hidden[row])
            kept.setdefault(longer.draft.text, longer)
            if len(kept) == beam.width:
                break
        return list(kept.values())


def search(
    writer: Writer, reading: Reading, beams: Sequence[Beam], longest: int
) -> list[AlignedTitle]:
    """Each beam's best titles, none over `longest` characters as the story spells them."""
    searching = _BeamSearch(writer, reading, longest)
    partials = [searching.start(beam) for beam in dict.fromkeys(beams)]
    while partials:
        partials = searching.step(partials)
    return [
        draft
        for beam, finished in searching.finished.items()
        for _, draft in sorted(finished.values(), reverse=True)[: beam.width + 1]
    ]
