"""The moments of a table that comes one batch at a time."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats, InputError, silent
from pcagui.core.moments import SAFE_SQUARES, Moments, is_constant, measure

OUT_OF_RANGE = "Numbers this large or small cannot be streamed. Change their units."


class Tally:
    def __init__(self, columns: int) -> None:
        self.rows = 0
        self._low, self._high = np.full(columns, np.inf), np.full(columns, -np.inf)
        self._moments: Moments | None = None

    def add(self, values: Floats) -> None:
        if len(values) == 0:
            return
        batch = measure(values, cross=True, progress=silent)
        if (batch.unit != 1).any():
            raise InputError(OUT_OF_RANGE)
        self.rows += len(values)
        self._low = np.minimum(self._low, values.min(axis=0))
        self._high = np.maximum(self._high, values.max(axis=0))
        with np.errstate(all="ignore"):  # `moments` looks for overflow.
            self._moments = _merged(self._moments, batch) if self._moments else batch

    @property
    def ranges(self) -> Floats:
        return np.asarray(self._high - self._low)

    @property
    def moments(self) -> Moments:
        if self._moments is None or self.rows < 2:
            raise InputError(f"PCA needs at least 2 rows, but that leaves {self.rows}.")
        with np.errstate(over="ignore"):
            constant = is_constant(self._low, self._high)
        # A column can be constant within each batch, and leave the range only between them.
        squares = self._moments.squares[~constant]
        if not np.all((squares > SAFE_SQUARES[0]) & (squares < SAFE_SQUARES[1])):
            raise InputError(OUT_OF_RANGE)
        return replace(self._moments, constant=constant)


def _merged(first: Moments, second: Moments) -> Moments:
    """Chan's formula, with the means kept in two parts so that an offset costs no digits."""
    assert first.cross_products is not None and second.cross_products is not None
    rows = first.rows + second.rows
    apart = (second.shift - first.shift) + (second.remainder - first.remainder)
    products = first.cross_products + second.cross_products
    products += np.outer(apart, apart * (first.rows * second.rows / rows))
    remainder = first.remainder + apart * (second.rows / rows)
    squares = np.maximum(np.diagonal(products), 0)
    return replace(first, rows=rows, remainder=remainder, squares=squares, cross_products=products)
