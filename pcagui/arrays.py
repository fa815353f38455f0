"""What `PCA` takes and gives: arrays and data frames to float64, and back.

A frame can exist only if its library is loaded, so telling one imports nothing.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np

from pcagui.core.basics import Floats
from pcagui.core.memory_limit import TooLargeError, require_memory
from pcagui.text.message import message
from pcagui.text.notes import InputError

Columns = list[Any] | None
"""A frame's column names, which in pandas need not be text. None for an array."""

_MOST_LISTED = 10
_NUMERIC_OBJECTS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


class NotNumbersError(ValueError, TypeError):
    """Both kinds of error, since scikit-learn's estimators raise one or the other."""


def columns_of(data: Any) -> Columns:
    if _is(data, "pandas"):
        return list(data.columns.tolist())
    return data.columns if _is(data, "polars") else None


def as_matrix(data: Any) -> Floats:
    """`data` as a float64 table, with NaN for a missing cell. It is copied only if need be."""
    if _is(data, "polars", "LazyFrame"):
        raise ValueError("A LazyFrame is not supported: pass X.collect().")
    if _is(data, "pandas"):
        array = _from_pandas(data)
    elif _is(data, "polars"):
        array = _from_polars(data)
    else:
        array = _from_array(data)
    require_table(array.shape)
    return array


def require_table(shape: tuple[int, ...]) -> None:
    # scikit-learn's estimator checks look for these phrases.
    if len(shape) != 2:
        raise ValueError(
            f"X must be 2-D, but its shape is {shape}. "
            "Reshape your data to one row for each sample."
        )
    if 0 in shape:
        what = "feature(s)" if shape[0] else "sample(s)"
        raise ValueError(f"X has 0 {what} (shape={shape}) while a minimum of 1 is required.")


def as_frame(values: Floats, library: str, names: list[str], source: Any) -> Any:
    """`values` as a frame of that library. In pandas, it keeps the index of `source`."""
    frame = import_module(library).DataFrame
    if library == "polars":
        return frame(values, schema=names, orient="row")
    index = source.index if _is(source, "pandas") else None
    return frame(values, columns=names, index=index, copy=False)


def require_same_columns(given: Columns, fitted: Columns) -> None:
    """Refuse a frame whose columns are not the fitted frame's, in scikit-learn's words."""
    if given is None or fitted is None or given == fitted:
        return
    lines = ["The feature names should match those that were passed during fit."]
    if unseen := list(Counter(given) - Counter(fitted)):
        lines += ["Feature names unseen at fit time:", *_listed(unseen)]
    if missing := list(Counter(fitted) - Counter(given)):
        lines += ["Feature names seen at fit time, yet now missing:", *_listed(missing)]
    if not (unseen or missing):
        pairs = zip(given, fitted, strict=True)
        moved = [f"{new} stands where {old} was" for new, old in pairs if new != old]
        lines += ["Feature names must be in the same order as they were in fit.", *_listed(moved)]
    raise ValueError("\n".join(lines))


@contextmanager
def naming_gaps(values: Floats, columns: Columns) -> Iterator[None]:
    """If `values` is refused, name the columns that are not finite. Good input costs nothing."""
    try:
        yield
    except InputError:
        if columns is None:
            raise
        for what, test in ("missing (NaN, NA or null)", np.isnan), ("infinite", np.isinf):
            counts = test(values).sum(axis=0)
            if counts.any():
                found = [f"{columns[i]}: {counts[i]:,}" for i in np.flatnonzero(counts)]
                heading = f"PCA needs finite numbers, but these columns have {what} cells:"
                raise ValueError("\n".join([heading, *_listed(found)])) from None
        raise


def _is(data: object, library: str, kind: str = "DataFrame") -> bool:
    return isinstance(data, getattr(sys.modules.get(library), kind, ()))


def _from_array(data: Any) -> Floats:
    if hasattr(data, "toarray"):
        raise ValueError("Sparse input is not supported: pass X.toarray().")
    if np.ma.is_masked(data):
        raise ValueError("X has masked cells: fill them, or drop their rows.")
    try:
        array = np.asarray(data)
        if array.dtype.kind in "cmM":
            what = "Complex" if array.dtype.kind == "c" else array.dtype
            raise TypeError(f"{what} data not supported")
        if array.dtype != np.float64:
            instead = message("A sample of its rows would work.")
            require_memory(8 * array.size, message("As float64, X"), instead)
        return array.astype(np.float64, copy=False)
    except TooLargeError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise NotNumbersError(f"X must be a table of real numbers: {error}") from error


def _from_pandas(frame: Any) -> Floats:
    infer = sys.modules["pandas"].api.types.infer_dtype
    doubtful = [(i, dtype) for i, dtype in enumerate(frame.dtypes) if dtype.kind not in "biuf"]
    _refuse_columns(
        [
            f"{frame.columns[i]} ({dtype})"
            for i, dtype in doubtful
            if infer(frame.iloc[:, i]) not in _NUMERIC_OBJECTS
        ]
    )
    if doubtful:
        # pandas converts a column of objects before it looks for NA, and then fails on it.
        return _from_array(frame.to_numpy(dtype=object, na_value=np.nan))
    return np.asarray(frame.to_numpy(dtype=np.float64, na_value=np.nan))


def _from_polars(frame: Any) -> Floats:
    polars = sys.modules["polars"]
    dtypes = frame.dtypes
    if any(dtype != polars.Float64 for dtype in dtypes):
        _refuse_columns(
            [
                f"{name} ({dtype})"
                for name, dtype in zip(frame.columns, dtypes, strict=True)
                if not (dtype.is_numeric() or dtype in (polars.Boolean, polars.Null))
            ]
        )
        frame = frame.cast(polars.Float64)
    # With no columns, polars 1.37 fails in words of its own.
    return np.asarray(frame.to_numpy()) if dtypes else np.empty(frame.shape)


def _refuse_columns(columns: list[str]) -> None:
    if columns:
        heading = "These columns do not hold real numbers, so drop or convert them:"
        raise NotNumbersError("\n".join([heading, *_listed(columns)]))


def _listed(items: Sequence[object]) -> list[str]:
    lines = [f"- {item}" for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        lines.append(f"- and {len(items) - _MOST_LISTED:,} more")
    return lines
