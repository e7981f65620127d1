import json
import lzma

import pytest

from textproc.normalise import normalise
from textproc.script import to_simplified
from textproc.sentences import split_sentences
from titling import ModelError, Titler, load_model
from titling.model.loaded import DEFAULT_FOLDER
from titling.papers.frames import is_slot, slot_of

STORY = "云溪市跨江大桥今天正式通车，两岸居民过江时间缩短到十分钟。"
LONGER_THAN_AN_NGRAM = 16
SILENT_MARKS = dict.fromkeys(map(ord, "、“”‘’「」『』《》（）()·—-"))


@pytest.fixture(scope="module")
def model():
    return load_model()


def letters(text):
    return "".join(filter(str.isalnum, text))


def test_it_is_under_30_mb():
    assert sum(path.stat().st_size for path in DEFAULT_FOLDER.rglob("*")) < 30_000_000


def test_every_method_but_knn_runs(model):
    titled = Titler(model).title(STORY, model.methods)
    assert len(titled.titles) == 9
    assert all(title.text for title in titled.titles.values())
    with pytest.raises(ModelError, match="model of your own"):
        Titler(model).title(STORY, ["knn"])


def test_english_gets_a_warning(model):
    text = "The harbour bridge opened to traffic on Monday after three years of work."
    assert "seems to be in English" in Titler(model).title(text, ["headline"]).warnings[0]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("星海队昨晚以三比一战胜白山队，夺得全国足球联赛冠军。", "体育"),
        ("今年前三季度，全省外贸进出口总额同比增长百分之八，民营企业贡献过半。", "财经"),
        ("南美洲多国外长举行会议，呼吁冲突双方立即停火。", "国际"),
    ],
)
def test_short_broadcast_items_get_their_own_topics(model, text, topic):
    assert len(model.topics) == 11
    assert Titler(model).title(text, ["lead"]).topic == topic


def test_many_texts_get_the_same_titles_from_workers(model):
    texts = [STORY.replace("十", str(n)) for n in range(400)]
    titler = Titler(model)
    assert list(titler.title_many(texts, ["lead"], 2)) == list(
        titler.title_many(texts, ["lead"], 1)
    )


def test_its_words_and_terms_come_from_three_stories_or_more(model):
    assert min(model.word_counts.stories.min(), model.terms.stories.min()) >= 3


def test_it_holds_frames_in_place_of_titles(model):
    assert len(model.neighbours.lines) > 1000
    for line in model.neighbours.lines:
        *terms, title = line.split("\t")
        assert title == ""
        assert any(map(is_slot, terms))
        assert all(is_slot(term) or slot_of(term) == "<word>" for term in terms)


@pytest.fixture(scope="module")
def training_rows(shared):
    files = sorted((shared / "corpus/train").glob("*.xz"))
    return [
        json.loads(line)
        for path in files
        for line in lzma.decompress(path.read_bytes()).splitlines()
    ]


@pytest.mark.shared
def test_it_holds_no_title_or_sentence(model, training_rows):
    stored = set()
    for name in model.parts.checksums:
        if name.endswith((".txt.xz", ".arpa.xz")):
            for line in model.parts.unpack(name.removesuffix(".xz")).decode().splitlines():
                fields = line.split("\t")
                text = fields[1] if ".arpa" in name and len(fields) > 1 else line
                stored.add(letters(text))
    written = {
        letters(normalise(text))
        for row in training_rows[::4]
        for text in (row["title"] or "", split_sentences(row["text"] + "完。")[0])
    }
    assert len(stored) > 100_000 and stored & written
    # A stock title of three words is also a trigram, which is allowed if three stories have it.
    for text in (text for text in stored & written if len(text) > LONGER_THAN_AN_NGRAM):
        stories = (f"{row['title']}{row['text']}".lower() for row in training_rows)
        assert sum(text[-8:] in story and text in letters(story) for story in stories) >= 3, text


@pytest.mark.shared
@pytest.mark.parametrize("name", ["news.arpa", "headline/titles.arpa"])
def test_its_rarest_trigrams_come_from_three_stories(model, training_rows, name):
    lines = model.parts.unpack(name).decode().partition("\\3-grams:")[2].splitlines()
    grams = ["".join(line.split("\t")[1].split(" ")) for line in lines if "\t" in line]
    plain = [gram for gram in grams if all("一" <= character <= "鿿" for character in gram)]
    field = "text" if name == "news.arpa" else "title"
    texts = [to_simplified(row[field] or "").translate(SILENT_MARKS) for row in training_rows]
    assert len(plain) > 40
    for gram in plain[-40:]:  # words are numbered from the commonest, so these are rare
        assert sum(gram in text for text in texts) >= 3, gram
