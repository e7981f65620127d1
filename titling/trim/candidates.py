"""Builds whole titles from phrases: with their speakers, abbreviated, and alone or in pairs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from textproc.tags import part_of_speech
from titling.trim.checks import (
    has_subject,
    is_subordinate,
    lacks_its_message,
    main_verb,
    points_outside,
)
from titling.trim.clauses import Clause
from titling.trim.compose import Chances, Compression
from titling.trim.edits import is_person
from titling.trim.features import StoryFeatures
from titling.trim.grammar import Grammar
from titling.trim.pairing import Link, as_second, link
from titling.trim.speakers import speaker_forms
from titling.trim.spelling import TitleSpeller, Units
from titling.trim.statements import Claim
from titling.trim.units import NOMINAL, Role, Unit

MOST_SINGLE = 14
MOST_PAIRED = 16
MOST_LABELLED = 4
_FIRSTS, _SECONDS, _LABELS = 7, 3, 3
_SHORTEST = 6
_STRETCH = 1.4
_FAILED_CHECK_COST = 0.05
_REPEATED = 0.25  # a character's chance of being in the editor's title twice, against once


class Candidate(NamedTuple):
    phrases: tuple[Compression, ...]
    speaker: Units = ()
    said: str = ""
    link: Link = Link.NONE
    second_speaker: Units | None = None
    label: Units = ()  # a noun phrase in front, which names the event
    abbreviated: bool = False
    text: str = ""
    overlap: float = 0.0  # how many characters it should share with the editor's title
    expected: float = 0.0  # and so its character F1
    failed_checks: int = 0

    @property
    def units(self) -> list[Unit]:
        body = (unit for phrase in self.phrases for unit in phrase.units)
        return [*self.label, *self.speaker, *(self.second_speaker or ()), *body]


def _letters(units: Sequence[Unit]) -> str:
    return "".join(["".join(unit.words) for unit in units])


def _speaker_is_subject(phrase: Compression, grammar: Grammar) -> bool:
    statement, opening = phrase.statement, phrase.units[0]
    is_own = statement.opens_claim or opening.text in grammar.modals
    return bool(statement.claim) and is_own and opening.role in (Role.VERB, Role.ADVERB)


class Builder:
    def __init__(self, features: StoryFeatures, chances: Chances) -> None:
        self.features, self.chances = features, chances
        self.grammar, self._speller = features.grammar, TitleSpeller(features.story)
        style, script = features.weights.style, features.story.script == "traditional"
        usual, self._editors_length = style["longest"][script], style["lengths"][script]
        # One statement may run longer than usual: a long title is better than half of one.
        stretched = round(_STRETCH * usual)
        self.longest: int = min(features.story.settings.max_length or stretched, stretched)
        self._usual = min(usual, self.longest)
        self._chance: dict[str, float] = {}
        for unit in sorted(features.units, key=lambda unit: chances.keep[unit.index]):
            self._chance.update(dict.fromkeys(_letters([unit]), chances.keep[unit.index]))

    def _overlap(self, units: Sequence[Unit]) -> float:
        pieces = _letters(units)
        once, every = (
            sum(map(self._chance.__getitem__, p)) for p in (dict.fromkeys(pieces), pieces)
        )
        return once + _REPEATED * (every - once)

    def _text(self, c: Candidate) -> str:
        spell = self._speller.spell
        first, *rest = (
            spell(p.units, c.abbreviated) + "？" * (p.statement.clause.mark == "?")
            for p in c.phrases
        )
        speaker = spell(c.speaker, c.abbreviated, c.said) if c.speaker else ""
        if c.second_speaker:
            rest = [f"{spell(c.second_speaker, c.abbreviated)}：{rest[0]}"]
        label = [spell(c.label, c.abbreviated)] if c.label else []
        return " ".join([*label, speaker + c.said + first, *rest])

    def _finish(self, candidate: Candidate) -> Candidate:
        text, overlap = self._text(candidate), self._overlap(candidate.units)
        expected = 2 * overlap / (sum(map(str.isalnum, text)) + self._editors_length)
        return candidate._replace(text=text, overlap=overlap, expected=expected)

    def _failed_checks(self, phrase: Compression) -> int:
        units, grammar = phrase.units, self.grammar
        # Then its verb is one that we don't know.
        ends_a_title = self.chances.closes[units[-1].index] > 0.5
        grave = (
            not (has_subject(units) or _speaker_is_subject(phrase, grammar)),
            phrase.statement.is_subject,
            points_outside(units, grammar),
            is_subordinate(units, grammar),
            lacks_its_message(units, grammar),
        )
        # Reported speech with its subject lost would be pinned on the speaker.
        may_be_verb = part_of_speech(units[0].head) == "v" and units[0].role == Role.NOUN
        if may_be_verb and phrase.statement.claim and not phrase.statement.opens_claim:
            return 2 + 2 * sum(grave)
        verbless = (main_verb(units) is None) * (2 - ends_a_title)
        return 2 * sum(grave) + verbless + (len(_letters(units)) < _SHORTEST)

    def _speakers(self, claim: Claim) -> list[Units]:
        forms = [tuple(form) for form in speaker_forms(claim.speaker, self.grammar)]
        cost = self.chances.threshold
        return sorted(forms, key=lambda form: cost * len(_letters(form)) - self._overlap(form))[:2]

    def _said(self, claim: Claim) -> list[str]:
        if claim.verb:
            return [self._speller.word(claim.verb)]
        named = any(u.role == Role.NAME or self.grammar.role.search(u.text) for u in claim.speaker)
        forms = self.grammar.said if named else self.grammar.said[:1]
        return [self.features.story.in_own_script(said) for said in forms]

    def _singles(self, phrases: list[Compression]) -> Iterator[Candidate]:
        claims = {p.statement.claim for p in phrases if p.statement.claim}
        voices = {
            c: [(s, said) for s in self._speakers(c) for said in self._said(c)] for c in claims
        }
        for phrase in phrases:
            claim, failed_checks = phrase.statement.claim, self._failed_checks(phrase)
            for speaker, said in voices[claim] if claim else [((), "")]:
                echoes = bool(speaker) and _letters(phrase.units).startswith(_letters(speaker))
                yield self._finish(
                    Candidate((phrase,), speaker, said, failed_checks=failed_checks + echoes)
                )

    def _gain(self, first: Candidate, units: Units) -> float:
        """What adding these units is worth, in characters."""
        added = self._overlap([*first.units, *units]) - first.overlap
        return added - 0.9 * self.chances.threshold * len(_letters(units))

    def _pair(self, first: Candidate, second: Compression) -> Candidate | None:
        opening, claim, speaker = first.phrases[0], second.statement.claim, None
        if claim is not opening.statement.claim:
            # After one person's words, anything else would read as theirs too.
            if opening.statement.claim or not claim or claim.verb:
                return None
            speaker = next(iter(self._speakers(claim)), None)
            if speaker is None or _letters(speaker) in _letters(opening.units):
                return None
            if not (has_subject(second.units) or _speaker_is_subject(second, self.grammar)):
                return None
        found = link(opening, second, self.features.clauses, self.grammar)
        if found == Link.NONE or (first.failed_checks > 1 and found != Link.NEXT):
            return None
        if first.failed_checks > 1:  # half a statement, which the next clause may complete
            is_whole = has_subject(opening.units) or has_subject(second.units)
            is_whole = is_whole and not points_outside(opening.units, self.grammar)
            first = first._replace(failed_checks=1 if is_whole else first.failed_checks)
        return first._replace(phrases=(opening, second), link=found, second_speaker=speaker)

    def _pairs(self, firsts: list[Candidate], phrases: list[Compression]) -> Iterator[Candidate]:
        seconds = [second for p in phrases if (second := as_second(p, self.grammar))]
        seconds.sort(key=lambda phrase: -phrase.score)
        lengths = [sum(len(unit.text) for unit in second.units) for second in seconds]
        for first in firsts:
            room = self._usual - len(first.text) - 1
            fitting = [s for s, length in zip(seconds, lengths, strict=True) if length <= room][:16]
            if first.failed_checks > 1:  # only its next clause can complete it
                after = first.phrases[0].statement.clause.number + 1
                fitting = [s for s in fitting if s.statement.clause.number == after]
            fitting.sort(key=lambda second: -self._gain(first, second.units))
            pairs = filter(None, (self._pair(first, second) for second in fitting))
            yield from (self._finish(pair) for pair, _ in zip(pairs, range(_SECONDS), strict=False))

    def _noun_phrases(self, clauses: Iterable[Clause]) -> Iterator[Units]:
        for clause in clauses:
            run: list[Unit] = []
            for unit in [*clause.units, None]:
                if unit and unit.role in NOMINAL:
                    run.append(unit)
                    continue
                if run:
                    yield tuple(run)
                run = []

    def _names_an_event(self, run: Units) -> bool:
        return (
            4 <= len(_letters(run)) <= 18
            and len(run[0].text) > 1
            and bool(self.grammar.event.search(run[-1].words[-1]))
            and any(unit.role in (Role.NAME, Role.QUOTED) for unit in run)
            and not any(u.guards or is_person(u) or self.grammar.pointer.match(u.text) for u in run)
        )

    def _labelled(self, firsts: list[Candidate]) -> Iterator[Candidate]:
        """With the lead's event in front, which all of the story is about."""
        lead = (clause for clause in self.features.clauses if clause.sentence == 0)
        labels = list(filter(self._names_an_event, self._noun_phrases(lead)))
        for first in firsts[:_LABELS] if labels else []:
            label = max(labels, key=lambda label: self._gain(first, label))
            if not first.failed_checks and self._gain(first, label) > 0:
                yield self._finish(first._replace(label=label))

    def _best(self, candidates: list[Candidate], most: int) -> list[Candidate]:
        by_text = {candidate.text: candidate for candidate in reversed(candidates)}
        fitting = [c for c in by_text.values() if len(c.text) <= self.longest]
        return sorted(fitting, key=lambda c: _FAILED_CHECK_COST * c.failed_checks - c.expected)[
            :most
        ]

    def _abbreviated(self, candidates: list[Candidate]) -> list[Candidate]:
        chosen = [c for c in candidates if any(map(self._speller.may_abbreviate, c.units))]
        return [self._finish(candidate._replace(abbreviated=True)) for candidate in chosen]

    def build(self, phrases: list[Compression]) -> list[Candidate]:
        every = list(self._singles(phrases))
        singles = self._best(every, MOST_SINGLE)
        # A short first half leaves room for a second, so firsts are chosen by their own worth.
        cost = 1.2 * self.chances.threshold
        firsts = sorted(singles, key=lambda c: c.failed_checks + cost * len(c.text) - c.overlap)[
            :_FIRSTS
        ]
        chosen = singles + self._best(list(self._pairs(firsts, phrases)), MOST_PAIRED)
        chosen += self._best(list(self._labelled(firsts)), MOST_LABELLED)
        return self._best(chosen + self._abbreviated(chosen or every), 4 * MOST_SINGLE)

    def noun_phrase(self) -> str:
        """The best noun phrase, for when no statement fits: it asserts nothing, so it is true."""
        runs: list[Units] = []
        for clause in self.features.clauses:
            is_plain = not any(unit.guards for unit in clause.units)  # 疑似病例 is no 病例
            for run in self._noun_phrases([clause]):
                tails = [run[start:] for start in range(len(run))]
                runs += tails if is_plain else [(u,) for u in run if u.role == Role.NAME]
        fitting = [run for run in runs if len(self._speller.spell(run)) <= self.longest]
        return self._speller.spell(max(fitting, key=self._overlap, default=()))
