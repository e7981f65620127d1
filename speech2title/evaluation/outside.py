"""Another system's titles, lined up with the stories that they are for."""

from collections.abc import Sequence
from pathlib import Path

from speech2title.errors import InputError
from speech2title.inputs import limits
from speech2title.inputs.corpus import Row, read_corpus
from speech2title.inputs.files import PACKED_SUFFIXES, plain_suffix, read_text
from speech2title.inputs.folders import readable_name
from speech2title.inputs.plain import TEXT_SUFFIXES
from speech2title.inputs.tidy import tidy_label


def short_name(path: Path) -> str:
    """A file's name without its format: "cctv" for test/cctv.jsonl.xz."""
    plain = path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path
    return readable_name(Path(plain.stem)) if plain.stem else readable_name(path)


def read_titles(path: Path, rows: Sequence[Row], encoding: str | None) -> list[str | None]:
    """From a table with `id` and `title`; or in the rows' order, from any other table or text."""
    if plain_suffix(path) in TEXT_SUFFIXES:
        lines = read_text(path, limits.TEXT_FILE_BYTES, encoding).removesuffix("\n").split("\n")
        return _in_order(path, [tidy_label(line) or None for line in lines], rows)
    table = read_corpus(path, needed=("title",), encoding=encoding)
    if damaged := next((row for row in table.skipped if row.damaged), None):
        raise InputError(f"{path}: {damaged.place} {damaged.reason}; correct that row")
    if not all(row.id.startswith(f"{row.source}#") for row in table):
        return _by_id(path, table.rows, rows)
    numbered = {row.id.rpartition("#")[2]: row.title for row in table}
    count = len(table.rows) + len(table.skipped)
    return _in_order(path, [numbered.get(str(number + 1)) for number in range(count)], rows)


def _in_order(path: Path, titles: list[str | None], rows: Sequence[Row]) -> list[str | None]:
    if len(titles) != len(rows):
        raise InputError(
            f"{path}: holds {len(titles):,} titles for {len(rows):,} stories; "
            "give one a story in the same order, or a table with the columns id and title"
        )
    return titles


def _by_id(path: Path, given: Sequence[Row], rows: Sequence[Row]) -> list[str | None]:
    titles, references = {row.id: row.title for row in given}, {row.id: row.title for row in rows}
    twice = [row for row in given if row.title != titles[row.id]]
    twice += [row for row in rows if row.id in titles and row.title != references[row.id]]
    if twice:
        raise InputError(
            f"{twice[0].source}: the id {twice[0].id!r} stands for two different titles; "
            "give each story an id of its own"
        )
    if not titles.keys() & references.keys():
        raise InputError(
            f"{path}: none of its ids (such as {given[0].id!r}) is in the corpus; "
            f"use the corpus's own (such as {rows[0].id!r})"
        )
    return [titles.get(row.id) for row in rows]
