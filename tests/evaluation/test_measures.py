import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech2title.evaluation.measures import (
    Errors,
    Overlap,
    character_errors,
    character_f1,
    character_overlap,
    rouge_2,
    rouge_l,
    scored_words,
    word_overlap,
)


def test_characters_are_shared_as_multisets():
    # 天 counts once though the title has it twice; 上 and 学 are the other two.
    overlap = character_overlap("天天上学", "今天不上学了")
    assert overlap == Overlap(shared=3, found=4, expected=6)
    assert (overlap.precision, overlap.recall, overlap.f1) == (0.75, 0.5, 0.6)


def test_script_width_case_and_punctuation_do_not_count():
    assert character_f1("臺灣ＧＤＰ增長３％！", "台湾 gdp 增长3%") == 1


def test_the_form_of_a_number_counts_in_a_title():
    assert character_overlap("三人", "3人") == Overlap(1, 2, 2)


@pytest.mark.parametrize("measure", [character_overlap, word_overlap, rouge_2, rouge_l])
@pytest.mark.parametrize(("title", "reference"), [("", "大桥"), ("大桥", "……"), ("", "")])
def test_nothing_to_count_scores_zero(measure, title, reference):
    overlap = measure(title, reference)
    assert (overlap.precision, overlap.recall, overlap.f1) == (0, 0, 0)


def test_rouge_sees_the_order_that_character_f1_is_blind_to():
    title, reference = "通车大桥", "大桥通车"
    assert character_f1(title, reference) == 1
    assert rouge_2(title, reference) == Overlap(2, 3, 3)
    assert rouge_l(title, reference) == Overlap(2, 4, 4)


def test_words_are_jiebas_in_chinese_and_spaced_in_english():
    assert scored_words("大橋今天通車") == ["大桥", "今天", "通车"]
    assert scored_words("U.S. SELLS 1,500 TONS, <ABC>") == ["u.s", "sells", "1,500", "tons", "abc"]


def test_word_overlap_can_leave_out_stop_words():
    title, reference = "Port opens to ships", "PORT CLOSED TO SHIPS TODAY"
    assert word_overlap(title, reference) == Overlap(3, 4, 5)
    assert word_overlap(title, reference, frozenset({"to"})) == Overlap(2, 3, 4)


def test_character_errors_count_substitutions_deletions_and_insertions():
    assert character_errors("今天大乔通车了啊", "今天，新大桥通车了。") == Errors(3, 8)


def test_character_errors_set_aside_script_and_the_form_of_numbers():
    assert character_errors("產量增長百分之十五", "产量增长15%。").edits == 0


def test_speech_invented_for_an_empty_reference_is_an_error():
    assert character_errors("谢谢", "").rate == 2


def test_pooled_errors_weigh_each_recording_by_its_length():
    assert (Errors(1, 10) + Errors(9, 30)).rate == 0.25


@given(st.text(), st.text())
def test_f1_is_symmetric_and_no_order_aware_score_exceeds_it(title, reference):
    assert character_f1(title, reference) == character_f1(reference, title)
    assert 0 <= rouge_l(title, reference).f1 <= character_f1(title, reference) <= 1
