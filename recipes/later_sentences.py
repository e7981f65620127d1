"""Fits the model that finds overturning sentences: python -m recipes.later_sentences DATA."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from recipes.labelled import FIT, LabelledStory, contrast_stories, corpus_labels
from recipes.shipping import ship_json
from recipes.truth_examples import is_watched
from titling.excerpt import OPENING_CHARACTERS
from titling.head_files import HEADS
from titling.later_sentences import character_groups, pieces

ORDINARY_SHARE_READ = 0.03  # of the later sentences of real stories
_LEAST_WEIGHT = 0.03


def _overturning(labelled: LabelledStory) -> str | None:
    """Of the sentences after a marked stretch, the one that the good titles draw on most."""
    text, marked = labelled.story.text, [s for letter, s in labelled.marks or () if letter != "B"]
    if not marked:
        return None
    end = text.find(marked[0]) + len(marked[0])
    wanted = set(character_groups("".join(labelled.with_verdict(FIT))))
    wanted -= set(character_groups(text[:end]))
    later = [piece for piece in pieces(text[end:]) if not any(piece in s for s in marked)]
    shared = {piece: len(wanted.intersection(character_groups(piece))) for piece in later}
    return max(shared, key=shared.__getitem__) if any(n >= 3 for n in shared.values()) else None


def _examples(data: Path) -> Iterator[tuple[str, bool, bool, bool]]:
    """Each sentence, whether it overturns, whether it is real, and whether it is only watched."""
    for labelled in contrast_stories():
        found = _overturning(labelled)
        ordinary = [] if labelled.marks else pieces(labelled.story.text)[1:]
        for sentence in [found] if found else ordinary:
            yield sentence, bool(found), False, is_watched(labelled)
    for labelled in corpus_labels(data, "written_titles"):
        for sentence in pieces(labelled.story.text[OPENING_CHARACTERS:])[1:4]:
            yield sentence, False, True, is_watched(labelled)


def main(data: Path) -> None:
    sentences, *flags = zip(*_examples(data), strict=True)
    overturns, is_real, watched = map(np.array, flags)
    groups = CountVectorizer(analyzer=character_groups, min_df=4)
    rows = groups.fit_transform(sentences)
    # Fictional sentences on both sides, so that it doesn't learn to tell fiction from news.
    weights = np.where(is_real, 0.3, 1.0)[~watched]
    model = LogisticRegression(C=0.5, max_iter=500).fit(
        rows[~watched], overturns[~watched], weights
    )
    figures = np.where(np.abs(model.coef_[0]) < _LEAST_WEIGHT, 0, model.coef_[0]).round(2)
    scores = rows @ figures
    bias = -np.quantile(scores[is_real & watched], 1 - ORDINARY_SHARE_READ)
    print(f"finds {np.mean(scores[overturns & watched] + bias > 0):.0%} of the watched ones")
    table = dict(zip(groups.get_feature_names_out().tolist(), figures.tolist(), strict=True))
    ship_json(
        HEADS, "later_sentences.json", {"": round(bias, 2)} | {g: w for g, w in table.items() if w}
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
