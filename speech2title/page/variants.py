"""Which characters a search takes as one: those that differ only in script, width or case."""

import unicodedata
from collections.abc import Mapping
from functools import cache

from textproc.character_table import CharacterTable
from textproc.script import to_simplified, to_traditional


@cache
def variant_groups() -> tuple[str, ...]:
    """Groups such as 发發髮. No character is in two."""
    characters = [chr(code) for code in range(0x4E00, 0xA000)]
    lines = "\n".join(characters)
    conversions = (to_simplified(lines).split("\n"), to_traditional(lines).split("\n"))
    groups: dict[str, set[str]] = {}
    for forms in zip(characters, *conversions, strict=True):
        group = set(forms).union(*(groups.get(form, ()) for form in forms))
        if len(group) > 1:
            groups.update(dict.fromkeys(group, group))
    return tuple(sorted({"".join(sorted(group)) for group in groups.values()}))


def variants_script() -> str:
    return f'const VARIANT_GROUPS = "{" ".join(variant_groups())}";\n'


def _fold(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).lower()
    return _first_variants().get(plain, plain) if len(plain) == 1 else character


_FOLDING = CharacterTable(_fold)


@cache
def _first_variants() -> dict[str, str]:
    return {character: group[0] for group in variant_groups() for character in group}


def folded(text: str) -> str:
    """One spelling for all that count as the same. It keeps the length, and is not for showing."""
    return text.translate(_FOLDING)


def one_spelling_each(counts: Mapping[str, int]) -> list[str]:
    """Of labels that differ only in script, such as 財經 and 财经, the one that is used most."""
    rarest_first = sorted(counts, key=lambda label: (counts[label], label))
    return sorted({folded(label): label for label in rarest_first}.values())
