"""A whole catalogue, with its corrections, in a format for another system."""

from collections.abc import Callable
from typing import TextIO

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.check_cell import row_cells, table_columns
from speech2title.catalogue.current import Views, current_views
from speech2title.errors import InputError
from speech2title.exports.dublin_core import as_dublin_core
from speech2title.exports.pbcore import as_pbcore
from speech2title.exports.workbook import write_workbook
from speech2title.inputs.folders import readable_name


def export(catalogue: Catalogue, output_format: str, file: TextIO) -> int:
    """Returns the number of stories."""
    stories = 0

    def views() -> Views:
        nonlocal stories
        for entry, view in current_views(catalogue):
            stories += len(view.result.stories)
            yield entry, view

    _WRITERS[output_format](catalogue, views(), file)
    if not stories:  # PBCore allows no empty collection
        raise InputError(f"{catalogue.folder}: has no stories to export; run it on an archive")
    return stories


def _pbcore(_: Catalogue, views: Views, file: TextIO) -> None:
    files = ((view.result, readable_name(e.path)) for e, view in views if view.result.stories)
    file.writelines(as_pbcore(files))


def _dublin_core(_: Catalogue, views: Views, file: TextIO) -> None:
    file.writelines(as_dublin_core(story for _, view in views for story in view.result.stories))


def _workbook(catalogue: Catalogue, views: Views, file: TextIO) -> None:
    with catalogue.changing():
        columns = table_columns(catalogue.ledger)
    rows = (
        row_cells(segment.story, columns, segment.place, entry.corrections)
        for entry, view in views
        for segment in view.segments
        if segment.story
    )
    write_workbook(columns, rows, file.buffer)


_WRITERS: dict[str, Callable[[Catalogue, Views, TextIO], None]] = {
    "pbcore": _pbcore,
    "dublin-core": _dublin_core,
    "xlsx": _workbook,
}
