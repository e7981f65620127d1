"""`evaluate` as a user runs it, with the default model. `lead` makes the titles predictable."""

import csv
import io
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import asr
import speech2title
from speech2title.cache import TranscriptCache, user_cache
from speech2title.storage import file_digest
from tests.support.bulletins import invented_stories

EXAMPLES = Path(__file__).parents[2] / "examples"
# `lead` gives 大桥今天通车 (4 characters shared, of 6 and 4) and 水稻丰收 (2, of 4 and 6).
BRIDGE = {"id": "a", "text": "大桥今天通车。过江只要十分钟。", "title": "大桥通车"}
RICE = {"id": "b", "text": "水稻丰收。农民很高兴。", "title": "早稻产量收官"}


@pytest.fixture
def evaluate(cli):
    def call(*arguments, status=0, method="lead", form="jsonl"):
        done = cli("evaluate", *arguments, "--method", method, "--format", form)
        assert done.status == status, done.err
        return done.records if form == "jsonl" else done.out, done.err

    return call


def table(name, *rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return name


def recording(name, *sentences):
    """A file whose transcript, of (start, end, text), is in the cache already."""
    Path(name).write_text(name)
    heard = tuple(asr.Sentence(*sentence, pause_before=1.0) for sentence in sentences)
    cache = TranscriptCache([user_cache()], asr.Settings())
    cache.store(file_digest(Path(name)), asr.Transcript(heard, (), 60.0, "zh"))
    return name


def test_scores_are_means_over_stories(evaluate):
    [score], err = evaluate(table("news.jsonl", BRIDGE, RICE))
    assert (score["corpus"], score["method"], score["stories"]) == ("news.jsonl", "lead", 2)
    assert score["precision"] == pytest.approx((4 / 6 + 2 / 4) / 2)
    assert score["recall"] == pytest.approx((4 / 4 + 2 / 6) / 2)
    assert score["f1"] == score["rouge_l"] == pytest.approx((0.8 + 0.4) / 2)
    assert score["f1_interval"] == pytest.approx([0.4, 0.8])
    assert score["rouge_2"] == pytest.approx((0.5 + 0) / 2)
    assert (score["unsupported_titles"], score["seen_in_training"], err) == (0, 0, "")


def test_each_corpus_and_method_gets_a_line_and_is_tested_against_the_first(evaluate):
    corpora = table("one.jsonl", BRIDGE, RICE), table("two.jsonl", RICE)
    scores, _ = evaluate(*corpora, method="lead,tfidf")
    assert [(s["corpus"], s["method"], s["compared_with"]) for s in scores] == [
        ("one.jsonl", "lead", None),
        ("one.jsonl", "tfidf", "lead"),
        ("two.jsonl", "lead", None),
        ("two.jsonl", "tfidf", "lead"),
    ]
    assert scores[1]["difference"] == pytest.approx(scores[1]["f1"] - scores[0]["f1"])


def test_the_signature_follows_the_settings(evaluate):
    corpus = table("news.jsonl", BRIDGE)
    [plain], _ = evaluate(corpus)
    [changed], _ = evaluate(corpus, "--no-topic-models", "--max-length", "12")
    differing = set(changed["signature"].split("|")) - set(plain["signature"].split("|"))
    assert differing == {"topics:no", "max-length:12"}


def test_text_and_csv_hold_the_same_figures(evaluate):
    corpus = table("news.jsonl", BRIDGE, RICE)
    assert re.search(r"lead +0.583 +0.667 +0.600 \[0.400, 0.800]", evaluate(corpus, form="text")[0])
    [row] = csv.DictReader(io.StringIO(evaluate(corpus, form="csv")[0]))
    assert [float(row[name]) for name in ("f1_low", "f1", "f1_high")] == pytest.approx(
        [0.4, 0.6, 0.8]
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rival.csv", "id,title\nb,北京早稻产量收官\na,大桥通车\n"),
        ("rival.csv", "title\n大桥通车\n北京早稻产量收官\n"),
        ("rival.txt", "大桥通车\n北京早稻产量收官\n"),
    ],
)
def test_another_systems_titles_are_matched_by_id_or_order(evaluate, name, content):
    Path(name).write_text(content, "utf-8")
    [_, rival], _ = evaluate(table("news.jsonl", BRIDGE, RICE), "--titles", name)
    assert (rival["method"], rival["unsupported_titles"]) == ("rival", 1)
    assert rival["f1"] == pytest.approx((1 + 12 / 14) / 2)


