import pytest

from textproc.negation import loses_negation, negated_clauses


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("检查没有发现,工厂排放污水,生产照常。", ["工厂排放污水"]),
        ("目前尚无证据表明饮料有害。", ["饮料有害"]),
        ("公司否认拖欠工资。", ["拖欠工资"]),
        ("原因尚未确定,警方正在调查。", []),
        ("不可否认游客多了。", []),
        ("他不得不承认计划失败。", []),
        ("这是此前未发现的物种。", []),
        ("未来发现新矿的机会很大。", []),
    ],
)
def test_the_clauses_that_a_negation_governs(text, clauses):
    assert [text[clause.start : clause.stop] for clause in negated_clauses(text)] == clauses


@pytest.mark.parametrize(
    ("title", "is_lost"),
    [("工厂不当排放", True), ("没有发现工厂不当排放", False), ("生产照常", False)],
)
def test_a_title_must_keep_the_negation_outside_the_clause(title, is_lost):
    story = "检查没有发现工厂不当排放,生产照常。"
    places = [story.index(character) for character in title]
    assert loses_negation(title, places, story) == is_lost
