"""The title benchmarks' test sets, and their output as Markdown."""

from collections.abc import Iterable, Sequence
from pathlib import Path

SOURCES = ("cctv", "chinanews", "tainan", "sina", "taiwan_media", "lcsts", "voa", "formosa_tv")


def test_sets(data: Path) -> list[Path]:
    return [data / "corpus/test" / f"{source}.jsonl.xz" for source in SOURCES]


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(_cell, row)) + " |")
    print(flush=True)
