import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.estimation import Pruning
from lm.scoring import LanguageModel
from tests.support.trigrams import arpa_text

corpora = st.lists(
    st.lists(st.sampled_from("abcde"), min_size=1, max_size=7), min_size=1, max_size=30
)


def entries(arpa):
    rows = (line.split("\t") for line in arpa.splitlines() if "\t" in line)
    return {row[1]: (float(row[0]), float(row[2]) if len(row) > 2 else 0.0) for row in rows}


@pytest.mark.shared
def test_matches_lmplz(shared):
    text = lzma.decompress((shared / "lm/sentences.txt.xz").read_bytes()).decode()
    theirs = entries(lzma.decompress((shared / "lm/lmplz_order3.arpa.xz").read_bytes()).decode())
    ours = entries(arpa_text([line.split() for line in text.splitlines()]))
    assert ours.keys() == theirs.keys()
    assert np.abs(np.array([ours[gram] for gram in theirs]) - list(theirs.values())).max() < 1e-4


@given(corpora, st.integers(1, 3), st.lists(st.sampled_from("abcdez"), max_size=2))
def test_every_context_sums_to_one_pruned_or_not(sentences, fewest, context):
    model = LanguageModel(arpa_text(sentences, Pruning(fewest)).encode())
    state = model.advance(model.start(), context)[1]
    words = {word for sentence in sentences for word in sentence} | {"<unk>", "</s>"}
    assert sum(10 ** model.advance(state, [word])[0] for word in words) == pytest.approx(
        1, abs=1e-3
    )


def test_pruning_counts_stories_not_occurrences():
    sentences = [["x", "y"] * 5, ["a", "b"], ["a", "b"], ["a", "b"]]
    grams = entries(arpa_text(sentences, Pruning(fewest_stories=3)))
    assert "<s> a b" in grams
    assert "x y" not in grams


def test_a_size_limit_keeps_the_commonest():
    sentences = [["a", "b"]] * 4 + [["c", "d"]] * 2 + [["e", "f"]]
    grams = entries(arpa_text(sentences, Pruning(most_bigrams=4)))
    assert {gram for gram in grams if gram.count(" ") == 1} == {"<s> a", "a b", "b </s>"}


def test_kenlm_is_given_an_ascii_path_under_a_chinese_account_name(tmp_path, monkeypatch):
    (tmp_path / "王小明").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "王小明"))
    monkeypatch.setenv("PUBLIC", str(tmp_path))
    unigrams = "".join(f"-1\t{word}\n" for word in ("<unk>", "<s>", "</s>"))
    counts, bigram = "ngram 1=3\nngram 2=1\n", "-1\t<s> </s>\n"
    arpa = f"\\data\\\n{counts}\n\\1-grams:\n{unigrams}\n\\2-grams:\n{bigram}\n\\end\\\n"
    assert LanguageModel(arpa.encode()).kenlm.path.isascii()
