"""The moments of a table that comes one batch at a time."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats, Indices, silent
from pcagui.core.moments import SAFE_SQUARES, Moments, is_constant, measure
from pcagui.text.message import message
from pcagui.text.notes import InputError

OUT_OF_RANGE = message("Numbers this large or small cannot be streamed. Change their units.")
FAR_SHARE = 0.25
"""Of a column's sum of squares, in one cell."""
MOST_FAR_COLUMNS = 5


class RunningMoments:
    def __init__(self, columns: int) -> None:
        self.rows = 0
        self._low, self._high = np.full(columns, np.inf), np.full(columns, -np.inf)
        self._moments: Moments | None = None

    def add(self, values: Floats) -> Indices:
        """Gives the few rows that stand furthest out in their batch, if any stand far out."""
        batch = measure(values, cross=True, progress=silent)
        if (batch.unit != 1).any():
            raise InputError(OUT_OF_RANGE)
        self.rows += len(values)
        low, high = values.min(axis=0), values.max(axis=0)
        self._low, self._high = np.minimum(self._low, low), np.maximum(self._high, high)
        with np.errstate(all="ignore"):  # `moments` looks for overflow.
            self._moments = _merged(self._moments, batch) if self._moments else batch
            mean = batch.shift + batch.remainder
            reach = np.maximum(high - mean, mean - low) ** 2
            columns = np.flatnonzero(reach > FAR_SHARE * batch.squares)
        columns = columns[np.argsort(-reach[columns])[:MOST_FAR_COLUMNS]]
        return np.unique(np.abs(values[:, columns] - mean[columns]).argmax(axis=0))

    def absorb(self, other: "RunningMoments") -> None:
        """Take in the rows that another has measured. That one is left as it is."""
        if other._moments is None:
            return
        self.rows += other.rows
        self._low, self._high = (
            np.minimum(self._low, other._low),
            np.maximum(self._high, other._high),
        )
        with np.errstate(all="ignore"):
            self._moments = (
                _merged(self._moments, other._moments) if self._moments else other._moments
            )

    @property
    def ranges(self) -> Floats:
        return np.asarray(self._high - self._low)

    @property
    def moments(self) -> Moments:
        if self._moments is None or self.rows < 2:
            problem = message("PCA needs at least 2 rows, but that leaves {rows}.", rows=self.rows)
            raise InputError(problem)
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
