import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech2title.errors import UsageError
from speech2title.search.query import AllOf, AnyOf, Not, Term, parse

A, B, C = map(Term, "甲乙丙")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (" ", ()),
        ("甲\u3000乙 OR 丙", (A, AnyOf((B, C)))),
        ("(甲 AND 乙) OR NOT 丙", (AnyOf((AllOf((A, B)), Not(C))),)),
        ("-甲 COVID-19 or 12:30", (Not(A), Term("COVID-19"), Term("or"), Term("12:30"))),
        ('“甲  乙” "OR" "a ""b"""', tuple(Term(t, "", True) for t in ("甲 乙", "OR", 'a "b"'))),
        ('Person：甲 org:"乙"', (Term("甲", "person"), Term("乙", "organisation", True))),
        ("Apple：新品", (Term("Apple：新品"),)),
    ],
)
def test_queries_mean_what_the_manual_says(text, parts):
    assert parse(text) == AllOf(parts)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ('甲 ▶"乙', "never closed"),
        ("甲 ▶(乙", "never closed"),
        ("甲▶) 乙", "never opened"),
        ("甲 OR▶", "missing"),
        ("▶OR 甲", "missing"),
        ("甲 (▶)", "missing"),
        ('▶""', "missing"),
        ("person:▶ 甲", "missing"),
        ("甲 ▶- 乙", "minus"),
        ("▶persn:甲", "no such field"),
        ("status:▶done", "no such status"),
        ("date:▶2025-13", "2025-03"),
        ("((((((((((▶(甲", "too deeply"),
    ],
)
def test_a_malformed_query_is_told_where(marked, cause):
    with pytest.raises(UsageError, match=cause) as raised:
        parse(marked.replace("▶", ""))
    assert f"character {marked.index('▶') + 1}, {marked}:" in str(raised.value)


@given(st.lists(st.sampled_from([*' ()"“-:甲\n\x1b', "OR", "AND", "NOT", "title:"])).map("".join))
def test_any_text_is_a_query_or_gets_one_printable_line(text):
    try:
        assert isinstance(parse(text), AllOf)
    except UsageError as error:
        assert str(error).isprintable() and "▶" in str(error)
