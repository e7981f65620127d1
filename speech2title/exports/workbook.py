"""An XLSX workbook, in which Excel retypes nothing and runs nothing."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from speech2title.exports.table import spreadsheet_cell, unguarded

_ROWS_A_SHEET = 1_048_576
_WIDTHS = {"title": 48, "text": 60, "summary": 48, "source": 24, "check": 6}
_USUAL_WIDTH = 13
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel reads _x0041_ as A


def write_workbook(
    columns: Sequence[str], rows: Iterable[Sequence[object]], file: BinaryIO
) -> None:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    try:
        sheet = _new_sheet(book, columns)
        for number, row in enumerate(rows):
            if number and not number % (_ROWS_A_SHEET - 1):
                sheet = _new_sheet(book, columns)
            sheet.append([_cell(sheet, value) for value in row])
    except BaseException:
        for unfinished in book.worksheets:  # or each complains when it is collected
            unfinished.close()
        raise
    book.save(file)


def _new_sheet(book: Any, columns: Sequence[str]) -> Any:
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet("stories")
    for number, name in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, _USUAL_WIDTH)
    sheet.freeze_panes = "B2"
    # With a filter, sorting moves whole rows, so that a title stays beside its check.
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}1"
    sheet.append([_cell(sheet, name) for name in columns])
    return sheet


def _cell(sheet: Any, value: object) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, int | float):
        return value
    text = str(spreadsheet_cell(value) or "")
    # A text cell needs no apostrophe, unless `correct` would take its own for ours.
    text = text if text.startswith("''") else unguarded(text)
    cell = WriteOnlyCell(sheet, _ESCAPE.sub("_x005F_", text) or None)
    cell.data_type = "s" if text else "n"  # openpyxl makes a formula of =1, and an error of #N/A
    cell.number_format = "@"  # what is typed there stays text too
    return cell
