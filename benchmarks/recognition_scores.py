"""How right a recogniser's text is: its characters, its numbers, and what repair did to it."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from speech2title.evaluation.measures import Errors, character_errors, scored_characters
from textproc.normalise import normalise

NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?:%|[万亿]*)")


def pooled_error(texts: Sequence[str], references: Sequence[str]) -> float:
    return sum(map(character_errors, texts, references), Errors(0, 0)).rate


def right_numbers(texts: Sequence[str], references: Sequence[str]) -> tuple[int, int]:
    """The references' numbers that the texts have, with their 万, 亿 or %, and all of them."""
    found, said = (
        Counter((n, number) for n, t in enumerate(side) for number in NUMBER.findall(normalise(t)))
        for side in (texts, references)
    )
    return (found & said).total(), said.total()


def harmful_changes(
    raw: Sequence[str], repaired: Sequence[str], references: Sequence[str]
) -> tuple[int, int]:
    """The characters that repair changed though they were right, and all that it changed."""
    harmful = changed = 0
    for texts in zip(raw, repaired, references, strict=True):
        before, after, said = (scored_characters(normalise(text)) for text in texts)
        blocks = Levenshtein.editops(before, said).as_matching_blocks()
        right = {block.a + offset for block in blocks for offset in range(block.size)}
        edits = Levenshtein.editops(before, after)
        harmful += sum(edit.tag != "insert" and edit.src_pos in right for edit in edits)
        changed += len(edits)
    return harmful, changed
