"""A story's retyped text, as mends to the sentences that changed."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from speech2title.catalogue.requests import Mend
from speech2title.catalogue.view import PlacedSegment
from speech2title.inputs.tidy import ends_sentence, tidy_label


def mends_for(source: str, segment: PlacedSegment, text: str) -> list[Mend]:
    pairs = zip(segment.sentences, segment.sentence_places, strict=True)
    said = [(sentence.text, place) for sentence, place in pairs if sentence.text]
    old = [_plain(words) for words, _ in said]
    return [
        Mend(source, place, new, words)
        for (words, place), before, new in zip(said, old, _aligned(old, text), strict=True)
        if new != before
    ]


def _plain(text: str) -> str:
    return " ".join(tidy_label(text).split())


def _aligned(sentences: Sequence[str], text: str) -> list[str]:
    """The text cut into as many pieces as there are sentences, each in its sentence's place."""
    first, stop = 0, len(sentences)
    # Whole sentences at either end go first, or a deletion may be found a full stop too early.
    while first < stop - 1 and text.startswith(sentences[first]):
        text, first = text.removeprefix(sentences[first]).strip(), first + 1
    while first < stop - 1 and text.endswith(sentences[stop - 1]):
        text, stop = text.removesuffix(sentences[stop - 1]).strip(), stop - 1
    middle = sentences[first:stop]
    steps = Levenshtein.opcodes("".join(middle), text).as_list()
    cuts = [_position(steps, end, text) for end in accumulate(map(len, middle[:-1]))]
    pieces = [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
    return [*sentences[:first], *pieces, *sentences[stop:]]


def _position(steps: Sequence[tuple[str, int, int, int, int]], at: int, text: str) -> int:
    """Where the old text's position is in the new. A whole new sentence joins the one before."""
    for tag, start, end, new_start, new_end in steps:
        if tag == "insert" and start == at:
            return new_end if ends_sentence(text[new_start:new_end].strip()) else new_start
        if start <= at < end:
            return min(new_start + at - start, new_end)
    return len(text)
