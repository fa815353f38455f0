"""Follow a table that is read in batches, and refuse it if a total has already been handed on."""

from typing import NamedTuple

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.files.reading.rows.body import Body
from pcagui.files.reading.totals.column_sums import Sums
from pcagui.files.reading.totals.judged_cells import (
    add_up,
    judged_columns,
    judged_numbers,
    may_be_total,
    named_as_totals,
)
from pcagui.files.reading.totals.subtotals import ROWS_SEARCHED, find_subtotals
from pcagui.files.reading.totals.summary_notes import found_too_late
from pcagui.files.reading.totals.table_ends import ANY_SUMMARY
from pcagui.text.wording import RowNoun

MOST_LABELS = 1000
"""Taken from one column of one batch."""


class _Row(NamedTuple):
    line: int
    cells: Floats


class EarlierBatches:
    def __init__(self, noun: RowNoun) -> None:
        self._noun = noun
        self.sums = Sums()
        self.labels: set[str] = set()
        """Words such as "average" that rows of data had."""
        self._large_first_row: _Row | None = None
        """The table's first row, if it is large enough to be the total."""
        self._sums_below_first = Sums()
        self._top: list[tuple[Indices, Floats, Mask]] = []
        """Of the rows that are searched for subtotals: lines, cells, and which are called so."""

    def add(self, body: Body, rows: Indices, ends_file: bool) -> None:
        self._require_no_subtotals(body, rows, ends_file)
        self._require_no_total_on_top(body, rows, ends_file)
        for text in body.texts.values():
            words = text.filter(text.str.contains(ANY_SUMMARY)).unique()
            self.labels.update(words.head(MOST_LABELS))
        self.sums = add_up(body, rows, self.sums)

    def _require_no_subtotals(self, body: Body, rows: Indices, ends_file: bool) -> None:
        if self.sums.rows >= ROWS_SEARCHED:
            return
        top = rows[: ROWS_SEARCHED - self.sums.rows]
        self._top.append((body.lines[top], judged_numbers(body, top), named_as_totals(body, top)))
        if ends_file or self.sums.rows + len(top) == ROWS_SEARCHED:
            lines, values, is_named = map(np.concatenate, zip(*self._top, strict=True))
            if found := find_subtotals(values, is_named):
                raise found_too_late(int(lines[found[0]]), self._noun)

    def _require_no_total_on_top(self, body: Body, rows: Indices, ends_file: bool) -> None:
        below = rows
        if not self.sums.rows:
            below = rows[1:]
            if len(below) and may_be_total(body, rows[0], below):
                cells = body.numbers[rows[0], judged_columns(body)]
                self._large_first_row = _Row(int(body.lines[rows[0]]), cells)
        if first := self._large_first_row:
            self._sums_below_first = add_up(body, below, self._sums_below_first)
            if ends_file and self._sums_below_first.has_totals(first.cells):
                raise found_too_late(first.line, self._noun)
