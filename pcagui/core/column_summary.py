"""Each column's count, mean, variance and least value, over its known cells."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from pcagui.core.basics import Floats

BLOCK_CELLS = 2**19


class ColumnSummary:
    """It takes the rows a part at a time. What a column has too few cells for is NaN."""

    def __init__(self) -> None:
        self.rows = 0
        self.counts = np.zeros(0)
        self.least = np.zeros(0)
        self._means = np.zeros(0)
        self._squares = np.zeros(0)

    @classmethod
    def of(cls, parts: Iterable[Floats]) -> Self:
        summary = cls()
        for part in parts:
            summary.add(part)
        return summary

    @property
    def means(self) -> Floats:
        return np.where(self.counts > 0, self._means, np.nan)

    @property
    def variances(self) -> Floats:
        return self._squares / np.where(self.counts > 1, self.counts - 1, np.nan)

    def add(self, values: Floats) -> None:
        rows, columns = values.shape
        self._count_rows(rows, columns)
        if rows == 0:
            return
        width = max(1, BLOCK_CELLS // rows)
        with np.errstate(all="ignore"):
            for start in range(0, columns, width):
                self._measure(slice(start, start + width), values[:, start : start + width])

    def absorb(self, other: "ColumnSummary") -> None:
        """Take in the rows that another has measured."""
        self._count_rows(other.rows, len(other.counts))
        with np.errstate(all="ignore"):
            self._merge(slice(None), other.counts, other._means, other._squares, other.least)

    def _count_rows(self, rows: int, columns: int) -> None:
        if self.rows == 0:
            self.counts, self._means, self._squares = np.zeros((3, columns))
            self.least = np.full(columns, np.nan)
        self.rows += rows

    def _measure(self, part: slice, values: Floats) -> None:
        least = np.fmin.reduce(values, axis=0)
        # As distances from one of the cells, which keeps a constant column exactly constant.
        distances = values - least
        gaps = np.isnan(distances)
        counts = len(values) - gaps.sum(axis=0)
        distances[gaps] = 0
        offsets = distances.sum(axis=0) / np.maximum(counts, 1)
        distances -= offsets
        distances[gaps] = 0
        squares = np.einsum("ij,ij->j", distances, distances)
        self._merge(part, counts, least + offsets, squares, least)

    def _merge(
        self, part: slice, counts: Floats, means: Floats, squares: Floats, least: Floats
    ) -> None:
        """Chan, Golub and LeVeque's update, which a large mean does not spoil."""
        shift = np.where(counts > 0, means - self._means[part], 0)
        share = counts / np.maximum(self.counts[part] + counts, 1)
        self._squares[part] += squares
        self._squares[part] += shift * (shift * share * self.counts[part])
        self._means[part] += shift * share
        self.counts[part] += counts
        self.least[part] = np.fmin(self.least[part], least)
