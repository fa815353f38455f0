"""What an Excel sheet can hold. Past these limits a table is refused, and never cut short."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from pcagui.data.dataset import Categories
from pcagui.results.result_table import ResultTable
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

MOST_ROWS = 1_048_576 - 1
"""Under the headings."""
MOST_COLUMNS = 16_384
MOST_CHARACTERS = 32_767
MOST_CELLS = 2_000_000
"""In one file. This limit is our own, and keeps the writing to some seconds."""


def cell_count(table: ResultTable) -> int:
    return table.rows * len(table.header)


def check_sheet(table: ResultTable, cells_used: int = 0) -> None:
    """`cells_used` counts those of the file's other sheets."""
    if table.rows > MOST_ROWS:
        problem = message(
            "The table has {rows:,} rows, and an Excel sheet holds {most:,}. Export it as CSV.",
            rows=table.rows,
            most=MOST_ROWS,
        )
    elif len(table.header) > MOST_COLUMNS:
        problem = message(
            "The table has {columns:,} columns, and an Excel sheet holds {most:,}. "
            "Export it as CSV.",
            columns=len(table.header),
            most=MOST_COLUMNS,
        )
    elif cells_used + cell_count(table) > MOST_CELLS:
        problem = message(
            "The table’s {cells:,} cells would take the workbook past its limit of {most:,}. "
            "Export it as CSV.",
            cells=cell_count(table),
            most=MOST_CELLS,
        )
    elif text := next(filter(_is_too_long, _texts(table)), None):
        problem = message(
            "The text {text} is longer than the {most:,} characters that an Excel cell holds. "
            "Export the table as CSV.",
            text=quoted(text),
            most=MOST_CHARACTERS,
        )
    else:
        return
    raise InputError(problem)


def _texts(table: ResultTable) -> Iterator[str]:
    yield from table.header
    for _, key in table.keys:
        if isinstance(key, Categories):
            yield from compress(key.levels, np.bincount(key.codes))  # Those in use.


def _is_too_long(text: str) -> bool:
    """Excel counts in UTF-16, where an emoji is two characters."""
    return len(text.encode("utf-16-le", "replace")) > 2 * MOST_CHARACTERS
