"""Logarithms and per-row normalisation, and the way back to the original units."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from pcagui.core.basics import EPSILON, Floats, Indices, Mask

LN_10 = float(np.log(10))
COUNTS_PER = 1e6
"""What rows sum to under log10(1 + x), where shares of 1 would be swamped by the added 1."""


class Log(StrEnum):
    NONE = "none"
    LOG10 = "log10"
    ONE_PLUS = "log10+1"

    def refuses(self, values: Floats) -> Mask:
        return values <= {Log.NONE: -np.inf, Log.LOG10: 0, Log.ONE_PLUS: -1}[self]

    def of(self, values: Floats) -> Floats:
        if self is Log.NONE:
            return values
        return np.log10(values) if self is Log.LOG10 else np.log1p(values) / LN_10

    def undo(self, values: Floats) -> Floats:
        if self is Log.NONE:
            return values
        with np.errstate(over="ignore"):
            return 10**values if self is Log.LOG10 else np.expm1(values * LN_10)


class Normalise(StrEnum):
    NONE = "none"
    SUM = "sum"
    SNV = "snv"


@dataclass(frozen=True, eq=False)
class RowScaling:
    """Row sums are taken before the logarithm, as for counts; SNV after it, as for spectra."""

    log: Log
    kind: Normalise
    level: Floats
    size: Floats
    """For each row; zero where it cannot be normalised."""

    def apply(self, logged: Floats) -> Floats:
        if self.kind is Normalise.NONE:
            return logged
        if self.kind is Normalise.SNV:
            return (logged - self.level) / self.size
        return self.log.of(self.log.undo(logged) / self.size)

    def restore(self, values: Floats, rows: slice | Indices) -> Floats:
        """These rows in the original units."""
        if self.kind is Normalise.SNV:
            return self.log.undo(values * self.size[rows] + self.level[rows])
        values = self.log.undo(values)
        return values if self.kind is Normalise.NONE else values * self.size[rows]


def row_scaling(logged: Floats, log: Log, kind: Normalise) -> RowScaling:
    level = size = np.empty((0, 1))
    if kind is Normalise.SNV:
        # In powers of two, which lose no digit, so that no sum can overflow.
        unit = np.ldexp(0.5, np.frexp(np.abs(logged).max(axis=1, keepdims=True))[1])
        middle = np.mean(logged / unit, axis=1, keepdims=True)
        level, squares = middle * unit, np.sum((logged / unit - middle) ** 2, axis=1, keepdims=True)
        size = np.sqrt(squares / max(1, logged.shape[1] - 1))
        size = np.where(size > 8 * EPSILON, size * unit, 0)
    elif kind is Normalise.SUM:
        values = log.undo(logged)
        size = values.sum(axis=1, keepdims=True)
        size = np.where(size > 1e-12 * np.abs(values).sum(axis=1, keepdims=True), size, 0)
        if log is Log.ONE_PLUS:
            size /= COUNTS_PER
    return RowScaling(log, kind, level, size)
