"""Point out columns that are mostly missing."""

import shlex
from collections.abc import Iterator

import numpy as np

from pcagui.data.dataset import Dataset, Role
from pcagui.text.notes import Note, Remedy
from pcagui.text.wording import named

SAMPLE_CELLS = 500_000


def sparse_column_notes(dataset: Dataset) -> Iterator[Note]:
    """Judged on a sample of the rows."""
    step = max(1, dataset.own_rows * len(dataset.analysed) // SAMPLE_CELLS)
    sample = dataset.numbers[: dataset.own_rows : step, dataset.analysed]
    names = dataset.feature_names
    gaps = np.isnan(sample)
    if sparse := [names[index] for index in np.flatnonzero(gaps.mean(axis=0) > 0.5)]:
        option = " ".join(f"--ignore {shlex.quote(name)}" for name in sparse[:3])
        option += " …" if len(sparse) > 3 else ""
        title = "Leave it out" if len(sparse) == 1 else "Leave them out"
        leave = Remedy(title, option, "roles", dict.fromkeys(sparse, Role.IGNORED))
        text = f"More than half of {named(sparse, 4)} is missing."
        yield Note(text, leave if len(sparse) < len(names) else None, doubt=True)
