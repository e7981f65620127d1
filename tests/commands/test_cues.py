from hypothesis import given
from hypothesis import strategies as st

from speech2title.exports.cues import cues
from speech2title.inputs.tidy import display_width
from speech2title.records import Sentence


def test_a_long_sentence_is_broken_at_its_clauses_and_shares_its_time():
    clauses = [
        "云溪市跨江大桥今天正式通车，",
        "大桥全长3.25公里，总投资20亿元，",
        "两岸往来只需五分钟。",
    ]
    first, second = cues(Sentence(10, 20, "".join(clauses)))
    assert [first.text, second.text] == ["\n".join(clauses[:2]), clauses[2]]
    assert (first.start, second.end) == (10, 20)
    assert 17 < first.end == second.start < 18


def test_words_and_numbers_stay_whole():
    [cue] = cues(Sentence(0, 5, "青禾县今年的粮食总产量达到了12345.6万吨并且创下历史新高"))
    assert "12345.6万吨" in cue.text
    [cue] = cues(Sentence(0, 5, "The new bridge opened to traffic this morning at seven."))
    assert cue.text == "The new bridge opened to\ntraffic this morning at seven."


@given(st.text("大桥通车，。“a1 %", min_size=1, max_size=200).filter(str.strip))
def test_any_text_fits_and_is_all_there(text):
    lines = [cue.text.split("\n") for cue in cues(Sentence(0, 9, text))]
    assert all(len(cue) <= 2 and max(map(display_width, cue)) <= 40 for cue in lines)
    assert "".join(map("".join, lines)).replace(" ", "") == text.replace(" ", "")
