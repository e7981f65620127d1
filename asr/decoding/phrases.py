"""Cut a passage's text at its punctuation, and give each phrase its time in the recording."""

import re
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

import numpy as np

from asr.decoding.passages import Passage
from asr.decoding.segments import count_syllables
from asr.transcript import Letter, count_letters

# After punctuation (but not inside 1.5 or 3,000), or at a space between Chinese characters.
PHRASE_END = re.compile(
    r"""(?<=[，。！？；：、!?;])(?![，。！？!?”’」』"）)])  |  (?<=[。！？!?][”’」』])
    |  (?<=[,:])(?!\d)  |  (?<=\D[,:])  |  (?<=\.)(?=[\s一-鿿])
    |  (?<=[一-鿿])(?=\s+[一-鿿\d])""",
    re.VERBOSE,
)
REACH_SECONDS = 0.9  # how far a phrase's end may move to meet a pause


@dataclass(frozen=True)
class Phrase:
    start: float
    end: float
    text: str
    log_probability: float
    letters: tuple[Letter, ...] = ()


def time_phrases(passage: Passage) -> list[Phrase]:
    """Times come from an even pace of syllables, corrected wherever a pause is near."""
    texts = split_phrases(passage.text)
    if not texts:
        return []
    utterances = passage.window.utterances[passage.first : passage.stop]
    # Positions are in spoken time, in which a pause has no length.
    pauses = [0.0, *accumulate(u.end - u.start for u in utterances)]
    weights = np.cumsum([0, *(max(count_syllables(text), 1) for text in texts)])
    anchors = {0: 0.0, len(texts): pauses[-1]}
    positions = weights / weights[-1] * pauses[-1]
    for number in sorted(range(1, len(utterances)), key=lambda n: -utterances[n].pause_before):
        edge = _edge_for(pauses[number], positions, anchors, texts)
        if edge is not None:
            anchors[edge] = pauses[number]
            fixed = sorted(anchors)
            positions = np.interp(weights, weights[fixed], [anchors[edge] for edge in fixed])

    def real_time(position: float, nudge: float) -> float:
        number = int(np.searchsorted(pauses[1:-1], position + nudge))
        return round(float(utterances[number].start + position - pauses[number]), 2)

    letters = iter(passage.letters)
    rated = [tuple(islice(letters, count_letters(text))) for text in texts]
    return [
        Phrase(real_time(start, 1e-6), real_time(end, -1e-6), text, passage.log_probability, own)
        for text, own, (start, end) in zip(texts, rated, pairwise(positions), strict=True)
    ]


def split_phrases(text: str) -> list[str]:
    phrases: list[str] = []
    for part in PHRASE_END.split(text):
        if phrases and not (re.search(r"\w", part) and re.search(r"\w", phrases[-1])):
            phrases[-1] += part
        elif part:
            phrases.append(part)
    return [phrase.strip() for phrase in phrases if re.search(r"\w", phrase)]


def _edge_for(
    pause: float, positions: np.ndarray, anchors: dict[int, float], texts: list[str]
) -> int | None:
    """The edge between two phrases that best fits the pause, between the edges already fixed."""
    before = max(edge for edge in anchors if anchors[edge] < pause)
    after = min(edge for edge in anchors if anchors[edge] > pause)
    reach = REACH_SECONDS + 0.1 * min(pause - anchors[before], anchors[after] - pause)
    costs = {
        edge: abs(positions[edge] - pause) - (0.3 if texts[edge - 1][-1] in "。！？.!?" else 0)
        for edge in range(before + 1, after)
    }
    best = min(costs, key=costs.__getitem__, default=None)
    return best if best is not None and costs[best] <= reach else None
