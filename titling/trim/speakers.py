"""The ways that a title can name whoever makes a claim."""

from titling.trim.edits import is_person, is_place
from titling.trim.grammar import Grammar
from titling.trim.units import NOMINAL, Role, Unit

_LONGEST = 14
_SPOKESMEN = ("发言人", "负责人", "官员")
_VAGUE = ("有关", "相关", "新闻", "一名", "一位")


def _length(units: list[Unit]) -> int:
    return sum(len(unit.text) for unit in units)


def _body_spoken_for(speaker: list[Unit]) -> list[Unit]:
    """外交部 from 外交部发言人某某."""
    place = next((i for i, unit in enumerate(speaker) if unit.text.endswith(_SPOKESMEN)), 0)
    body = speaker[:place] if speaker[place].text in _SPOKESMEN else []
    while body and body[-1].text in _VAGUE:
        body = body[:-1]
    return body


def _shorter_forms(speaker: list[Unit], grammar: Grammar) -> list[list[Unit]]:
    roles = [place for place, unit in enumerate(speaker) if grammar.role.search(unit.text)]
    if any(unit.guards or unit.role in (Role.DE, Role.NUMBER) for unit in speaker):
        return []
    forms = [_body_spoken_for(speaker)]
    name = speaker[roles[-1] + 1 :] if roles else []
    if name and 2 <= _length(name) <= 9 and all(unit.role in NOMINAL for unit in name):
        if any(map(is_person, name)) or len(name) == 1:
            forms.append(name)
        if len(roles) == 1 and roles[0] > 0 and speaker[0].text != "国家":
            forms.append(speaker[: roles[0] + 1])
    # A country speaks through its government, but not through its former or would-be leaders.
    post = "".join(unit.text for unit in speaker[1 : roles[0] + 1 if roles else None])
    is_state = grammar.official.search(post) and not any(
        mark in post for mark in "前原候反州市省党"
    )
    if is_place(speaker[0]) and is_state and len(post) <= 8:
        forms.append(speaker[:1])
    return forms


def _can_speak(unit: Unit, grammar: Grammar) -> bool:
    if unit.role in (Role.NAME, Role.QUOTED) or unit.text.isascii():
        return True
    return unit.role in NOMINAL and any(p.search(unit.text) for p in (grammar.role, grammar.body))


def speaker_forms(speaker: list[Unit], grammar: Grammar) -> list[list[Unit]]:
    """The speaker in full, by name, by post, or by the body or country spoken for."""
    forms = [speaker, *_shorter_forms(speaker, grammar)]
    return [
        form
        for form in forms
        if 1 < _length(form) <= _LONGEST
        and _can_speak(form[-1], grammar)
        and not grammar.pointer.match(form[0].text)
    ]
