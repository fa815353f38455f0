"""Point out columns that are mostly missing."""

from collections.abc import Iterator

import numpy as np

from pcagui.data.dataset import Dataset
from pcagui.text.message import message, plural
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import named

SAMPLE_CELLS = 500_000


def sparse_column_notes(dataset: Dataset) -> Iterator[Note]:
    """Judged on a sample of the rows."""
    step = max(1, dataset.own_rows * len(dataset.analysed) // SAMPLE_CELLS)
    sample = dataset.numbers[: dataset.own_rows : step, dataset.analysed]
    names = dataset.feature_names
    gaps = np.isnan(sample)
    if sparse := [names[index] for index in np.flatnonzero(gaps.mean(axis=0) > 0.5)]:
        leave = remedy(plural("Leave it out", "Leave them out", len(sparse)), ignore=tuple(sparse))
        text = message("More than half of {columns} is missing.", columns=named(sparse, 4))
        yield Note(text, leave if len(sparse) < len(names) else None, doubt=True)
