"""Where a text mentions names, by the small tagger alone."""

import re
from collections.abc import Iterator

from textproc.names.finder import LEAST_CHANCE_WITHOUT_BERT
from textproc.names.spans import KINDS, likely_spans
from textproc.names.taggers import tag_text, word_features
from textproc.normalise import align
from textproc.words import Segmenter

_SENTENCE = re.compile(r"[^\n。]{1,400}。?")


def mentions(text: str, least: float = LEAST_CHANCE_WITHOUT_BERT) -> Iterator[tuple[int, int, str]]:
    """Each one's start and end in the text as given, and its kind."""
    for sentence in _SENTENCE.finditer(text):
        aligned, offset = align(sentence[0]), sentence.start()
        chances = tag_text(aligned.text, word_features(Segmenter().tokens(aligned.text)))
        for start, end, kind, _ in likely_spans(chances, least):
            yield offset + aligned.origins[start], offset + aligned.origins[end], KINDS[kind]
