"""Works out what each clause states and on whose word, so that it stays true out of context."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from titling.trim.checks import main_verb
from titling.trim.clauses import Clause, subject_of
from titling.trim.edits import is_person
from titling.trim.grammar import Grammar
from titling.trim.subjects import Sharing, shared_subjects
from titling.trim.units import NAMING, NOMINAL, Role, Unit

_ON_THE_WORD_OF = ("根据", "按照", "依据")  # 某某根据某部建议 is no suggestion of theirs
_ACCORDING_TO = ("据", "根据")


@dataclass(frozen=True, eq=False)
class Claim:
    """Someone's word. A title may repeat it only with the speaker; with none known, not at all."""

    speaker: list[Unit]
    verb: Unit | None = None  # a stance such as 否认, which must stay; None for plain saying


@dataclass(frozen=True)
class Statement:
    clause: Clause
    units: list[Unit]  # the clause's, after the subject that it shares with an earlier one
    claim: Claim | None
    may_be_claim: bool  # it may be the last speaker's word still
    opens_claim: bool  # it is the speaker's first clause, so with no subject it is about them
    is_subject: bool  # it only leads up to its verb, which comes after a comma
    borrowed: int = 0  # how many of the units are that subject's


def _speech_verb(clause: Clause, grammar: Grammar) -> Unit | None:
    """The verb of speech that ends the clause, if one does."""
    units = clause.units
    last = units[-1]
    if last.text in grammar.saying or last.text in grammar.stances:
        if (len(units) > 1 and units[-2].role == Role.DE) or clause.text.endswith(("来说", "是说")):
            return None
        if any(unit.text in _ON_THE_WORD_OF for unit in units[1:]):
            return None
        earlier = units[-2] if len(units) > 1 and units[-2].text in grammar.stances else None
        return earlier or last
    told = (unit for unit in units[-4:-1] if unit.text == "告诉")
    return next(told, last if last.text[-1] in "称说" and len(last.words) > 1 else None)


