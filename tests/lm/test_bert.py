import json
import shutil

import numpy as np
import pytest

from lm.bert import Bert, fetch_bert
from lm.bert.states import MOST_CHARACTERS, WIDTH
from lm.bert.tokens import Tokeniser
from lm.bert.weights import GRAPH
from pretrained import WeightsError
from pretrained.heads import Heads
from recipes.shipping import ship


@pytest.fixture(scope="module")
def bert(bert_folder):
    return Bert(bert_folder)


@pytest.fixture
def copy(bert_folder, tmp_path):
    return shutil.copytree(bert_folder, tmp_path / "bert")


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.mark.parametrize(
    "text", ["桥", "gdp增长5.2%, 见\n下", "😀\0\ud800", "桥" * MOST_CHARACTERS]
)
def test_there_is_a_state_for_each_character(bert, text):
    states = bert.states(text)
    assert states.shape == (len(text), WIDTH)
    assert np.isfinite(states).all()


def test_a_state_follows_the_meaning_of_its_character(bert):
    bank = bert.states("他到银行办理贷款")[3]
    other_bank = bert.states("这家银行下调了利率")[3]
    walking = bert.states("路上的行人很多")[3]
    assert cosine(bank, other_bank) > cosine(bank, walking) + 0.1


def test_states_do_not_depend_on_the_number_of_threads(bert, bert_folder):
    text = "云溪市第一座跨江大桥今天正式通车,两岸居民过江的时间缩短到十分钟。" * 4
    assert np.array_equal(bert.states(text), Bert(bert_folder, threads=2).states(text))


def test_hidden_characters_are_guessed_from_their_context(bert):
    guesses = bert.guesses("今年粮食产量稳〇增长,农民收〇不断提高。", [7, 14])[[7, 14]]
    assert guesses.argmax(1).tolist() == [bert.tokeniser.number(c) for c in "步入"]
    assert np.exp(guesses).sum(1) == pytest.approx(1, abs=1e-3)


def test_letters_after_the_first_continue_their_word():
    vocabulary = ["[UNK]", "[CLS]", "[SEP]", "5", "##g", "网", "，"]
    assert Tokeniser(vocabulary).encode("5g网,☃").tolist() == [1, 3, 4, 5, 6, 0, 2]


def test_a_copy_of_the_converted_folder_serves(copy):
    assert fetch_bert(copy) == copy


def test_one_changed_byte_is_found(copy):
    with (copy / GRAPH).open("r+b") as file:
        file.seek(5_000_000)
        changed = bytes([file.read(1)[0] ^ 1])
        file.seek(5_000_000)
        file.write(changed)
    with pytest.raises(WeightsError, match="are damaged"):
        Bert(fetch_bert(copy))


def test_a_half_copied_folder_is_refused(copy):
    (copy / GRAPH).write_bytes(b"half")
    with pytest.raises(WeightsError, match="incomplete"):
        fetch_bert(copy)


def test_a_folder_without_weights_is_refused(tmp_path):
    with pytest.raises(WeightsError, match="are not here"):
        fetch_bert(tmp_path)


@pytest.mark.parametrize("is_readable", [True, False])
def test_another_networks_weights_are_refused(tmp_path, monkeypatch, is_readable):
    from safetensors.numpy import save

    monkeypatch.setenv("SPEECH2TITLE_WEIGHTS", str(tmp_path / "converted"))
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert"}))
    (tmp_path / "vocab.txt").write_text("[UNK]\n[CLS]\n[SEP]\nthe\n")
    weights = save({"weight": np.zeros(3, np.float32)}) if is_readable else b"<html>"
    (tmp_path / "model.safetensors").write_bytes(weights)
    with pytest.raises(WeightsError) as caught:
        fetch_bert(tmp_path)
    assert str(tmp_path) in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_changed_or_missing_head_is_refused(tmp_path):
    heads = Heads(tmp_path)
    ship(heads, "a.json", b"[1]")
    before = heads.fingerprint()
    ship(heads, "b.json", b"[2]")
    assert heads.read("a.json") == b"[1]"
    assert heads.fingerprint() != before
    (tmp_path / "a.json").write_bytes(b"[3]")
    (tmp_path / "b.json").unlink()
    for name in ("a.json", "b.json"):
        with pytest.raises(WeightsError, match="missing or damaged"):
            heads.read(name)
