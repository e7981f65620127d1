from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from titling import Titler, TitleSettings, load_model

model = cache(load_model)


def trimmed(text, **settings):
    return Titler(model(), TitleSettings(**settings)).title(text, ["trim"]).titles["trim"]


def test_it_stops_at_the_end_of_a_statement():
    text = "Redgate Corp opened a new factory in the north of the county on Monday. It is large."
    assert trimmed(text, max_length=30).text == "Redgate opened new factory"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Redgate will close its mine in the north if the strike goes on.", "if strike goes on"),
        ("Redgate will not close its mine in the north before June.", "before June"),
        ("Redgate has dumped waste in the river for years, a rival said.", ", rival said"),
        ("Redgate and Co has opened a yard in the north of the county.", "Redgate and Co has"),
        ("Redgate, a maker of pumps in the north, said it has sold a mine.", "has sold mine"),
    ],
)
def test_no_title_loses_a_condition_a_speaker_or_its_verb(text, kept):
    title = trimmed(text)
    assert all(kept in each for each in (title.text, *title.alternatives))


WORDS = "Redgate the said not if in and opened mine, Corp. 3.5 , a".split()


@given(st.lists(st.sampled_from(WORDS), max_size=20), st.integers(4, 80))
def test_a_title_has_only_the_storys_words(words, limit):
    text = " ".join(["Bluefield is in the", *words])
    title = trimmed(text, max_length=limit).text
    assert 0 < len(title) <= limit
    assert all(word.strip(",").lower() in text.lower() for word in title.split())
