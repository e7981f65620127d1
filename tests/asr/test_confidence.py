import pytest
from hypothesis import given
from hypothesis import strategies as st

from asr.whisper.confidence import rate_letters


def step(**odds):
    """The first token is the chosen one."""
    rivals = [(text.encode(), share) for text, share in odds.items()]
    return rivals[0][0], rivals


def test_a_rival_counts_against_the_letter_where_it_differs():
    first, second = rate_letters([step(青年=0.6, 青春=0.2, 轻=0.1, 青=0.1)])
    assert first == (0.9, (("轻", 0.1),))
    assert second == (pytest.approx(0.778), (("春", 0.222),))


def test_a_character_in_two_tokens_is_one_letter():
    heard, other = "禾".encode(), "科".encode()
    opening = heard[:1], [(heard[:1], 0.5), ("和".encode(), 0.5)]
    closing = heard[1:], [(heard[1:], 0.8), (other[1:], 0.2)]
    assert rate_letters([opening, closing]) == ((0.4, (("和", 0.5), ("科", 0.1))),)


def test_punctuation_is_no_rival():
    assert rate_letters([step(**{"桥": 0.5, "，": 0.5})]) == ((1.0, ()),)


@given(st.lists(st.binary(min_size=1, max_size=4) | st.text("桥a1，", min_size=1).map(str.encode)))
def test_any_tokens_give_a_rating_for_each_letter(tokens):
    letters = rate_letters((token, [(token, 0.7), (b"x", 0.2)]) for token in tokens)
    assert len(letters) == sum(map(str.isalnum, b"".join(tokens).decode(errors="replace")))
    assert all(0 <= letter.probability <= 1 for letter in letters)
