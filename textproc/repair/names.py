"""Spell a name one way through a recording."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from textproc.glossary import Glossary
from textproc.names.mentions import mentions
from textproc.sounds import distance, readings, sounds

_LENGTHS = range(2, 9)
_KNOWN_STORIES = 10  # a name that so many stories hold is somebody's, and no misspelling


def spelled_one_way(
    sentences: Sequence[str], word_counts: Mapping[str, int], glossary: Glossary | None = None
) -> list[str]:
    """Of like-sounding names, the rarer spellings give way to the one that was written most."""
    text = "\n".join(sentences)
    places: dict[str, list[int]] = defaultdict(list)
    for start, end, _ in mentions(text):
        if end - start in _LENGTHS and all(map(readings, text[start:end])):
            places[text[start:end]].append(start)
    kept = {name for name in places if word_counts.get(name, 0) >= _KNOWN_STORIES}
    kept |= {name for name in places if glossary and glossary.find(name)}
    by_sound: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for name, starts in places.items():
        by_sound[tuple(sounds(character)[0] for character in name)][name] = len(starts)
    characters = list(text)
    for spellings in by_sound.values():
        (best, most), *others = spellings.most_common()
        for name, count in others if others and others[0][1] < most else ():
            if name not in kept and _is_misspelling(name, best, count / most):
                for start in places[name]:
                    characters[start : start + len(name)] = best
    rest = iter(characters)
    return ["".join(next(rest, "") for _ in f"{s}\n")[: len(s)] for s in sentences]


def _is_misspelling(name: str, usual: str, share: float) -> bool:
    """Two people may well share a short name's sound, so it takes more to call one a mistake."""
    apart = sum(map(distance, name, usual))
    return apart < len(name) if len(name) > 2 else not apart and share <= 1 / 3
