"""What a row is judged by, when it may be a total: its name, and its first numbers."""

from itertools import islice

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.files.reading.rows.body import Body
from pcagui.files.reading.totals.column_sums import Sums, towers_over
from pcagui.files.reading.totals.subtotals import TOTAL_WORD

COLUMNS_JUDGED = 20
ROWS_COMPARED = 100


def judged_columns(body: Body) -> list[int]:
    numeric = (index for index in range(body.numbers.shape[1]) if index not in body.texts)
    return list(islice(numeric, COLUMNS_JUDGED))


def judged_numbers(body: Body, rows: Indices) -> Floats:
    return body.numbers[rows[:, None], judged_columns(body)]


def name_of(body: Body, row: int) -> str:
    """The row's first word, unless a number stands before it."""
    words = {index: (text[int(row)] or "").strip() for index, text in body.texts.items()}
    if body.strays is not None:
        own = body.strays.filter(pl.col("line") == body.lines[row])
        words.update(own.select("column", "text").iter_rows())
    for index, number in enumerate(body.numbers[row, :COLUMNS_JUDGED]):
        if words.get(index) or not (index in words or np.isnan(number)):
            return words.get(index, "")
    return ""


def named_as_totals(body: Body, rows: Indices) -> Mask:
    is_named = np.zeros(len(rows), bool)
    for text in list(body.texts.values())[:COLUMNS_JUDGED]:
        is_named |= text.gather(rows).str.contains(TOTAL_WORD).fill_null(False).to_numpy()
    if body.strays is not None:
        lines = body.strays.filter(pl.col("text").str.contains(TOTAL_WORD))["line"]
        is_named |= np.isin(body.lines[rows], lines.to_numpy())
    return is_named


def add_up(body: Body, rows: Indices, earlier: Sums) -> Sums:
    return earlier.plus(body.numbers, rows, judged_columns(body))


def may_be_total(body: Body, row: int, others: Indices) -> bool:
    """Few rows are large enough, which spares most tables the adding."""
    cells = body.numbers[row, judged_columns(body)]
    return towers_over(cells, judged_numbers(body, others[:ROWS_COMPARED]))