@dataclass
class _Reader:
    grammar: Grammar
    has_refutation: bool  # then even 网传… would mislead
    statements: list[Statement] = field(default_factory=list)
    last_speaker: list[Unit] = field(default_factory=list)
    last_subject: list[Unit] = field(default_factory=list)
    running: Claim | None = None  # the claim that the previous sentence ended in
    pending: bool = False  # its speaker has been named, and has said nothing yet
    just_introduced: bool = False
    paragraph: int = 0

    def _speaker(self, clause: Clause, verb: Unit, sentence_subject: list[Unit]) -> list[Unit]:
        units = [unit for unit in clause.units if unit.first < verb.first]
        if any(unit.negates for unit in units[-2:]):
            return []
        cited = bool(units) and units[0].text in _ACCORDING_TO
        subject = subject_of(units[cited:])
        text = "".join(unit.text for unit in subject)
        if not subject:
            has_nouns = any(unit.role in NOMINAL for unit in units)
            return [] if has_nouns else sentence_subject
        if self.grammar.pointer.match(text) or self.grammar.document.match(text):
            is_person = text in ("他", "她")
            return self.last_speaker if is_person else self.last_speaker or self.last_subject
        return subject

    def _claim_of(self, clause: Clause, sentence_subject: list[Unit]) -> Claim | None:
        """The claim that this clause introduces, if that is all it does."""
        if clause.text in ("据介绍", "报道称", "报道说", "报道指出", "报导指出"):
            return None
        verb = _speech_verb(clause, self.grammar)
        if verb is None:
            last = clause.units[-1]
            is_speaker = is_person(last) or self.grammar.role.search(last.text)
            return Claim(subject_of(clause.units)) if clause.mark == ":" and is_speaker else None
        speaker = self._speaker(clause, verb, sentence_subject)
        self.last_speaker = speaker
        return Claim(speaker, verb if verb.text in self.grammar.stances else None)

    def _opening_claim(self, clauses: list[Clause]) -> tuple[Claim | None, bool]:
        """The claim in force as a sentence begins, and whether one may be."""
        if self.pending:
            return self.running, False
        closing = _speech_verb(clauses[-1], self.grammar)
        speaker_is_last = len(clauses) > 1 and closing and closing.text in self.grammar.saying
        if speaker_is_last and clauses[0].quoted:
            return self._claim_of(clauses[-1], []), False
        if clauses[0].paragraph != self.paragraph or self.running is None:
            return None, False
        units = [unit for clause in clauses for unit in clause.units]
        if any(unit.role == Role.DAY and unit.head[0].isdigit() for unit in clauses[0].units):
            return None, False
        if clauses[0].quoted or any(self.grammar.first_person.match(u.text) for u in units):
            return Claim(self.running.speaker), False
        return None, True

    def read_sentence(self, clauses: list[Clause]) -> None:
        claim, may_be_claim = self._opening_claim(clauses)
        subject: list[Unit] = []
        shared = shared_subjects(clauses, self.grammar)
        coloured = self.pending = False
        for clause in clauses:
            introduced = self._claim_of(clause, subject)
            if introduced:
                # A claim inside another needs both speakers, which no title has room for.
                nested = claim and claim.speaker != introduced.speaker and clause is not clauses[-1]
                claim, may_be_claim = Claim([]) if nested else introduced, False
                self.pending = len(clauses) == 1 or clause.mark == ":"
            elif not (coloured or self.grammar.source.search(clause.text)):
                self.pending = False
                self._state(clause, claim, may_be_claim, shared)
            coloured = coloured or self._colours(clause, bool(introduced))
            subject, self.just_introduced = subject or subject_of(clause.units), bool(introduced)
        named = any(unit.role == Role.NAME for unit in subject)
        self.last_subject = subject if named else self.last_subject
        self.running = claim or (self.running if may_be_claim else None)
        self.paragraph = clauses[0].paragraph

    def _colours(self, clause: Clause, introduces: bool) -> bool:
        """Whether what follows in the sentence is conditional, expected or only rumoured."""
        patterns = [self.grammar.condition] + [self.grammar.forecast] * (not introduces)
        return bool(self.grammar.rumour.search(clause.text)) or any(
            pattern.match(unit.text) for unit in clause.units for pattern in patterns
        )

    def _state(
        self, clause: Clause, claim: Claim | None, may_be_claim: bool, shared: Sharing
    ) -> None:
        claim = claim or (Claim([]) if clause.quoted else None)
        conditional = any(self.grammar.condition.match(unit.text) for unit in clause.units)
        is_empty = NAMING.isdisjoint(unit.role for unit in clause.units)
        is_refuted = self.has_refutation and self.grammar.rumour.search(clause.text)
        if is_refuted and not self.grammar.refuted.search(clause.text):
            return
        if conditional or (claim and not claim.speaker):
            return
        is_apposition = clause.mark == "—" and clause.units[-1].role in NAMING
        is_subject = is_apposition or clause.number in shared.bare
        statement = Statement(
            clause, clause.units, claim, may_be_claim, self.just_introduced, is_subject
        )
        if not is_empty or main_verb(clause.units) is not None:
            self.statements.append(statement)
        if (found := shared.borrowers.get(clause.number)) and not self.just_introduced:
            subject, predicate = found
            self.statements.append(
                replace(statement, units=subject + predicate, borrowed=len(subject))
            )


def find_statements(clauses: list[Clause], grammar: Grammar) -> list[Statement]:
    """What can be said on its own. Conditions, rumours and unattributed claims can't."""
    reader = _Reader(grammar, any(grammar.refuted.search(clause.text) for clause in clauses))
    for _, sentence in groupby(clauses, key=lambda clause: clause.sentence):
        reader.read_sentence(list(sentence))
    return reader.statements
