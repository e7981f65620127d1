"""Subtitles as captioners, video sites and recognisers write them."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech2title.errors import InputError
from speech2title.inputs.caption_times import in_time_order
from speech2title.inputs.captions import Caption
from speech2title.inputs.subtitles import read_subtitles
from tests.support.captions import ass, srt

LINES = ["大桥今天正式通车", "全长三点五公里", "过江只要十分钟", "每天可过车五万辆"]
ENGLISH = ["The bridge opened today", "It is 3.5 km long", "Crossing takes minutes", "for all cars"]


@pytest.fixture
def read(tmp_path):
    def captions(text, language="zh"):
        (tmp_path / "s.srt").write_text(text, "utf-8")
        return read_subtitles(tmp_path / "s.srt", language)

    return captions


def texts(captions):
    return [line.text for line in captions.lines]


@pytest.mark.parametrize(
    "shown",
    [
        [LINES[0], *(f"{a}\n{b}" for a, b in pairwise(LINES))],
        ["\n".join(LINES[max(stop - 3, 0) : stop]) for stop in range(1, 5)],
        [line[:stop] for line in LINES for stop in (2, 5, None)],
        [line.replace(word, f"<u>{word}</u>") for line in LINES for word in (line[:2], line[-2:])],
    ],
    ids=["two rows", "three rows", "growing", "highlighted"],
)
def test_rolling_lines_are_said_once(read, shown):
    found = read(srt(shown))
    assert texts(found) == LINES
    assert (found.lines[0].start, found.lines[-1].end, found.warnings) == (0, 2 * len(shown), ())


def test_what_was_really_said_twice_stays(read):
    said = ["各位晚上好", "各位晚上好", *LINES]
    assert texts(read(srt(said))) == said


def test_layers_and_drawings_are_not_speech(read):
    drawing = r"{\p1}m 0 0 l 9 9{\p0}"
    events = [(0, 9, drawing), (1, 3, r"{\bord4}" + LINES[0]), (1, 3, LINES[0])]
    found = read(ass([*events, (3, 5, drawing + LINES[1]), (5, 7, LINES[1])]))
    assert texts(found) == [LINES[0], LINES[1], LINES[1]]
    assert found.warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        srt([f"{a}\n{b}" for a, b in zip(LINES, ENGLISH, strict=True)]),
        srt([f"{b}\n{a}" for a, b in zip(LINES, ENGLISH, strict=True)]),
        srt(LINES) + srt(ENGLISH),
        ass([(2 * i, 2 * i + 2, t) for lines in (ENGLISH, LINES) for i, t in enumerate(lines)]),
    ],
)
def test_bilingual_subtitles_give_the_models_language(read, text):
    assert texts(read(text)) == LINES
    assert texts(read(text, "en")) == ENGLISH
    assert "translation" in read(text).warnings[0]


def test_english_that_was_spoken_is_no_translation(read):
    found = read(srt([*LINES, "We are very glad", "他买了一部\nPhone Pro"]))
    assert texts(found)[4:] == ["We are very glad", "他买了一部Phone Pro"]


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        ("[音乐] 大桥通车", "大桥通车"),
        ("（掌声）\n>> 大桥通车（笑）", "大桥通车"),
        ("【现场声】♪ 大桥通车 ♪ [APPLAUSE]", "大桥通车"),
        ("今天（6月30日）通车", "今天（6月30日）通车"),
        ("（我们盼这座桥盼了很多年）", "（我们盼这座桥盼了很多年）"),
        ("比分是2比1\n3人受伤", "比分是2比1，3人受伤"),
        ("比分是二比一\n三人受伤", "比分是二比一，三人受伤"),
        ("请拨打\n119", "请拨打119"),
        ("从00:02:03,500提高到00:01:59,200", "从00:02:03,500提高到00:01:59,200"),
        ("<ruby>桥<rp>(</rp><rt>qiáo</rt><rp>)</rp></ruby><ruby>通<rt>tōng</ruby>了", "桥通了"),
        ("大桥<00:00:01.000><c>今天</c><00:01.500>通车", "大桥今天通车"),
        (r"{\an8}<font color=red>水深</font>&lt;3米", "水深<3米"),
        ("全 长 3 5 0 0 米 的 G 7 大 桥", "全长3500米的G7大桥"),
        ("大桥 今天 正式 通车", "大桥今天正式通车"),
        ("大桥今天通车 全长三公里", "大桥今天通车 全长三公里"),
    ],
)
def test_a_caption_gives_what_was_said(read, shown, said):
    assert texts(read(srt([shown, shown], pause=1))) == [said, said]


def test_speakers_leave_the_text(read):
    found = read(srt(["[SPEAKER_01]: 通车了", "<v.loud 记者>是吗</v> <v 市民>是的", "他说：好"]))
    assert [(line.speaker, line.text) for line in found.lines] == [
        *(("SPEAKER_01", "通车了"), ("记者", "是吗"), ("市民", "是的"), (None, "他说：好"))
    ]
    assert read(ass([(0, 2, "通车了")], name="主播")).lines[0].speaker == "主播"


@pytest.mark.parametrize("text", [srt(["桥" * 10_001]), ass([(0, 2, "桥" * 10_001)])])
def test_a_line_over_the_limit_is_refused(read, text):
    with pytest.raises(InputError, match="over the limit of 10,000"):
        read(text)


@pytest.mark.parametrize(
    ("times", "mended", "warning"),
    [
        ([(0, 2), (None, None), (2.5, 6)], [(0, 2), (2, 2.5), (2.5, 6)], "missing or backward"),
        ([(0, 2), (3, 1), (3.5, 6)], [(0, 2), (3, 3.5), (3.5, 6)], "missing or backward"),
        ([(0, 3), (2, 4), (4, 6)], [(0, 2), (2, 4), (4, 6)], "overlap"),
        ([(4, 6), (2, 4), (0, 2)], [(0, 2), (2, 4), (4, 6)], "out of order"),
        ([(0, 0)] * 3, [(None, None)] * 3, "none are given"),
        ([(0, 3), (3, 6), (0, 2), (2, 5), (0, 1), (1, 2)], [(None, None)] * 6, "none are given"),
    ],
)
def test_bad_times_are_mended_with_a_warning(times, mended, warning):
    found = in_time_order([Caption(*pair, "大桥通车") for pair in times])
    assert [line[:2] for line in found.lines] == mended
    assert warning in found.warnings[0]


TIMES = st.none() | st.integers(0, 30).map(float)


@given(st.lists(st.tuples(TIMES, TIMES), max_size=12))
def test_any_times_come_out_in_order_and_no_line_is_lost(times):
    given = [Caption(*pair, f"第{number}句") for number, pair in enumerate(times)]
    found = in_time_order(given)
    assert sorted(texts(found)) == sorted(line.text for line in given)
    ticks = [time for line in found.lines for time in line[:2]]
    assert set(ticks) <= {None} or ticks == sorted(ticks)
    assert found.warnings or list(found.lines) == given
