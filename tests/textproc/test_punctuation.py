import pytest
from hypothesis import given
from hypothesis import strategies as st

import titling
from textproc.punctuation import drop_false_commas


@pytest.fixture(scope="module")
def mend():
    model = titling.load_model()
    return lambda text: drop_false_commas(text, model.news_lm, model.segmenter)


def test_a_comma_inside_a_phrase_goes_and_one_between_clauses_stays(mend):
    heard = "云溪市人力资源和社会，保障局今天发布通知，要求各地做好高校，毕业生就业工作。"
    assert mend(heard) == "云溪市人力资源和社会保障局今天发布通知，要求各地做好高校毕业生就业工作。"


def test_two_numbers_are_never_joined(mend):
    assert mend("比分依次是12，15，21。") == "比分依次是12，15，21。"


@given(st.text("云溪市大桥通车的，。、12 A", max_size=40))
def test_only_commas_go(mend, text):
    assert mend(text).replace("，", "") == text.replace("，", "")


def test_a_breath_does_not_part_a_negation_from_its_clause(mend):
    assert mend("专家组经过调查不认为，事故与天气有关。") == "专家组经过调查不认为事故与天气有关。"
