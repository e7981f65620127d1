"""Script conversion for text that people will read.

OpenCC takes a name for ordinary words (范 becomes 範), and guesses badly between a Simplified
character's Traditional forms (只 or 隻). A name tagger and a classifier for each such character,
learned from Taiwanese news, put that right. The text's length is kept.
"""

import json
from collections.abc import Collection, Iterator, Mapping
from functools import cache

from textproc.head_files import HEADS
from textproc.script import Script, detect_script, in_script

FORMS_FILE = "traditional_forms.json"
# What these characters become in a name, whatever they become elsewhere.
_IN_NAMES: dict[Script, dict[str, str]] = {
    "traditional": {same: same for same in "范于余游涂郁朴姜谷沈卜岳朱曲占向仇松志里托秋家才凌征"}
    | {"钟": "鍾"},
    "simplified": {same: same for same in "乾著"},
}
_MARGIN = 1.0  # in log-odds: OpenCC's dictionary knows rare phrases that the news never used
_LEAST_NAME_CHANCE = 0.3
_ANY_DIGIT = str.maketrans("123456789", "000000000")

Forms = Mapping[str, Mapping[str, Mapping[str, float]]]  # by character, then form, then feature


def convert(text: str, script: Script) -> str:
    """Text that is mostly in that script already has only its stray characters converted."""
    converted = in_script(text, script)
    if converted == text or detect_script(text) == script:
        return converted
    if script == "traditional":
        return _with_names(text, with_likely_forms(text, converted, _shipped_forms()), script)
    return _with_names(text, converted, script)


def form_features(
    text: str, guess: str, characters: Collection[str]
) -> Iterator[tuple[int, list[str]]]:
    """For each place that holds one of the characters. `guess` is OpenCC's conversion."""
    import rjieba

    places = [place for place, character in enumerate(text) if character in characters]
    tagged = [pair for pair in rjieba.tag(text, False) for _ in pair[0]] if places else []
    padded = f"^^{text.translate(_ANY_DIGIT)}$$"
    for place in places:
        before, after = padded[place : place + 2], padded[place + 3 : place + 5]
        form, word = guess[place], tagged[place][0]
        found = ["", f"={form}", f"={form}{min(len(word), 3)}", f"w{word}"]
        found += [f"<{before[1]}", f"<{before}", f">{after[0]}", f">{after}"]
        if len(word) == 1:
            last, following = tagged[max(place - 1, 0)], tagged[min(place + 1, len(text) - 1)]
            found += [f"({last[1]}", f"){following[1]}"]
        yield place, found


def with_likely_forms(text: str, guess: str, forms: Forms) -> str:
    characters = list(guess)
    for place, found in form_features(text, guess, forms):
        if guess[place] in (own := forms[text[place]]):
            scores = {form: sum(own[form].get(name, 0) for name in found) for form in own}
            scores[guess[place]] += _MARGIN
            characters[place] = max(scores, key=scores.__getitem__)
    return "".join(characters)


def _with_names(text: str, converted: str, script: Script) -> str:
    from textproc.names.mentions import mentions

    forms, characters = _IN_NAMES[script], list(converted)
    disputed = {i for i, old in enumerate(text) if forms.get(old, converted[i]) != converted[i]}
    kinds = ("people",) if script == "traditional" else ("people", "places")
    for start, end, kind in mentions(text, _LEAST_NAME_CHANCE) if disputed else ():
        for place in disputed.intersection(range(start, end)) if kind in kinds else ():
            characters[place] = forms[text[place]]
    return "".join(characters)


@cache
def _shipped_forms() -> Forms:
    return dict(json.loads(HEADS.read(FORMS_FILE)))
