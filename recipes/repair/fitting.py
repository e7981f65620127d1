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
from sklearn.neural_network import MLPClassifier

import asr
import titling
from asr.transcript import Letter, count_letters
from lm.bert import Bert, fetch_bert
from recipes.shipping import ship_json
from textproc.head_files import HEADS
from textproc.normalise import normalise
from textproc.punctuation import drop_false_commas
from textproc.repair.heard_text import HeardText, heard_texts
from textproc.repair.homophones import HomophoneRepair
from textproc.repair.scorer import WEIGHTS_FILE, ChangeScorer, Features, Weights, case_of
from textproc.script import to_simplified
from textproc.sentences import split_sentences

FOLDERS = {"syllables": 0.5, "train": 1.0, "rooms": 1.0}  # how much each clip counts
MENDS, SPOILS, NEITHER = "mends", "spoils", "neither"
# One wrong character for another does little harm, and a spoiled one much.
COSTS = {MENDS: 1.0, SPOILS: 3.5, NEITHER: 0.3}
SURE = 0.99
NETWORKS, HIDDEN_UNITS, EPOCHS, RATE, REGULARISATION = 3, 32, 25, 0.004, 0.03

Example = tuple[Features, str, float]  # with its outcome, and how much it counts


@dataclass(frozen=True)
class Clip:
    sentences: Sequence[asr.Sentence]
    script: str
    share: float = 1.0


def read_clips(folder: Path, share: float = 1.0) -> Iterator[Clip]:
    for row in map(json.loads, (folder / "manifest.jsonl").read_text("utf-8").splitlines()):
        if (path := (folder / row["audio"]).with_suffix(".json")).exists():
            transcript = asr.Transcript.from_json(path.read_text("utf-8"))
            yield Clip(transcript.sentences, row["text"], share)


def faultless(clip: Clip) -> Clip:
    sentences = [
        asr.Sentence(0, 0, text, letters=(Letter(SURE),) * count_letters(text))
        for text in split_sentences(clip.script)
    ]
    return Clip(sentences, clip.script)


def spoken(heard: Sequence[HeardText], script: str) -> dict[tuple[int, int], str]:
    """What was said at each place of each heard text, where the script lines up with the text."""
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
        heard_text
        for sentence in clip.sentences
        for heard_text in heard_texts(
            drop_false_commas(to_simplified(sentence.text), knowledge.model, knowledge.segmenter),
            sentence.letters if is_rated else (),
            None,
        )
    ]
    said = spoken(heard, clip.script)
    for number, heard_text in enumerate(heard):
        for change, features in repair.proposals(heard_text, knowledge).weighed():
            if any(said.get((number, place)) == heard_text.text[place] for place, _ in change):
                yield features, SPOILS, clip.share
            else:
                mends = all(said.get((number, place)) == new for place, new in change)
                yield features, MENDS if mends else NEITHER, clip.share


def fit(found: Sequence[Example]) -> ChangeScorer:
    """The mean of a few networks, which is steadier than one, as a single wider network."""
    rows, outcomes, shares = zip(*found, strict=True)
    names = list(rows[0])
    table = np.array([[features[name] for name in names] for features in rows], float)
    mean, spread = table.mean(0), np.maximum(table.std(0), 0.3)
    costs = np.array([COSTS[outcome] for outcome in outcomes]) * shares
    models = [
        MLPClassifier(
            (HIDDEN_UNITS,), alpha=REGULARISATION, batch_size=256, learning_rate_init=RATE,
            max_iter=EPOCHS, random_state=seed,
        ).fit((table - mean) / spread, np.array(outcomes) == MENDS, sample_weight=costs)
        for seed in range(NETWORKS)
    ]  # fmt: skip
    hidden = np.hstack([model.coefs_[0] for model in models]) / spread[:, None]
    biases = np.hstack([model.intercepts_[0] for model in models]) - mean @ hidden
    output = np.append(
        [model.coefs_[1] for model in models], sum(model.intercepts_[1] for model in models)
    )
    return ChangeScorer(names, np.vstack([hidden, biases]).round(4), (output / NETWORKS).round(4))


def fitted(clips: Sequence[Clip], bert: Bert) -> Weights:
    """The models without BERT come first, since they choose what BERT is asked."""
    general, weights = titling.load_model(None).general, dict[str, ChangeScorer]()
    # Our voices are misheard more than a clear speaker is, so right text is added.
    read = [*clips, *map(faultless, clips)]
    for reader in (None, bert):
        repair = HomophoneRepair(
            general.news_lm, general.segmenter, general.word_counts, reader, weights
        )
        for is_rated in (False, True):
            case = "trigram" + "+whisper" * is_rated + "+bert" * bool(reader)
            found = (example for clip in read for example in examples(clip, repair, is_rated))
            weights[case] = fit([example for example in found if case_of(example[0]) == case])
    return weights


def main() -> None:
    work = Path(sys.argv[1])
    clips = [clip for name, share in FOLDERS.items() for clip in read_clips(work / name, share)]
    stored = {
        case: (network.names, network.hidden.tolist(), network.output.tolist())
        for case, network in fitted(clips, Bert(fetch_bert())).items()
    }
    ship_json(HEADS, WEIGHTS_FILE, stored)


if __name__ == "__main__":
    main()
