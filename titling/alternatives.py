"""Picks alternatives that differ from the title and from each other."""

from collections.abc import Iterable

MOST_ALTERNATIVES = 3


def differs(text: str, others: Iterable[str], most_alike: float = 0.8) -> bool:
    own = set(text)
    return all(len(own & set(other)) < most_alike * len(own | set(other)) for other in others)


def distinct(texts: Iterable[str]) -> list[str]:
    """The first, and its alternatives."""
    chosen: list[str] = []
    for text in texts:
        if differs(text, chosen) and len(chosen) <= MOST_ALTERNATIVES:
            chosen.append(text)
    return chosen
