import csv
import datetime as dt
import gzip
import io
import json
import lzma

import openpyxl
import pytest

from speech2title.errors import InputError, UsageError
from speech2title.inputs.corpus import read_corpus

HEADER = ["title", "text", "topic", "date"]
ROWS = [
    ["云溪大桥通车", '大桥全长3.5公里，被称为"云溪之门"。', "社会", "2025-03-01"],
    ["水稻丰收", "总产量达到50万吨, 增长8%。\n农民收入增加; 米价平稳。", "财经", "2025-03-14"],
]
TRADITIONAL = [["雲溪大橋通車", "大橋全長三公里，兩岸居民過江只要十分鐘。", "社會", "2025-03-01"]]


def as_csv(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def objects(header=HEADER):
    return [dict(zip(header, row, strict=True)) for row in ROWS]


def as_jsonl(header=HEADER):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in objects(header))


def read(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_corpus(folder / name, **options)


def values(corpus):
    return [[row.title, row.text, row.topic, row.date] for row in corpus]


UNTIDY = {
    "clean.csv": as_csv(),
    "bom.csv": as_csv().encode("utf-8-sig"),
    "utf16.tsv": as_csv(delimiter="\t").encode("utf-16"),
    "utf16 no mark.csv": as_csv().encode("utf-16-le"),
    "utf16 big end.csv": as_csv().encode("utf-16-be"),
    "Unicode Text.txt": as_csv(delimiter="\t").encode("utf-16"),
    "gb.CSV": as_csv().encode("gb18030"),
    "old mac.csv": as_csv(lineterminator="\n").replace("\n", "\r"),
    "doubled.csv": as_csv(lineterminator="\r\r\n"),
    "semicolons.csv": "sep=;\n" + as_csv(delimiter=";"),
    "tabs.csv": as_csv(delimiter="\t"),
    "upper.csv": as_csv(header=[" TITLE", "Text ", "Topic", "ＤＡＴＥ"]),
    "中文 表头.csv": as_csv(header=["标题", "正文", "分类", "日期"]),
    "繁體.csv": as_csv(header=["標題", "內文", "類別", "日期"]),
    "other names.csv": as_csv(header=["Headline", "Body", "Category", "Published"]),
    "title above.csv": "三月新闻,,,\n\n资料室\n" + as_csv(),
    "empty rows.csv": as_csv([["", "", "", ""], ROWS[0], [], ROWS[1], [" "]]),
    "header twice.csv": as_csv([ROWS[0], HEADER, ROWS[1]]),
    "wide.csv": as_csv().replace("3.5", "３．５").replace("50万", "５０万").replace("8%", "８％"),
    "us dates.csv": as_csv().replace("2025-03-01", "3/1/2025").replace("2025-03-14", "3/14/2025"),
    "packed.csv.gz": gzip.compress(as_csv().encode()),
    "unpacked by a browser.csv.gz": as_csv(),
    "packed.jsonl.xz": lzma.compress(as_jsonl().encode()),
    "keys.jsonl": as_jsonl(["Headline", "内容", "类别", "Date"]),
    "commas.jsonl": as_jsonl().replace("}\n", "},\n"),
    "lines.json": as_jsonl(),
    "list.jsonl": json.dumps(objects()),
    "indented.json": json.dumps(objects(), indent=2),
    "wrapped.json": json.dumps({"count": 2, "data": objects()}, indent=2),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_an_untidy_table_reads_like_a_clean_one(tmp_path, name):
    corpus = read(tmp_path, name, UNTIDY[name])
    assert values(corpus) == ROWS
    assert corpus.warnings == []


@pytest.mark.parametrize("encoding", ["big5", "gb18030", "utf-16"])
def test_traditional_text_is_read_in_each_encoding(tmp_path, encoding):
    content = as_csv(TRADITIONAL, ["標題", "內文", "類別", "日期"]).encode(encoding)
    assert values(read(tmp_path, "t.csv", content)) == TRADITIONAL


def test_a_workbook_with_a_heading_real_dates_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    for sheet, row in zip([book.active, book.create_sheet("二")], ROWS, strict=True):
        sheet.append(["三月新闻"])
        sheet.append([])
        sheet.append([None, "编号", "标题", "内容", "分类", "日期"])
        sheet.append([None, 7.0, *row[:3], dt.datetime.fromisoformat(row[3])])
    book.create_sheet("empty")
    book.create_sheet("说明").append(["由资料室整理"])
    book.save(tmp_path / "t.xlsx")
    corpus = read_corpus(tmp_path / "t.xlsx")
    assert values(corpus) == ROWS
    assert [(row.id, row.place) for row in corpus][1] == ("7", "sheet 二, row 4")
    assert [row.place for row in corpus.skipped] == ["sheet 说明"]


def test_columns_can_be_named(tmp_path):
    content = as_csv(header=["text", "稿件", "topic", "date"])
    assert (
        values(read(tmp_path, "t.csv", content, columns={"text": "稿件", "title": "text"})) == ROWS
    )
    with pytest.raises(UsageError, match="unknown column 'story'"):
        read(tmp_path, "t.csv", content, columns={"story": "稿件"})
    with pytest.raises(InputError, match="no '題名' column"):
        read(tmp_path, "t.csv", content, columns={"title": "題名"})


def test_skipped_rows_are_counted_and_located(tmp_path):
    corpus = read(tmp_path, "t.csv", 'title,text\n甲,"两\n行"\n乙,\n丙,多,一格\n丁,\n')
    assert len(corpus) == 1
    assert [line.split(": ", 1)[1] for line in corpus.warnings] == [
        "skipped 2 rows (line 4, line 6): has no text",
        "skipped 1 row (line 5): has more cells than the header; check its quotation marks",
    ]


def test_a_broken_json_line_costs_only_itself(tmp_path):
    corpus = read(tmp_path, "t.jsonl", '{"text": "断\n' + as_jsonl() + "[" * 100_000)
    assert values(corpus) == ROWS
    assert [(row.place, row.damaged) for row in corpus.skipped] == [
        ("line 1", True),
        ("line 4", True),
    ]


def test_ambiguous_dates_are_left_empty_with_a_warning(tmp_path):
    corpus = read(tmp_path, "t.csv", "text,date\n大桥通车,01/02/2024\n")
    assert corpus.rows[0].date is None
    assert "line 2" in corpus.warnings[0] and "ambiguous" in corpus.warnings[0]


def test_a_very_long_cell_is_read_whole(tmp_path):
    assert len(read(tmp_path, "t.csv", f"text\n{'桥' * 150_000}\n").rows[0].text) == 150_000


def test_bare_quotes_in_a_tab_separated_file_stay_as_typed(tmp_path):
    corpus = read(tmp_path, "t.tsv", 'title\ttext\n甲\t"云溪"号首航\n乙\t"未完\n')
    assert [row.text for row in corpus] == ['"云溪"号首航', '"未完']


def test_audio_is_relative_to_the_table_with_either_slash(tmp_path):
    [row] = read(tmp_path, "t.csv", "audio,speaker\nclips\\1.wav,甲\n")
    assert (row.audio, row.extra) == (tmp_path / "clips" / "1.wav", {"speaker": "甲"})


def test_a_folder_is_its_tables_without_hidden_twins_or_lock_files(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("._a.csv", "~$a.xlsx", "notes.txt"):
        (tmp_path / name).write_bytes(b"\0\1")
    read(tmp_path, "a.csv", as_csv())
    read(tmp_path / "inner", "b.jsonl", as_jsonl())
    assert values(read_corpus(tmp_path)) == ROWS * 2


REFUSED = {
    "empty.csv": ("", "is empty"),
    "header only.csv": ("title,text\n", "no usable rows"),
    "no header.csv": ("甲,乙\n", r"no 'text' column \(found 甲, 乙\).*--columns"),
    "no key.jsonl": ('{"story": "甲"}\n', r"no 'text' column \(found story\)"),
    "two texts.csv": ("content,body\n甲,乙\n", "both 'content' and 'body'"),
    "open quote.csv": ('text\n甲\n"乙\n丙\n', "line 3 has a quotation mark"),
    "cut.json": ('[\n{"text": "甲"},\n{"te', "not a valid JSON list at line 3"),
    "cut.csv.gz": (gzip.compress(as_csv().encode())[:-12], "damaged or cut short"),
    "mixed.csv": (as_csv().encode() + "桥".encode("gbk"), "save it as UTF-8"),
    "binary.csv": (bytes(range(256)) * 20, "or it is not text"),
    "renamed.xlsx": (as_csv(), "not an XLSX workbook"),
    "old.xls": (b"\xd0\xcf\x11\xe0", "save it as CSV"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_names_the_file_and_the_cause(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause) as caught:
        read(tmp_path, name, content)
    assert name in str(caught.value) and "\n" not in str(caught.value)
