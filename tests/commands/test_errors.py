"""Whatever goes wrong, a program gets one of our errors, and a person gets the true cause."""

import errno
import os
from pathlib import Path

import numpy as np
import pytest

import speech2title
from speech2title import Options, Speech2TitleError
from speech2title.errors import public_errors
from tests.support.commands import BRIDGE, python

IMPOSSIBLE = {"NUL": "a\0b.txt", "long": "a" * 5000, "surrogate": "\ud800.txt"}
TAKING_A_PATH = {
    "title_file": speech2title.title_file,
    "evaluate": speech2title.evaluate,
    "titles": lambda path: speech2title.evaluate(
        [{"text": BRIDGE, "title": "通车"}], titles=[path]
    ),
    "train": lambda path: speech2title.train(path, out="model"),
    "out": lambda path: speech2title.train("a.csv", out=path),
    "search": speech2title.search_catalogue,
    **{
        name: lambda path, name=name: Options(**{name: path})
        for name in ("model", "glossary", "bert", "whisper", "transcripts")
    },
}


@pytest.mark.parametrize("path", IMPOSSIBLE)
@pytest.mark.parametrize("call", TAKING_A_PATH)
def test_an_impossible_path_is_named_as_such(workplace, call, path):
    with pytest.raises(Speech2TitleError, match="too long for a path, or holds") as caught:
        TAKING_A_PATH[call](IMPOSSIBLE[path])
    assert len(str(caught.value)) < 250


def test_a_name_that_begins_with_a_tilde_need_not_be_a_users(workplace):
    Path("~草稿.txt").write_text(BRIDGE, "utf-8")
    [story] = speech2title.title_file("~草稿.txt", options=Options(method="lead")).stories
    assert story.text == BRIDGE


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("max_length", "9", "a whole number or None"),
        ("jobs", 1.5, "a whole number"),
        ("method", ["lead"], "a string"),
        ("method", None, "a string"),
        ("stories", ["one"], "a string"),
        ("model", 3, "a string or a path"),
        ("columns", ["text"], "a dictionary"),
        ("columns", {"text": 1}, "a dictionary of strings"),
        ("variants", "ir-atc", "a list"),
        ("language", b"zh", "a string"),
    ],
)
def test_an_option_of_the_wrong_type_is_named(name, value, wanted):
    with pytest.raises(Speech2TitleError, match=f"^{name} got .*; give {wanted}"):
        Options(**{name: value})


def test_values_that_stand_for_the_right_type_are_still_taken(workplace):
    options = Options(method="lead", max_length=np.int64(9), repair=0, variants=[], columns=None)
    assert 0 < len(speech2title.title_text(BRIDGE, options=options).title) <= 9


@pytest.mark.parametrize(
    "call",
    [
        lambda: speech2title.title_text(BRIDGE, options={"method": "lead"}),
        lambda: speech2title.title_audio([0.0] * 99, sample_rate="16000"),
        lambda: speech2title.title_audio(object(), sample_rate=16000),
        lambda: speech2title.title_rows(7),
        lambda: speech2title.train("a.csv", out="model", jobs="2"),
        lambda: speech2title.train("a.csv", out=None),
        lambda: speech2title.evaluate("a.csv", titles=None),
    ],
)
def test_an_argument_of_the_wrong_type_is_no_fault_of_ours(workplace, call):
    with pytest.raises(Speech2TitleError) as caught:
        call()
    assert "fault in speech2title" not in str(caught.value)


def test_a_fault_of_ours_is_one_of_our_errors_too(workplace, monkeypatch):
    monkeypatch.setattr("speech2title.api.tidy_story", None)
    with pytest.raises(Speech2TitleError, match=r"fault in speech2title \(TypeError"):
        speech2title.title_text(BRIDGE)


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (errno.ENOSPC, "can't be written.*make room"),
        (errno.EMFILE, "can't be used.*--jobs"),
        (errno.EACCES, "can't be used.*permissions"),
        (errno.EIO, "can't be used.*check the disk"),
    ],
)
def test_the_systems_errors_keep_their_own_cause(number, said):
    with pytest.raises(Speech2TitleError, match=f"^a.wav: {said}"), public_errors():
        raise OSError(number, os.strerror(number), "a.wav")


@pytest.mark.parametrize(("name", "remedy"), [("a.docx", "as a .txt file"), ("a.LRC", "to SRT")])
def test_a_written_file_of_another_kind_is_not_taken_for_sound(cli, name, remedy):
    Path(name).write_text(f"[00:01.00]{BRIDGE}", "utf-8")
    for finished in (cli(name), cli(name, "--out", "out")):
        assert finished.status == 1 and remedy in finished.err and "WAV" not in finished.err


@pytest.mark.parametrize("name", ["asr.py", "lm.py"])
def test_a_users_file_that_hides_one_of_our_packages_is_named(tmp_path, name):
    (tmp_path / name).write_text("print('their own')")
    (tmp_path / "script.py").write_text("import speech2title")
    finished = python(tmp_path / "script.py")
    assert f"ImportError: {tmp_path / name} hides" in finished.stderr.decode()
    assert not finished.stdout