def test_a_title_that_the_other_system_left_out_scores_zero(evaluate):
    titles = table("rival.jsonl", {"id": "a", "title": "大桥通车"})
    [_, rival], err = evaluate(table("news.jsonl", BRIDGE, RICE), "--titles", titles)
    assert (rival["stories"], rival["f1"]) == (2, 0.5)
    assert "rival has no title for 1 of its stories" in err


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([{"title": "大桥"}], "holds 1 titles for 2 stories"),
        ([{"id": "x", "title": "大桥"}], "none of its ids"),
        ([{"id": "a", "title": "大桥"}, {"id": "a", "title": "水稻"}], "two different titles"),
    ],
)
def test_titles_that_cannot_be_lined_up_are_refused(evaluate, rows, complaint):
    corpus, titles = table("news.jsonl", BRIDGE, RICE), table("rival.jsonl", *rows)
    scores, err = evaluate(corpus, "--titles", titles, status=1)
    assert not scores
    assert re.fullmatch(f"error: rival.jsonl: .*{complaint}.*\n", err)


def test_topics_are_compared_in_either_script(evaluate):
    text = "国足昨晚在世界杯预选赛中以三比一获胜，主教练称赞球员在下半场比赛中的表现。"
    rows = [{"text": text, "topic": label} for label in ("体育", "體育", "财经", None)]
    [score], _ = evaluate(table("news.jsonl", *rows))
    assert (score["topic_stories"], score["stories"], score["f1"]) == (3, 0, None)
    assert score["topic_accuracy"] == pytest.approx(2 / 3)


def test_labels_that_the_model_never_learned_are_not_scored(evaluate):
    [score], err = evaluate(table("news.jsonl", BRIDGE | {"topic": "桥梁"}))
    assert score["topic_accuracy"] is None
    assert "'桥梁', are unknown to the model" in err


def test_training_stories_in_the_test_set_are_counted_and_english_goes_by_words(evaluate):
    stories = invented_stories(61, language="en")
    rows = [{"text": " ".join(story), "title": story[0][:40]} for story in stories]
    speech2title.train(table("train.jsonl", *rows[:60]), out="model", language="en", jobs=1)
    new = {"text": "The port opens to ships. It was shut.", "title": "PORT OPENS TO TANKERS"}
    [score], err = evaluate(table("test.jsonl", *rows[58:]), "--model", "model")
    assert score["seen_in_training"] == 2
    assert "2 of its 3 stories were in the model's training set" in err
    [score], _ = evaluate(table("new.jsonl", new), "--model", "model")
    assert (score["measure"], score["word_f1"]) == ("word_f1", pytest.approx(2 / 3))


def test_speech_is_scored_beside_the_text_and_checked_against_it(evaluate):
    row = {"text": "南京大桥通车。过江只要十分钟。", "title": "南京大桥通车"}
    audio = recording("a.wav", (0, 3, "北京大桥通车。"), (4, 7, "过江只要10分钟。"))
    [score], _ = evaluate(table("news.jsonl", row | {"audio": audio}, RICE), "--no-repair")
    assert (score["stories"], score["speech_stories"]) == (2, 1)
    assert (score["text_f1"], score["speech_f1"]) == pytest.approx((1, 5 / 6))
    assert score["character_error"] == pytest.approx(1 / 14)
    assert (score["unsupported_titles"], score["speech_unsupported_titles"]) == (0, 1)


def test_a_silent_recording_scores_zero_and_a_missing_one_fails_alone(evaluate):
    rows = BRIDGE | {"audio": recording("silent.wav")}, RICE | {"audio": "gone.wav"}
    [score], err = evaluate(table("news.jsonl", *rows), status=1)
    assert (score["stories"], score["speech_stories"]) == (2, 1)
    assert (score["speech_f1"], score["character_error"]) == (0, 1)
    assert re.search(r"error: news.jsonl: line 2: .*gone.wav", err)


def bulletin(*stories):
    lines = (EXAMPLES / "news.txt").read_text("utf-8").splitlines()
    starts = (0, 5, 25, 45, 60)
    sentences = [(start, start + 4, line) for start, line in zip(starts, lines, strict=True)]
    return {"audio": recording("day.wav", *sentences), "stories": list(stories)}


