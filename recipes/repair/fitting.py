"""Fit the repair's weights to Whisper's errors on the clips that `hearing` transcribed.

    python -m recipes.repair.fitting WORK

Only clips of training stories are read.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

import asr
import titling
from lm.bert import Bert, fetch_bert
from recipes.shipping import ship_json
from textproc.head_files import HEADS
from textproc.normalise import normalise
from textproc.punctuation import drop_false_commas
from textproc.repair.homophones import HomophoneRepair
from textproc.repair.passage import Passage, passages
from textproc.repair.scorer import WEIGHTS_FILE, Features, Weights, case_of
from textproc.script import to_simplified
from textproc.sentences import split_sentences

FOLDERS = ("syllables", "train", "rooms")
MENDS, SPOILS, NEITHER = "mends", "spoils", "neither"
# One wrong character for another does little harm, and a spoiled one much.
COSTS = {MENDS: 1.0, SPOILS: 2.5, NEITHER: 0.3}
REGULARISATION = 0.3

Example = tuple[Features, str]


@dataclass(frozen=True)
class Clip:
    sentences: Sequence[asr.Sentence]
    script: str


def read_clips(folder: Path) -> Iterator[Clip]:
    for row in map(json.loads, (folder / "manifest.jsonl").read_text("utf-8").splitlines()):
        if (path := (folder / row["audio"]).with_suffix(".json")).exists():
            yield Clip(asr.Transcript.from_json(path.read_text("utf-8")).sentences, row["text"])


def faultless(clip: Clip) -> Clip:
    sentences = [asr.Sentence(0, 0, text) for text in split_sentences(clip.script)]
    return Clip(sentences, clip.script)


def spoken(heard: Sequence[Passage], script: str) -> dict[tuple[int, int], str]:
    """What was said at each place of each passage, where the script lines up with the text."""
    places = [(n, i) for n, p in enumerate(heard) for i, c in enumerate(p.text) if c.isalnum()]
    said = "".join(filter(str.isalnum, normalise(script)))
    edits = Levenshtein.opcodes("".join(heard[n].text[i] for n, i in places), said)
    return {
        place: character
        for kind, start, end, said_start, said_end in edits
        if kind in ("equal", "replace")
        for place, character in zip(places[start:end], said[said_start:said_end], strict=True)
    }


def examples(clip: Clip, repair: HomophoneRepair, is_rated: bool) -> Iterator[Example]:
    knowledge = repair.knowledge_of([sentence.text for sentence in clip.sentences])
    heard = [
        passage
        for sentence in clip.sentences
        for passage in passages(
            drop_false_commas(to_simplified(sentence.text), knowledge.model, knowledge.segmenter),
            sentence.letters if is_rated else (),
            None,
        )
    ]
    said = spoken(heard, clip.script)
    for number, passage in enumerate(heard):
        for change, features in repair.proposals(passage, knowledge).weighed():
            if any(said.get((number, place)) == passage.text[place] for place, _ in change):
                yield features, SPOILS
            else:
                mends = all(said.get((number, place)) == new for place, new in change)
                yield features, MENDS if mends else NEITHER


def fit(found: Sequence[Example]) -> dict[str, float]:
    names = list(found[0][0])
    table = np.array([[features[name] for name in names] for features, _ in found], float)
    mean, spread = table.mean(0), np.maximum(table.std(0), 0.3)
    model = LogisticRegression(C=REGULARISATION, max_iter=500).fit(
        (table - mean) / spread,
        [outcome == MENDS for _, outcome in found],
        [COSTS[outcome] for _, outcome in found],
    )
    weights = model.coef_[0] / spread
    figures = np.append(weights, model.intercept_[0] - weights @ mean).round(3).tolist()
    return dict(zip([*names, "bias"], figures, strict=True))


def fitted(clips: Sequence[Clip], bert: Bert) -> Weights:
    """The models without BERT come first, since they choose what BERT is asked."""
    general, weights = titling.load_model(None).general, dict[str, Features]()
    for reader in (None, bert):
        repair = HomophoneRepair(
            general.news_lm, general.segmenter, general.word_counts, reader, weights
        )
        for is_rated in (False, True):
            case = "trigram" + "+whisper" * is_rated + "+bert" * bool(reader)
            # Without ratings nothing tells a clear speaker from ours, so right text is added.
            read = clips if is_rated else [*clips, *map(faultless, clips)]
            found = (example for clip in read for example in examples(clip, repair, is_rated))
            weights[case] = fit([example for example in found if case_of(example[0]) == case])
    return weights


def main() -> None:
    clips = [clip for name in FOLDERS for clip in read_clips(Path(sys.argv[1], name))]
    ship_json(HEADS, WEIGHTS_FILE, fitted(clips, Bert(fetch_bert())), indent=1)


if __name__ == "__main__":
    main()
