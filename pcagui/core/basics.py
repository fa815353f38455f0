"""Types and small helpers that every layer shares."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from pcagui.text.message import Message

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)

Progress = Callable[[Message, float], None]
"""Told the stage of a long job and the fraction of it that is done. It raises to cancel."""


def silent(stage: Message, fraction: float) -> None:
    """The progress callback of a caller who does not watch."""


def row_blocks(rows: int, size: int, stage: Message, progress: Progress) -> Iterator[slice]:
    """Cut a pass over a table into steps that report progress and can be cancelled."""
    for start in range(0, rows, size):
        progress(stage, start / rows)
        yield slice(start, min(start + size, rows))


def cached_rows(values: Floats) -> int:
    """Rows in a block for work on single cells. A few rows of a column-major table lie apart."""
    columns = values.shape[1]
    is_row_major = abs(values.strides[0]) > abs(values.strides[1])
    return max(2**17 // columns, 1) if is_row_major else block_rows(columns)


def block_rows(columns: int) -> int:
    """Rows in a block: few enough to stay in cache, enough to keep BLAS busy."""
    return max(2**17 // columns, min(4 * columns, 2**23 // columns), 1)
