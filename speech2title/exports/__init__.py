"""Results and catalogues in each format that we write: one file a format or family."""

from speech2title.exports.table import (
    BYTE_ORDER_MARK,
    CSV_COLUMNS,
    csv_cells,
    csv_columns,
    csv_line,
)
from speech2title.exports.text import WRITERS, as_srt, json_line, kind_label, one_line

__all__ = [
    "BYTE_ORDER_MARK",
    "CSV_COLUMNS",
    "WRITERS",
    "as_srt",
    "csv_cells",
    "csv_columns",
    "csv_line",
    "json_line",
    "kind_label",
    "one_line",
]
