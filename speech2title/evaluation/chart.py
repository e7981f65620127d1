"""A bar chart of scores with their intervals.

It is SVG with real text, so the viewer draws the labels: Matplotlib needs no Chinese font.
"""

import io
import re
import warnings
from collections.abc import Sequence
from typing import Any

from speech2title.evaluation.layout import MEASURE_NAMES, by_corpus
from speech2title.evaluation.scores import Score
from speech2title.exports import one_line
from speech2title.inputs.tidy import display_width

FONTS = "system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "speech2title",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_WIDTH_INCHES = 8
_BAR_INCHES = 0.28
_PANEL_MARGIN_BARS = 3.5
_TITLE_COLUMNS, _LABEL_COLUMNS = 64, 24


def draw_chart(scores: Sequence[Score]) -> str | None:
    """One panel a corpus, on one scale; None if no titles were scored."""
    panels = by_corpus([score for score in scores if score.value is not None])
    if not panels:
        return None
    import matplotlib
    from matplotlib.figure import Figure

    bars = [len(group) for group in panels.values()]
    height = _BAR_INCHES * (sum(bars) + _PANEL_MARGIN_BARS * len(bars))
    top = max(max(score.interval or (score.value or 0,)) for score in scores)
    svg = io.StringIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure((_WIDTH_INCHES, height), layout="constrained")
        grid = figure.subplots(len(bars), squeeze=False, height_ratios=bars)
        for axes, group in zip(grid[:, 0], panels.values(), strict=True):
            _draw_panel(axes, group, top)
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    drawing = svg.getvalue()
    fonts = f"<style>svg text {{ font-family: {FONTS} !important }}</style>"
    return re.sub("<defs>", f"<defs>{fonts}", drawing[drawing.index("<svg") :], count=1)


def _draw_panel(axes: Any, scores: Sequence[Score], top: float) -> None:
    for row, score in enumerate(scores):
        value = score.value or 0
        low, high = score.interval or (value, value)
        axes.barh(row, value, height=0.7, color="#6f9fcf" if row else "#2f6fad")
        if score.interval:
            axes.plot([low, high], [row, row], color="#111111", linewidth=1.2, marker="|")
        axes.annotate(f"{value:.3f}", (high, row), (6, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(scores)), [_label(s.method, _LABEL_COLUMNS) for s in scores])
    axes.set(xlim=(0, max(top, 0.1) * 1.12), ylim=(len(scores) - 0.4, -0.6))
    axes.set_xlabel(f"{MEASURE_NAMES[scores[0].measure]}, with its 95% interval")
    axes.set_title(_label(scores[0].corpus, _TITLE_COLUMNS), loc="left", fontweight="bold")


def _label(text: str, columns: int) -> str:
    """The end of a name, which is what tells paths apart."""
    whole = kept = re.sub("[\ufffe\uffff]", " ", one_line(text))
    while display_width(kept) > columns:
        kept = kept[1:]
    return whole if kept == whole else f"…{kept}"
