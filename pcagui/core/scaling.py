"""The centred, scaled table that the solvers decompose."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from pcagui.core.basics import EPSILON, Floats, Progress, block_rows, cached_rows, row_blocks
from pcagui.core.moments import Moments
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError


class Scale(StrEnum):
    NONE = "none"
    UNIT = "unit"
    PARETO = "pareto"
    RANGE = "range"


@dataclass(frozen=True, eq=False)
class Centred:
    """Z = (X − mean) / divisor / √(n − 1) / magnitude, without a copy of X.

    The eigenvalues of ZᵀZ are the variances of the components, over `magnitude` squared.
    """

    values: Floats | None
    """None for a table that was streamed, and is known by its moments alone."""
    moments: Moments
    mean: Floats
    divisor: Floats
    spread: Floats
    """Each column's standard deviation after scaling; zero if it is constant."""
    magnitude: float
    """The largest spread. Taking it out keeps every square that a solver forms near 1."""
    weight: Floats
    """What turns a centred column, in the unit of its moments, into a column of Z."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.moments.rows, len(self.mean)

    @property
    def total(self) -> float:
        """The trace of ZᵀZ."""
        return float(np.sum((self.spread / self.magnitude) ** 2))

    @property
    def resolution(self) -> float:
        """Singular values up to this share of the first are rounding error."""
        return max(self.shape) * EPSILON

    def dense(self, part: slice = slice(None)) -> Floats:
        assert self.values is not None
        values, moments = self.values[part], self.moments
        if (moments.unit != 1).any():
            values = values / moments.unit
        result, size = np.empty_like(values), cached_rows(values)
        for start in range(0, len(values), size):
            rows = slice(start, start + size)
            block = np.subtract(values[rows], moments.shift, out=result[rows])
            block -= moments.remainder
            block *= self.weight
        return result

    def blocks(self, stage: Message, progress: Progress) -> Iterator[Floats]:
        rows, columns = self.shape
        return map(self.dense, row_blocks(rows, block_rows(columns), stage, progress))


def centre(
    values: Floats | None, moments: Moments, scale: Scale, ranges: Callable[[], Floats]
) -> Centred:
    if moments.constant.all():
        raise InputError(message("Every column is constant, so there is no variance to analyse."))
    varies = ~moments.constant
    with np.errstate(over="ignore", invalid="ignore"):
        deviation = np.sqrt(moments.squares / (moments.rows - 1)) * moments.unit
        divisor = np.where(varies, _divisor(ranges, deviation, scale), 1.0)
        spread = np.where(varies, deviation / divisor, 0.0)
        total = np.sum(spread**2)
    if not (np.isfinite(divisor).all() and np.finfo(np.float64).tiny < total < np.inf):
        raise VarianceOutOfRangeError(int(np.argmax(np.where(varies, deviation, 0))), total < 1)
    magnitude = float(spread.max())
    weight = np.zeros(len(spread))
    weight[varies] = spread[varies] / magnitude / np.sqrt(moments.squares[varies])
    mean = (moments.shift + moments.remainder) * moments.unit
    return Centred(values, moments, mean, divisor, spread, magnitude, weight)


class VarianceOutOfRangeError(InputError):
    """Carries the column, so that a caller who knows its name can say it."""

    def __init__(self, column: int, too_small: bool) -> None:
        self.column, self.too_small = column, too_small
        super().__init__(self.sentence(str(column)))

    def __reduce__(self) -> tuple[type[Self], tuple[int, bool]]:
        return type(self), (self.column, self.too_small)

    def sentence(self, column: Text) -> Message:
        if self.too_small:
            return message(
                "The variance of column {column} is too small for float64. Change its units, or "
                "scale the columns to unit variance.",
                column=column,
            )
        return message(
            "The variance of column {column} is too large for float64. Change its units, or "
            "scale the columns to unit variance.",
            column=column,
        )


def _divisor(ranges: Callable[[], Floats], deviation: Floats, scale: Scale) -> Floats:
    match scale:
        case Scale.NONE:
            return np.ones_like(deviation)
        case Scale.UNIT:
            return deviation
        case Scale.PARETO:
            return np.sqrt(deviation)
        case Scale.RANGE:
            return ranges()
