"""Learn which Traditional form a Simplified character takes, from news written in Traditional.

    python -m recipes.traditional_forms DATA

Prints the wrong characters in 10,000 on the test stories, for OpenCC alone and with the weights.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import opencc
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from recipes.shipping import ship_json
from recipes.sources import read_source
from textproc.conversion import FORMS_FILE, form_features, with_likely_forms
from textproc.head_files import HEADS

SOURCES, STORIES_EACH = ("tainan", "cna_rti", "formosa_tv", "taiwan_media"), 1500
TEST_SOURCES = ("tainan", "formosa_tv", "taiwan_media")
FEWEST_USES, FEWEST_STORIES = 3, 3
HOUSE_STYLE = "台"  # 台 and 臺 are both right
TO_SIMPLIFIED, TO_TRADITIONAL = opencc.OpenCC("tw2s"), opencc.OpenCC("s2tw")

Versions = tuple[str, str, str]  # as written, in Simplified, and as OpenCC converts it back


def versions(folder: Path, sources: tuple[str, ...]) -> Iterator[Versions]:
    for source in sources:
        stories = read_source(folder / f"{source}.jsonl.xz")
        random.Random(source).shuffle(stories)
        for story in stories[:STORIES_EACH]:
            simplified = TO_SIMPLIFIED.convert(story.text)
            guess = TO_TRADITIONAL.convert(simplified)
            is_traditional = sum(map(str.__ne__, story.text, simplified)) > len(simplified) / 10
            if is_traditional and len(story.text) == len(simplified) == len(guess):
                yield story.text, simplified, guess


def errors(stories: list[Versions]) -> Counter[str]:
    return Counter(
        plain
        for story in stories
        for written, plain, guess in zip(*story, strict=True)
        if written != guess and plain not in HOUSE_STYLE
    )


def fit(examples: list[tuple[int, str, list[str]]]) -> dict[str, dict[str, float]]:
    """Each example has its story's number, the form that was written, and its features."""
    uses = Counter(form for _, form, _ in examples)
    forms = sorted(form for form, count in uses.items() if count >= FEWEST_USES)
    if len(forms) < 2:
        return {}
    stories = Counter(f for _, f in {(number, f) for number, _, found in examples for f in found})
    shared = sorted(feature for feature, count in stories.items() if count >= FEWEST_STORIES)
    table = CountVectorizer(analyzer=list, vocabulary=shared).transform(e[2] for e in examples)
    weights: dict[str, dict[str, float]] = {form: {} for form in forms}
    # Of two forms, the first may score 0.
    for form in forms[len(forms) <= 2 :]:
        model = LogisticRegression(
            l1_ratio=1, C=2, solver="liblinear", fit_intercept=False, tol=1e-3, random_state=0
        )
        [row] = model.fit(table, [written == form for _, written, _ in examples]).coef_.round(1)
        weights[form] = {f: float(weight) for f, weight in zip(shared, row, strict=True) if weight}
    return weights


def main() -> None:
    corpus = Path(sys.argv[1], "corpus")
    stories = list(versions(corpus / "train", SOURCES))
    missed = Counter(character for story in stories for character in errors([story]))
    hard = {character for character, count in missed.items() if count >= FEWEST_STORIES}
    examples = defaultdict(list)
    for number, (written, simplified, guess) in enumerate(stories):
        for place, found in form_features(simplified, guess, hard):
            if written[place].encode("big5", "ignore"):  # or else it is a slip of the keyboard
                examples[simplified[place]].append((number, written[place], found))
    weights = {key: forms for key in sorted(examples) if (forms := fit(examples[key]))}
    ship_json(HEADS, FORMS_FILE, weights)
    before = list(versions(corpus / "test", TEST_SOURCES))
    after = [
        (text, plain, with_likely_forms(plain, guess, weights)) for text, plain, guess in before
    ]
    length = sum(len(text) for text, _, _ in before)
    print(*(f"{errors(found).total() / length * 10_000:.1f}" for found in (before, after)))


if __name__ == "__main__":
    main()
