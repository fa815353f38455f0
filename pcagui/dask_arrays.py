"""`PCA` on a Dask array: each block of rows is measured where it lies, and the moments merged."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pcagui.arrays import as_matrix, require_table
from pcagui.core.basics import Floats
from pcagui.core.fitting import check_size
from pcagui.core.running_moments import RunningMoments

MERGED_AT_ONCE = 8


def is_dask_array(data: object) -> bool:
    return isinstance(data, getattr(sys.modules.get("dask.array"), "Array", ()))


def width_of(array: Any) -> int:
    require_table(array.shape)
    if np.isnan(array.shape[1]):
        raise ValueError("X has an unknown number of columns: call X.compute_chunk_sizes().")
    return int(array.shape[1])


def measure_blocks(array: Any) -> RunningMoments:
    """One pass, on the current scheduler. The order of merging is fixed, and so is the result."""
    delayed = sys.modules["dask"].delayed
    columns = width_of(array)
    check_size(columns, columns, copies=0)
    blocks = array.rechunk({1: -1}).to_delayed().ravel()
    starts = np.cumsum([0, *array.chunks[0]]).tolist()
    level = [delayed(_measured)(block, start) for block, start in zip(blocks, starts, strict=False)]
    while len(level) > 1:
        groups = range(0, len(level), MERGED_AT_ONCE)
        level = [delayed(_merged)(*level[at : at + MERGED_AT_ONCE]) for at in groups]
    moments: RunningMoments = level[0].compute()
    return moments


def map_rows(function: Callable[[Floats], Floats], array: Any, columns: int) -> Any:
    """A lazy array, in which `function` has made so many columns of each block of rows."""
    return array.rechunk({1: -1}).map_blocks(
        partial(_mapped, function, columns),
        chunks=(array.chunks[0], (columns,)),
        meta=np.empty((0, 0)),
    )


def _measured(block: Any, start: float) -> RunningMoments:
    moments = RunningMoments(block.shape[1])
    if block.shape[0]:
        moments.add(_finite(block, start))
    return moments


def _merged(*parts: RunningMoments) -> RunningMoments:
    whole = RunningMoments(len(parts[0].ranges))
    for part in parts:
        whole.absorb(part)
    return whole


def _mapped(
    function: Callable[[Floats], Floats], columns: int, block: Any, block_info: Any = None
) -> Floats:
    if not block.shape[0]:
        return np.empty((0, columns))
    return function(_finite(block, block_info[0]["array-location"][0][0]))


def _finite(block: Any, start: float) -> Floats:
    """`start` is the block's first row in the whole array, or NaN if that is not known."""
    values = as_matrix(block)
    if (finite := np.isfinite(values)).all():
        return values
    row, column = np.unravel_index(np.argmin(finite), values.shape)
    place = f"in column {column}" if np.isnan(start) else f"at [{int(start) + row}, {column}]"
    what = "NaN (a missing value)" if np.isnan(values[row, column]) else "infinite"
    raise ValueError(f"The value {place} is {what}: PCA needs finite numbers.")
