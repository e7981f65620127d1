import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech2title.desk.misheard import mended_name, respelled


@pytest.mark.parametrize(
    ("was", "text", "names"),
    [
        ("辛海中学获得冠军。", "星海中学获得冠军。", ("辛海", "星海")),
        ("记者来到台北。", "记者来到台南。", ("台北", "台南")),
        ("大桥通车，", "大桥通车。", None),
        ("大桥通车。", "", None),
    ],
)
def test_the_name_is_the_word_that_a_mend_changed(was, text, names):
    found = mended_name(was, text)
    assert (found and (found["heard"], found["name"])) == names


def test_a_name_is_respelled_in_either_script_but_not_within_itself():
    assert respelled("雲西和云西", "云西", "云溪") == "云溪和云溪"
    assert respelled("云溪市和云溪", "云溪", "云溪市") == "云溪市和云溪市"


@given(st.text("云西溪市通车，。a ", max_size=12), st.text("云西溪市通车，。a ", max_size=12))
def test_a_name_that_is_offered_stands_in_both_sentences(was, text):
    found = mended_name(was, text)
    assert found is None or (found["heard"] in was and found["name"] in text)
