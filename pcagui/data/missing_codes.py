"""Point out numbers, such as −999, that most likely stand for a gap."""

from collections.abc import Iterator

import numpy as np

from pcagui.data.dataset import Dataset
from pcagui.text.message import message
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import named

CODES = (-99, -99.9, -99.99, -200, -999, -999.9, -999.25, -9999, -99999, 999, 999.9, 9999, 99999)
SAMPLE_CELLS = 200_000
FAR = 3
"""How many times as far out as the rest of its column a code lies."""


def missing_code_notes(dataset: Dataset) -> Iterator[Note]:
    """Judged on a sample of the rows."""
    rows = dataset.own_rows
    names = dataset.feature_names
    step = max(1, min(rows * len(names) // SAMPLE_CELLS, rows // 10))
    sample = dataset.values()[:rows:step]
    ends = np.fmin.reduce(sample, axis=0), np.fmax.reduce(sample, axis=0)
    suspects = np.flatnonzero(np.isin(ends, CODES).any(axis=0))
    sample = sample[:, suspects]
    rest = np.where(np.isin(sample, CODES), np.nan, sample)
    for code in CODES:
        has_code = (sample == code).any(axis=0)
        nearest = np.fmax.reduce(rest * np.sign(code), axis=0, initial=0)
        is_far = has_code & (FAR * nearest < abs(code))
        if 2 * is_far.sum() > has_code.sum():
            yield Note(
                message(
                    "{code} lies far from the other values of {names}, and may mean missing.",
                    code=str(code),
                    names=named([names[index] for index in suspects[is_far]], 3),
                ),
                remedy(message("Treat {code} as missing", code=str(code)), na=(str(code),)),
                doubt=True,
            )
