import contextlib
import csv
import gzip
import io
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from speech2title.errors import InputError
from speech2title.exports import csv_line
from speech2title.exports.table import unguarded
from speech2title.inputs import limits
from speech2title.inputs.corpus import read_corpus
from speech2title.inputs.dates import date_in_cell
from speech2title.inputs.encoding import decode
from speech2title.inputs.plain import read_glossary, read_story
from speech2title.inputs.recognisers import read_transcript
from speech2title.inputs.subtitles import read_subtitles
from speech2title.inputs.tidy import tidy_story

READERS = {
    "f.csv": read_corpus,
    "f.tsv": read_corpus,
    "f.jsonl": read_corpus,
    "f.json": read_corpus,
    "f.srt": read_subtitles,
    "t.json": read_transcript,
    "t.tsv": read_transcript,
    "f.txt": read_story,
    "f.names": read_glossary,
}
FRAGMENTS = [
    *("text", "title", "date", "audio", "id", "正文", "大桥通车。", "2025-03-01", "13/1/2025"),
    *(",", ";", "\t", '"', "\n", "\r", "\n\n", " ", "\0", "\ufeff", "1", "-", "\\", "1e999"),
    *("{", "}", "[", "]", ":", '{"text":', '"桥"', "null", "NaN", '"\\ud800"', ',"date":', "}\n"),
    *("WEBVTT\n", "NOTE ", "00:00:01,000", "00:01.000", " --> ", "<i>", "&#0;", "{\\p1}"),
    *("00:00:01,000 --> 00:00:02,000\n", "[Events]\n", "Dialogue: ", "0,0:00:01.00,0:00:02.00,"),
    *('{"segments":[', '{"text":"桥"', ',"start":', ',"words":[', "}]}", "start\tend\ttext\n"),
]
near_misses = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(lambda s: "".join(s).encode())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@settings(max_examples=300)
@given(st.one_of(near_misses, st.binary(max_size=40)))
@example(b'{"text":' + b"9" * 5000 + b"}")
@example(b'{"text": "a", "date": [1], "audio": "\\u0000", "title": "\\ud800"}')
@example(b"\x1f\x8b\x08")
def test_any_bytes_are_read_or_refused_in_one_line(folder, content):
    for name, reader in READERS.items():
        (folder / name).write_bytes(content)
        try:
            reader(folder / name)
        except InputError as error:
            assert name in str(error) and "\n" not in str(error)


@given(st.text("云溪大桥今天通车。，ab 12\n", max_size=200))
def test_tidying_changes_only_white_space(text):
    assert "".join(tidy_story(text).split()) == "".join(text.split())


@given(
    st.text("云溪市第一座跨江大桥今天正式通车，。", min_size=6),
    st.sampled_from(["gb18030", "utf-16"]),
)
def test_chinese_is_decoded_rightly_or_refused_but_never_misread(text, encoding):
    with contextlib.suppress(InputError):
        assert decode(text.encode(encoding), "f") == text


@given(st.text("0123456789/-.年月日 ", max_size=12), st.sampled_from([None, True, False]))
def test_any_cell_gives_an_iso_date_or_none(cell, day_first):
    date = date_in_cell(cell, day_first)
    assert date is None or len(date) in (7, 10)


@given(st.text("=+-@'\" \t\n,＝桥1", max_size=6))
def test_no_cell_is_a_formula_and_each_reads_back(text):
    [[cell, _]] = csv.reader(io.StringIO(csv_line([text, 1]), newline=""))
    assert not cell.lstrip().startswith(("=", "+", "-", "@", "＝"))
    assert unguarded(cell) == text.replace("\t", " ")


def test_a_story_over_the_limit_is_refused(tmp_path):
    text = "桥" * (limits.STORY_CHARACTERS + 1)
    (tmp_path / "s.txt").write_text(text, "utf-8")
    with pytest.raises(InputError, match="limit of 200,000"):
        read_story(tmp_path / "s.txt")
    (tmp_path / "t.csv").write_text(f"text\n{text}\n通车\n", "utf-8")
    corpus = read_corpus(tmp_path / "t.csv")
    assert len(corpus) == 1 and "line 2" in corpus.warnings[0]


def test_an_endless_line_is_refused_before_it_is_unpacked(tmp_path):
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(b"a" * limits.MEBIBYTE) * 2000)
    with pytest.raises(InputError, match="line 1 is over the limit of 16 MiB"):
        read_corpus(tmp_path / "t.csv.gz")


def test_what_unpacks_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 2 * limits.MEBIBYTE)
    content = b"a\n" * 2 * limits.MEBIBYTE
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(content))
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", content)
    for name in ("t.csv.gz", "t.xlsx"):
        with pytest.raises(InputError, match="limit of 2 MiB unpacked"):
            read_corpus(tmp_path / name)
