"""A story as BERT has read it. Its states are worked out once, for all the heads."""

from collections.abc import Sequence

import numpy as np

from lm.bert import Bert
from lm.bert.states import MOST_CHARACTERS
from textproc.normalise import align, normalise
from textproc.words import Segmenter
from titling.excerpt import COUNTED_CHARACTERS, Excerpt, labelled_body, opening
from titling.later_sentences import overturning_sentences


class Reading:
    """The story's opening, any later sentences that may overturn it, and those in `also`."""

    def __init__(
        self, text: str, bert: Bert, segmenter: Segmenter, also: Sequence[str] = ()
    ) -> None:
        self.story, self.bert, self.segmenter = text, bert, segmenter
        body = labelled_body(text)
        first = opening(body)
        self.rest = body[len(first) :]
        later = sorted({*also, *overturning_sentences(self.rest)}, key=self.rest.find)
        self.normalised = align(first + "".join(later))
        whole = normalise(body[:COUNTED_CHARACTERS])
        self.excerpt = Excerpt(self.normalised.text[:MOST_CHARACTERS], whole, segmenter)
        self.inputs: dict[str, np.ndarray] = {
            "states": bert.states(self.excerpt.text)[None],
            "features": self.excerpt.features()[None],
        }
