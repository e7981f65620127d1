import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.ordering import best_order
from lm.scoring import LanguageModel
from tests.support.trigrams import arpa_text

_random = random.Random(0)
MODEL = LanguageModel(
    arpa_text([_random.choices("abcdefg", k=_random.randint(1, 8)) for _ in range(200)]).encode()
)


@given(st.lists(st.lists(st.sampled_from("abcdefgz"), min_size=1, max_size=3), max_size=6))
def test_matches_brute_force(units):
    def score(order):
        return MODEL.score([word for index in order for word in units[index]])

    order = best_order(units, MODEL)
    assert sorted(order) == list(range(len(units)))
    assert score(order) == pytest.approx(max(map(score, permutations(order))), abs=1e-4)


def test_the_beam_restores_a_long_known_sentence():
    sentence = list("abcdefghijklmn")
    model = LanguageModel(arpa_text([sentence] * 3).encode())
    shuffled = random.Random(1).sample(sentence, len(sentence))
    assert [shuffled[i] for i in best_order([[word] for word in shuffled], model)] == sentence
