import json
from pathlib import Path

import pytest

from speech2title.errors import InputError
from speech2title.inputs.encoding import decode
from tests.support.commands import BRIDGE, write_corpus

LEAD = ("--method", "lead", "--format", "jsonl")
TRADITIONAL = "雲溪市第一座跨江大橋今天正式通車，市長約翰‧史密斯表示，過江只要十～十五分鐘。"


@pytest.mark.parametrize("encoding", ["cp950", "gb18030", "utf-8", "utf-16"])
def test_a_little_chinese_among_much_english_is_not_read_as_western(encoding):
    rows = "".join(f"tape{number}.wav,The evening news in English\n" for number in range(9000))
    text = f"file,notes\n{rows}last.wav,{TRADITIONAL}\n"
    assert decode(text.encode(encoding), "tapes.csv") == text


def test_hong_kongs_own_characters_are_read():
    text = "市長今天表示，大橋已經通車，市民可以喺呢度過江，佢哋都好開心。"
    assert decode(text.encode("big5hkscs"), "a.txt") == text


def test_english_saved_on_windows_is_not_taken_for_chinese():
    text = "The town’s first bridge opened today, and the café beside it’s already full."
    assert decode(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize(
    ("name", "encoding"), [("北港", "gbk"), ("國際會議", "big5"), ("須經過", "gbk")]
)
def test_an_unsure_answer_names_the_option_that_settles_it(name, encoding):
    with pytest.raises(InputError, match=r"g\.txt: its encoding can't be told.*--encoding"):
        decode(name.encode(encoding), "g.txt")
    assert decode(name.encode(encoding), "g.txt", encoding) == name


def test_a_named_encoding_wins_over_a_name_that_could_be_utf8():
    assert "鲁迅".encode("gbk").decode("utf-8") != "鲁迅"
    assert decode("鲁迅".encode("gbk"), "g.txt", "gbk") == "鲁迅"


def test_a_wrongly_named_encoding_is_located():
    with pytest.raises(InputError, match="line 2 is not valid UTF-8"):
        decode(f"news\n{BRIDGE}".encode("gbk"), "a.txt", "utf-8")


def test_a_named_encoding_leaves_the_unicode_files_of_the_run_alone(cli):
    Path("a.txt").write_text(BRIDGE.replace("云溪", "北岗"), "utf-8")
    Path("g.txt").write_bytes("北港".encode("gbk"))
    assert "--encoding" in cli("a.txt", "--glossary", "g.txt", *LEAD).err
    [story] = cli("a.txt", "--glossary", "g.txt", "--encoding", "gbk", *LEAD).records
    assert story["text"].endswith(BRIDGE[2:])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", BRIDGE),
        ("a.csv", f"text\n{BRIDGE}\n"),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:19,000\n{BRIDGE}\n"),
        ("a.json", json.dumps([{"start": 1, "end": 19, "text": BRIDGE}], ensure_ascii=False)),
    ],
    ids=["text", "table", "subtitles", "transcript"],
)
def test_every_kind_of_input_takes_the_option(cli, name, content):
    Path(name).write_bytes(content.encode("hz"))  # no detector here knows it
    assert [story["text"] for story in cli(name, "--encoding", "hz", *LEAD).records] == [BRIDGE]


def test_evaluate_takes_it_too_and_an_unknown_name_is_refused(cli):
    corpus = write_corpus("c.csv", 3)
    expected = cli("evaluate", corpus, *LEAD).records[0]["f1"]
    corpus.write_bytes(corpus.read_text("utf-8").encode("hz"))
    assert cli("evaluate", corpus, "--encoding", "hz", *LEAD).records[0]["f1"] == expected
    for command in (
        ["evaluate", corpus],
        ["train", corpus, "--out", "m"],
        ["correct", ".", corpus],
    ):
        refused = cli(*command, "--encoding", "chinese-simplified")
        assert refused.status == 2 and "unknown encoding" in refused.err
