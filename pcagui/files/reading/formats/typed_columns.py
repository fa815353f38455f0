"""Read sources whose columns already have types: frames and arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pcagui.core.basics import Floats
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.size_limits import check_cells
from pcagui.text.message import message
from pcagui.text.notes import InputError

LARGEST_EXACT = 2**53


def cells_of_series(names: Sequence[str], columns: Sequence[pl.Series]) -> Cells:
    rows = len(columns[0]) if columns else 0
    check_cells(rows, len(columns))
    cells = Cells(names, np.zeros((len(columns), rows)).T)
    for index, column in enumerate(columns):
        series = column.alias("")  # polars would take a name such as "*" or "^a$" for a pattern.
        if series.dtype in (pl.Categorical, pl.Enum):
            cells.categorical.add(index)
        if series.dtype.is_numeric() and not _loses_digits(series):
            cells.numbers[:, index] = series.cast(pl.Float64).fill_nan(None).to_numpy()
        else:
            cells.texts[index] = as_text(series)
    return cells


def cells_of_array(array: NDArray[Any]) -> Cells:
    if array.dtype.names and array.ndim == 1:
        return cells_of_series(array.dtype.names, [as_series(array[n]) for n in array.dtype.names])
    if array.ndim not in (1, 2) or array.size == 0:
        raise InputError(
            message(
                "A table has rows and columns, but the array's shape is {shape}.",
                shape=str(array.shape),
            )
        )
    array = array.reshape(len(array), -1)
    check_cells(*array.shape)
    names = [""] * array.shape[1]
    if array.dtype.kind in "biuf":
        return Cells(names, _as_floats(array))
    return cells_of_series(names, [as_series(column) for column in array.T])


def as_series(values: Any) -> pl.Series:
    """One column from a list, an array, or a pandas or polars series."""
    if isinstance(values, pl.Series):
        return values
    if getattr(getattr(values, "dtype", None), "name", None) == "category":
        return _pandas_categories(getattr(values, "array", values))
    array = np.asarray(values)
    if array.ndim != 1:
        raise InputError(
            message(
                "A column has one value for each row, but its shape is {shape}.",
                shape=str(array.shape),
            )
        )
    if array.dtype.kind == "c":
        raise InputError(message("The table holds complex numbers, and PCA here needs real ones."))
    if array.dtype.kind in "biuf":
        return pl.Series(
            _as_floats(array) if array.dtype.kind == "f" else array.astype(array.dtype.name)
        )
    if array.dtype.kind == "U":  # numpy lets through what is no character, and polars panics.
        array.astype(array.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    gaps = ("None", "nan", "<NA>", "NaT")
    texts = map(str, array.astype(str) if array.dtype.kind in "SM" else array)
    return pl.Series([None if text in gaps else text for text in texts], dtype=pl.String)


def _pandas_categories(categorical: Any) -> pl.Series:
    """By its codes, since one gap would turn its whole numbers into floats."""
    levels = as_categories(as_series(categorical.categories))
    return levels.gather(pl.Series(categorical.codes).replace(-1, None))


def as_categories(series: pl.Series) -> pl.Series:
    if series.dtype.is_float():
        series = series.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return as_text(series).cast(pl.Categorical)


def _as_floats(array: NDArray[Any]) -> Floats:
    with np.errstate(all="ignore"):  # What overflows is refused later, as infinite.
        numbers: Floats = np.ma.filled(array.astype(np.float64), np.nan).view(np.ndarray)
    numbers[np.isnan(numbers)] = np.nan  # A signalling NaN would warn in every sum.
    return numbers


def as_text(series: pl.Series) -> pl.Series:
    if series.dtype.is_nested() or series.dtype in (pl.Binary, pl.Object, pl.Duration):
        return pl.Series([None if x is None else str(x) for x in series.to_list()], dtype=pl.String)
    return series.cast(pl.String)


def _loses_digits(series: pl.Series) -> bool:
    """A long id must keep its digits for the export."""
    return series.dtype.is_integer() and bool((series.cast(pl.Float64).abs() > LARGEST_EXACT).any())