def test_a_bulletin_is_scored_on_boundaries_and_matched_titles(evaluate):
    # Stories are found at 5-9, 25-29 and 45-49 seconds. Only the last starts at a pause here.
    times = [
        (5, 8, "云溪市第一座跨江大桥今天正式通车"),
        (8, 30, "丙"),
        (35, 39, "丁"),
        (45, 49, "甲乙"),
    ]
    row = bulletin(*({"start": start, "end": end, "title": title} for start, end, title in times))
    [score], _ = evaluate(table("days.jsonl", row), "--no-repair")
    assert (score["boundary_precision"], score["boundary_recall"]) == pytest.approx((1 / 2, 1 / 3))
    assert (score["reference_stories"], score["matched_stories"], score["stories"]) == (4, 2, 2)
    assert score["f1"] == pytest.approx((1 + 0) / 2)
    assert 0 < score["pk"] < 1


@pytest.mark.parametrize(
    "stories", ["three", [{"start": 1}], [{"start": 5, "end": 1}], [{"start": 0, "end": 9}] * 2]
)
def test_unreadable_story_times_are_named_before_any_recognition(evaluate, stories):
    _, err = evaluate(table("days.jsonl", {"audio": "gone.wav", "stories": stories}), status=1)
    assert re.fullmatch("error: days.jsonl: .* 1: its `stories` can't be read; .*\n", err)


def test_the_example_bulletin_is_heard_as_its_three_stories(evaluate):
    shutil.copy(EXAMPLES / "news.wav", "news.wav")
    # Read off the waveform: the recording's four longest silences part its five paragraphs.
    stretches = ((4.7, 16.25), (17.75, 31.65), (33.15, 43.55))
    times = [{"start": start, "end": end} for start, end in stretches]
    row = {
        "audio": "news.wav",
        "text": (EXAMPLES / "news.txt").read_text("utf-8"),
        "stories": times,
    }
    [score], _ = evaluate(table("days.jsonl", row), "--whisper", "tiny")
    assert score["boundary_f1"] == 1 and score["pk"] < 0.02
    assert score["character_error"] < 0.3
    assert "whisper:tiny" in score["signature"]


def test_an_unusable_corpus_fails_while_the_others_are_scored(evaluate):
    corpora = table("untitled.jsonl", {"text": "大桥通车。"}), "gone.csv", table("good.jsonl", RICE)
    [score], err = evaluate(*corpora, status=1)
    assert score["corpus"] == "good.jsonl"
    assert re.fullmatch("error: untitled.jsonl: has no titles.*\nerror: gone.csv: no such.*\n", err)


def test_the_report_has_chinese_labels_as_text_and_the_worst_story_first(evaluate, recwarn):
    evaluate(table("晚间$新闻$.jsonl", BRIDGE, RICE), "--out", "report")
    labels = [element.text for element in ElementTree.parse("report/chart.svg").iter()]
    assert {"晚间$新闻$.jsonl", "lead", "0.600"} <= set(labels)
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]
    page = Path("report/report.html").read_text("utf-8")
    assert page.index("早稻产量收官") < page.index("大桥通车")
    rows = list(csv.DictReader(Path("report/titles.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["id"], row["lead"], row["lead f1"]) for row in rows] == [
        ("b", "水稻丰收", "0.4"),
        ("a", "大桥今天通车", "0.8"),
    ]


def test_markup_and_formulas_in_a_corpus_stay_text_in_the_report(evaluate):
    evaluate(table("a&b.jsonl", BRIDGE | {"title": "=<b>大桥</b>"}), "--out", "report")
    page = Path("report/report.html").read_text("utf-8")
    assert "&lt;b&gt;大桥" in page
    assert "<b>" not in page
    assert "a&b" not in page
    assert "'=<b>" in Path("report/titles.csv").read_text("utf-8-sig")


def test_a_report_can_be_one_page_but_not_replace_a_file_with_a_folder(evaluate):
    corpus = table("news.jsonl", BRIDGE)
    evaluate(corpus, "--out", "one.html")
    assert "<svg" in Path("one.html").read_text("utf-8")
    scores, err = evaluate(corpus, "--out", corpus, status=1)
    assert not scores
    assert "news.jsonl: is a file" in err
