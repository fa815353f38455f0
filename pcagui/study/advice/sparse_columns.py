"""Point out columns that are mostly missing."""

from collections.abc import Iterator

import numpy as np

from pcagui.data.dataset import Dataset
from pcagui.text.notes import Note, remedy
from pcagui.text.old_wording import named

SAMPLE_CELLS = 500_000


def sparse_column_notes(dataset: Dataset) -> Iterator[Note]:
    """Judged on a sample of the rows."""
    step = max(1, dataset.own_rows * len(dataset.analysed) // SAMPLE_CELLS)
    sample = dataset.numbers[: dataset.own_rows : step, dataset.analysed]
    names = dataset.feature_names
    gaps = np.isnan(sample)
    if sparse := [names[index] for index in np.flatnonzero(gaps.mean(axis=0) > 0.5)]:
        title = "Leave it out" if len(sparse) == 1 else "Leave them out"
        leave = remedy(title, ignore=tuple(sparse))
        text = f"More than half of {named(sparse, 4)} is missing."
        yield Note(text, leave if len(sparse) < len(names) else None, doubt=True)
