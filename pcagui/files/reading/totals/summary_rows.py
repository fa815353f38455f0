"""Find the rows that sum up others, and so are no samples."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from pcagui.core.basics import Indices
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.rows.body import Body
from pcagui.files.reading.totals.earlier_batches import EarlierBatches
from pcagui.files.reading.totals.judged_cells import judged_numbers, name_of, named_as_totals
from pcagui.files.reading.totals.subtotals import ENDS_IN_TOTAL, ROWS_SEARCHED, find_subtotals
from pcagui.files.reading.totals.summary_notes import kept_total_note, summary_note
from pcagui.files.reading.totals.table_ends import (
    MOST_SUMMARIES,
    RowNames,
    leading_tallies,
    summaries_at_ends,
)
from pcagui.text.notes import Note
from pcagui.text.wording import RowNoun


@dataclass(frozen=True)
class Summaries:
    names: RowNames = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


class SummaryRows:
    """Judges each batch of a table in turn. A table that is read whole is one batch."""

    def __init__(self, noun: RowNoun, options: ReadOptions) -> None:
        self._noun = noun
        self._keeps_all = options.keep_totals
        self._known = options.like.conventions.totals if options.like else ()
        self._earlier = EarlierBatches(noun)

    def among(self, body: Body, rows: Indices, ends_file: bool) -> Summaries:
        if self._keeps_all or len(rows) == 0:
            return Summaries()
        earlier = self._earlier
        is_first = not earlier.sums.rows
        found = leading_tallies(body, rows) if is_first else {}
        if ends_file:
            found |= leading_tallies(body, rows[::-1])
            rest = _without(rows, found)
            found |= summaries_at_ends(body, rest, earlier.sums, self._known, earlier.labels)
        if is_first and ends_file:
            found |= _subtotals(body, _without(rows, found))
        else:
            earlier.add(body, _without(rows, found), ends_file)

        notes = []
        if is_first and (doubted := _called_totals(body, _without(rows, found))):
            notes.append(kept_total_note(_by_line(body, doubted), self._noun))
        if found:
            notes.append(summary_note(_by_line(body, found), self._noun))
        return Summaries(found, notes)


def _subtotals(body: Body, rows: Indices) -> RowNames:
    def among(some: Indices) -> list[int]:
        return find_subtotals(judged_numbers(body, some), named_as_totals(body, some))

    found = among(rows[:ROWS_SEARCHED])
    if found and len(rows) > ROWS_SEARCHED:
        found = among(rows)
    return {row: name_of(body, row) for row in rows[found].tolist()}


def _without(rows: Indices, found: Collection[int]) -> Indices:
    return rows[~np.isin(rows, list(found))] if found else rows


def _called_totals(body: Body, rows: Indices) -> RowNames:
    """The first few with a name such as "North total"."""
    rows = rows[:ROWS_SEARCHED]
    suspects = rows[named_as_totals(body, rows)][:MOST_SUMMARIES].tolist()
    names = {row: name_of(body, row) for row in suspects}
    return {row: name for row, name in names.items() if ENDS_IN_TOTAL.search(name)}


def _by_line(body: Body, names: RowNames) -> dict[int, str]:
    return {int(body.lines[row]): name for row, name in names.items()}
