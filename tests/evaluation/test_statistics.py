import numpy as np
import pytest
from scipy import stats

from speech2title.evaluation.statistics import f_test, interval, means_by_third, paired_test


def test_the_interval_of_a_coin_is_the_textbook_one():
    # 0.5 ± 1.96 × sqrt(0.25 / 400)
    assert interval([0, 1] * 200) == pytest.approx((0.451, 0.549), abs=0.004)


def test_the_same_scores_give_the_same_interval():
    scores = np.random.default_rng(1).random(50)
    assert interval(scores) == interval(scores)


def test_five_wins_of_five_happen_by_chance_once_in_sixteen():
    # Of the 32 ways to swap five pairs, only none and all give a gap this large.
    assert paired_test([0.9, 0.5, 0.4, 0.8, 0.3], [0.1] * 5) == pytest.approx(2 / 32, abs=0.012)


def test_a_method_does_not_differ_from_itself():
    scores = [0.1, 0.7, 0.3]
    assert paired_test(scores, scores) == 1
    assert f_test(scores, scores) == (0, 1)


def test_pairing_finds_a_small_steady_gain_that_the_f_test_misses():
    scores = np.linspace(0, 0.9, 30)
    assert paired_test(scores + 0.02, scores) < 0.001
    assert f_test(scores + 0.02, scores)[1] > 0.7


def test_f_is_the_variance_between_methods_over_that_within():
    # Between: 3 × 1.5² × 2 = 13.5. Within: (2 + 2) / 4 = 1.
    one, other = [1, 2, 3], [4, 5, 6]
    assert f_test(one, other) == pytest.approx((13.5, stats.f_oneway(one, other).pvalue))


def test_too_little_to_measure_gives_no_figure():
    assert interval([0.5]) is None
    assert paired_test([0.5], [0.1]) is None
    assert f_test([0.5], [0.1]) is None
    assert f_test([1, 1], [0, 0]) is None
    assert means_by_third([0.5, 0.6], [0.1, 0.2]) is None


def test_thirds_run_from_least_confident_to_most():
    scores, confidences = [0.9, 0.1, 0.5, 0.3, 0.7, 0.4], [0.9, 0.1, 0.5, 0.2, 0.8, 0.4]
    assert means_by_third(scores, confidences) == pytest.approx((0.2, 0.45, 0.8))


def test_a_confidence_that_never_varies_shows_no_spread_whatever_the_order():
    assert means_by_third([0, 0.3, 0.9], [0.5] * 3) == pytest.approx((0.4, 0.4, 0.4))
