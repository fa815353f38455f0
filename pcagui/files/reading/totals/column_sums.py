"""Add up columns, a batch at a time, to tell whether a row holds their sums or means."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Indices


@dataclass(frozen=True)
class _Sum:
    count: int = 0
    total: float = 0
    low: float = math.inf
    high: float = -math.inf

    def plus(self, cells: Floats) -> Self:
        cells = cells[np.abs(cells) < 1e290]
        ends = cells.min(initial=self.low), cells.max(initial=self.high)
        return type(self)(self.count + len(cells), self.total + cells.sum(), *ends)


@dataclass(frozen=True)
class Sums:
    rows: int = 0
    columns: list[_Sum] = field(default_factory=list)

    def plus(self, numbers: Floats, rows: Indices, columns: list[int]) -> Self:
        pairs = zip(self.columns or [_Sum()] * len(columns), columns, strict=True)
        return type(self)(self.rows + len(rows), [old.plus(numbers[rows, i]) for old, i in pairs])

    def has_totals(self, cells: Floats) -> bool:
        return self._match(cells, [each.total for each in self.columns])

    def has_means(self, cells: Floats) -> bool:
        return self._match(cells, [each.total / max(1, each.count) for each in self.columns])

    def _match(self, cells: Floats, expected: list[float]) -> bool:
        """Whether most cells are as expected, but for rounding. A constant column tells nothing."""
        count = sum(
            each.low < each.high and math.isclose(cell, value, rel_tol=1e-3)
            for each, cell, value in zip(self.columns, cells, expected, strict=True)
        )
        return bool(count > max(1, len(cells) // 2))


def towers_over(cells: Floats, rows: Floats) -> bool:
    """A total is well above the rows that it adds up."""
    return bool(np.sum(0.9 * cells > np.fmax.reduce(np.abs(rows), axis=0)) > len(cells) // 2)
