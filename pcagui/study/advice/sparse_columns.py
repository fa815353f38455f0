"""Point out columns that are mostly missing."""

from collections.abc import Iterator

import numpy as np

from pcagui.steps.step import Prepared
from pcagui.text.message import message, plural
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import named

SAMPLE_CELLS = 500_000


def sparse_column_notes(table: Prepared) -> Iterator[Note]:
    """Judged on a sample of the own rows that were asked for."""
    dataset, names = table.dataset, table.names
    step = max(1, dataset.own_rows * len(names) // SAMPLE_CELLS)
    rows = np.arange(0, dataset.own_rows, step)
    sample = dataset.numbers[np.ix_(rows[~table.unwanted.among(rows)], table.columns)]
    gaps = np.isnan(sample)
    if sparse := [names[index] for index in np.flatnonzero(gaps.sum(axis=0) > len(gaps) / 2)]:
        leave = remedy(plural("Leave it out", "Leave them out", len(sparse)), ignore=tuple(sparse))
        text = message("More than half of {columns} is missing.", columns=named(sparse, 4))
        yield Note(text, leave if len(sparse) < len(names) else None, doubt=True)
