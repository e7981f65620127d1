"""Each method on three stories, small enough to work out on paper.

N = 12, as each story is there four times. idf is ln 1.5 for storm and town, and ln 3 for the rest.
Stored weights come back within 4%.
"""

from math import hypot, log

import pytest

from titling import Example, Titler, TitleSettings, TrainSettings, load_model, train
from titling.model.training import associations
from titling.papers import ir

STORIES = [
    Example("storm storm flood town", "storm town"),
    Example("storm wind farm", "wind farm"),
    Example("bank rate town", "bank cuts"),
]
PAPERS_AKNN = "aknn-untyped", "aknn-plain-weights"
COMMON, RARE = log(1.5), log(3)


def trained(folder, examples):
    train(examples, folder, TrainSettings(key_phrases=False, language="en"))
    return load_model(folder)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("model"), STORIES * 4)


def titler(model, *variants):
    return Titler(model, TitleSettings(variants=frozenset(variants)))


def title(model, method, text, *variants):
    return titler(model, *variants).title(text, [method]).titles[method].text


def named(model, scores):
    terms = (model.terms.words[number] for number in model.title_terms)
    return {term: score for term, score in zip(terms, scores, strict=True) if score}


def test_lead_is_the_first_sentence(model):
    assert title(model, "lead", "Storm hits town. Bank cuts rate.") == "Storm hits town"


def test_tfidf_is_the_heaviest_sentence(model):
    # 2 ln 1.5 = 0.81 for the first, and ln 3 = 1.10 for the second.
    assert title(model, "tfidf", "Storm town. Flood.") == "Flood"


def test_knn_copies_the_nearest_title(model):
    story = titler(model).read("rate town")
    cosine = (RARE**2 + COMMON**2) / (hypot(RARE, COMMON) * hypot(RARE, RARE, COMMON))
    assert story.neighbours[0].similarity == pytest.approx(cosine, rel=0.05)
    assert title(model, "knn", "rate town") == "bank cuts"


def test_nbl_in_both_papers_forms(model):
    text = "storm storm town town town flood wind"
    by_occurrences, by_stories = (
        titler(model).read(text),
        titler(model, "nbl-story-counts").read(text),
    )
    assert by_occurrences.title_rates == pytest.approx([2 / 3, 1 / 2, 0, 1], abs=0.01)
    assert by_stories.title_rates == pytest.approx([1 / 2, 1 / 2, 0, 1], abs=0.01)
    # G is 1.33, 1.5, 0 and 1, and L is 2. Training stories start with storm and end with town.
    assert title(model, "nbl", text) == "Storm town"


def test_nbf_spreads_a_word_over_all_title_words(model):
    story = titler(model).read("storm storm storm")
    expected = {"storm": 3 * 2 / 6, "town": 3 * 2 / 6, "wind": 3 / 6, "farm": 3 / 6}
    assert named(model, story.associated("nbf", story.tf)) == pytest.approx(expected, rel=0.05)
    assert title(model, "nbf", "storm storm storm") == "Storm town"


def test_ir_by_tf_idf(model):
    cosine = RARE / hypot(2 * COMMON, RARE, COMMON)
    score = RARE * cosine * (4 / 12) ** associations.IR_PRIOR_POWER
    scores = named(model, ir.scores(titler(model).read("flood")))
    assert scores == pytest.approx({"storm": score, "town": score}, rel=0.05)
    assert title(model, "ir", "wind") == "Wind farm"


def test_ir_by_the_papers_atc(model):
    # Of the six title words' rows, four have storm, four town and two flood: the same idf again.
    score = RARE * 0.75 * RARE / hypot(COMMON, 0.75 * RARE, 0.75 * COMMON)
    scores = named(model, ir.scores(titler(model, "ir-atc").read("flood")))
    assert scores == pytest.approx({"storm": score, "town": score}, rel=0.05)


def test_em_after_one_round(tmp_path, monkeypatch):
    monkeypatch.setattr(associations, "EM_ROUNDS", 1)
    model = trained(tmp_path, STORIES * 4)
    story = titler(model).read("storm")
    # storm is 2/4 of the first story and 1/3 of the second; its credit sums to 5/3.
    expected = {"storm": 0.3, "town": 0.3, "wind": 0.2, "farm": 0.2}
    assert named(model, story.associated("em", story.tf)) == pytest.approx(expected, rel=0.05)


def test_em_explains_a_title_word_away(model):
    """wind and farm account for their own title, so further rounds take it from storm."""
    story = titler(model).read("storm")
    assert named(model, story.associated("em", story.tf))["wind"] < 0.1
    assert title(model, "em", "storm") == "Storm town"


def test_aknn_replaces_what_the_story_lacks(model):
    # G sums to 0.5 for "storm town" and 1 for "bank cuts"; harbour is unseen, so its idf is top.
    assert title(model, "aknn", "bank town harbour", *PAPERS_AKNN) == "Bank harbour"


def test_aknn_by_the_neighbours_own_text(model):
    # On their own stories G sums to 1.83 for "storm town" and 1 for "bank cuts".
    variants = *PAPERS_AKNN, "aknn-neighbour-text"
    assert title(model, "aknn", "bank town harbour", *variants) == "Harbour town"


def test_aknn_replaces_a_number_with_a_number(tmp_path):
    model = trained(tmp_path, [Example("storm sinks 5 boats", "storm sinks 5"), *STORIES[1:]] * 4)
    text = "storm sinks 9 yachts, yachts"
    assert title(model, "aknn", text) == "Storm sinks 9"
    assert title(model, "aknn", text, *PAPERS_AKNN) == "Storm sinks yachts"
