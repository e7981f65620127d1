"""The index against a plain reading of the same stories."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech2title.catalogue.view import ListedRecording, PlacedSegment
from speech2title.errors import InputError
from speech2title.page.variants import folded
from speech2title.records import Sentence, Story
from speech2title.search.aliases import Aliases
from speech2title.search.conditions import Search
from speech2title.search.finding import Sorting, find_all, find_page
from speech2title.search.index import Index, IndexedRecording
from speech2title.search.query import AllOf, AnyOf, Not, Term, parse
from speech2title.search.snippets import Snippet, snippet

SPORT = {"code": "medtop:15000000", "name": "體育"}
TEXTS = st.text("发髮桥橋aA1%_*\"' ，x\x00", max_size=6)
QUERIES = st.recursive(
    st.builds(
        Term, TEXTS.map(lambda text: text[:2] or "桥"), st.sampled_from(["", "title", "text"])
    ),
    lambda inner: (
        st.builds(Not, inner)
        | st.builds(AllOf, st.tuples(inner, inner))
        | st.builds(AnyOf, st.tuples(inner, inner))
    ),
    max_leaves=4,
)


def story(title, text="", **fields):
    return Story(
        source="", id="", title=title, text=text, method="lead", status="machine", **fields
    )


def store(index, source, *stories):
    recording = ListedRecording(source, source, None, None, "ok", None, "")
    segments = [PlacedSegment("story", own.sentences, own, "", ()) for own in stories]
    index.update([IndexedRecording(recording, (), segments)])


def found(index, search, order=None):
    with index.reading() as database:
        return [placed.story for placed in find_all(database, search, order or Sorting())]


def titles(index, query="", **options):
    return "".join(own.title for own in found(index, Search(parse(query), **options)))


@pytest.fixture(scope="module")
def new_index(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("indexes"), count()

    def made():
        index = Index(folder / str(next(numbers)))
        index.clear()
        return index

    return made


@pytest.fixture(scope="module")
def reused(new_index):
    return new_index()


@pytest.fixture(scope="module")
def index(new_index):
    index = new_index()
    names = {"people": ("李強", "王林"), "places": ("雲溪市",), "subjects": (SPORT,)}
    store(index, "早间/a", story("A", "TSMC建厂", date="2025-03-01", topic="財經", **names))
    store(
        index,
        "早间2/b",
        story("B", "台積電扩产", date="2025-03", people=("李强华",), metadata={"频道": "一套"}),
        story("C", "李强来访", summary="访问", organisations=("云溪大学",), confidence=0.1),
    )
    return index


def holds(query, own):
    match query:
        case Not(part):
            return not holds(part, own)
        case AllOf(parts) | AnyOf(parts):
            return (all if isinstance(query, AllOf) else any)(holds(part, own) for part in parts)
    word, *texts = (
        folded(text).replace("\x00", " ")
        for text in (
            query.text,
            *(getattr(own, f) for f in ("title", "text") if query.field in ("", f)),
        )
    )
    return any(word in text for text in texts)


@given(st.lists(st.builds(story, TEXTS, TEXTS), max_size=5), QUERIES)
def test_it_finds_what_reading_every_story_finds_after_any_changes(reused, stories, query):
    store(reused, "a", *stories)
    expected = [own for own in stories if holds(query, own)]
    assert found(reused, Search(query)) == expected
    with reused.reading() as database:
        total, page = find_page(database, Search(query), Sorting(), 1, 2)
    assert (total, [placed.story for placed in page]) == (len(expected), expected[1:3])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("person:李强", "AB"),
        ('person:"李强"', "A"),
        ("person:强王", ""),
        ("name:云溪 -place:云溪", "C"),
        ("subject:体育 subject:medtop:15000000", "A"),
        ("summary:访问 OR metadata:频道=一套", "BC"),
        ("-topic:财经", "BC"),
        ("date:2025-03", "AB"),
        ("-date:2025-03-01", "BC"),
        ("source:早間2 status:doubtful", "C"),
        ("status:accepted", ""),
    ],
)
def test_fields(index, query, expected):
    assert titles(index, query) == expected


def test_filters_and_sorting(index):
    assert titles(index, folder="早间") == "A"
    assert titles(index, since="2025-03-15") == "B"
    assert titles(index, until="2025-03") == "AB"
    assert titles(index, "建厂 OR c", only_titles=True) == "C"
    assert [own.title for own in found(index, Search(), Sorting("date"))] == ["B", "A", "C"]


def test_aliases_find_each_other(index, tmp_path):
    assert titles(index, "tsmc", aliases=Aliases.read(tmp_path)) == "A"
    (tmp_path / "aliases.txt").write_bytes("# 公司的别名\n台积电，TSMC,\n\n".encode("utf-16"))
    assert titles(index, "tsmc", aliases=Aliases.read(tmp_path)) == "AB"
    assert titles(index, "-台積電", aliases=Aliases.read(tmp_path)) == "C"
    (tmp_path / "aliases.txt").write_text("台积电,TSMC\n台積,台積電\n", "utf-8")
    with pytest.raises(InputError, match="line 2 repeats 台積電 from line 1"):
        Aliases.read(tmp_path)


def test_a_snippet_is_from_the_sentence_where_the_word_begins():
    sentences = (Sentence(0, 2, "今天大"), Sentence(2, 4, "桥通车"))
    own = story("通车", "今天大桥通车", sentences=sentences)
    assert snippet(own, ["通車", "大橋"]) == Snippet(0, "今天大桥")
    assert snippet(replace(own, title="大桥"), ["通車"]) == Snippet(2, "桥通车")
