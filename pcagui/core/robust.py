"""Find the rows that lie far from the majority, after Hubert and Rousseeuw's ROBPCA.

A robust PCA is then the ordinary PCA of the other rows.
"""

from math import ceil

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask, Progress, block_rows, row_blocks
from pcagui.core.fitting import fit_model
from pcagui.core.model import LinearModel
from pcagui.core.outlier_limits import new_t2_limit
from pcagui.core.scaling import Scale
from pcagui.text.message import message
from pcagui.text.notes import InputError

FEWEST_ROWS = 10
MOST_SEARCHED, FEWEST_SEARCHED, SEARCHED_CELLS = 5000, 200, 10_000_000
"""The majority is found among a sample of a larger table, and every row is then judged by it."""
MAJORITY = 0.75
DIRECTIONS = 500
SUBSPACE_SHARE, MOST_DIMENSIONS = 0.9, 10
LEVEL = 0.999
"""Of both limits. So few ordinary rows pass them that the variances need no correction."""
NORMAL_QUANTILE, MAD_TO_SD = 3.0902, 1.4826
MOST_ROUNDS = 20
STAGE = message("Looking for far rows")


def far_rows(values: Floats, scale: Scale, seed: int, progress: Progress) -> Mask:
    if len(values) < FEWEST_ROWS:
        raise InputError(
            message(
                "Robust PCA needs {fewest} rows to tell a majority, and there are {rows}.",
                fewest=FEWEST_ROWS,
                rows=len(values),
            )
        )
    generator = np.random.default_rng(seed)
    most = min(MOST_SEARCHED, max(FEWEST_SEARCHED, SEARCHED_CELLS // values.shape[1]))
    searched = np.sort(generator.permutation(len(values))[:most])
    middle, divisor = _robust_scaling(values[searched], scale)
    sample = (values[searched] - middle) / divisor
    size = ceil(MAJORITY * len(sample))
    inside = np.argsort(_outlyingness(sample, generator, progress), kind="stable")[:size]
    judge = _Judge(sample, _concentrated(sample, inside, progress))
    for _ in range(2):  # The majority alone is too tight, and would set ordinary rows aside.
        judge = _Judge(sample, np.flatnonzero(~judge.is_far_in_sample), len(judge.model))
    is_far = np.empty(len(values), bool)
    if len(sample) < len(values):
        for part in row_blocks(len(values), block_rows(len(middle)), STAGE, progress):
            is_far[part] = judge.is_far((values[part] - middle) / divisor)
    is_far[searched] = judge.is_far_in_sample
    return is_far


def _robust_scaling(values: Floats, scale: Scale) -> tuple[Floats, Floats]:
    middle = np.median(values, axis=0)
    distances = np.abs(values - middle)
    # Where most cells are equal, as zeros may be, the median distance says nothing.
    typical = np.median(distances, axis=0)
    spread = np.where(typical > 0, MAD_TO_SD * typical, np.sqrt(np.mean(distances**2, axis=0)))
    if not spread.any():
        raise InputError(message("Every column is constant, so there is no variance to analyse."))
    if scale is Scale.NONE:
        return middle, np.full(len(middle), spread.max())
    return middle, np.where(spread > 0, np.sqrt(spread) if scale is Scale.PARETO else spread, 1)


def _outlyingness(rows: Floats, generator: "np.random.Generator", progress: Progress) -> Floats:
    """Stahel and Donoho's: the farthest that a row lies out, along lines through pairs of rows."""
    progress(STAGE, 0)
    first, second = generator.integers(len(rows), size=(2, DIRECTIONS))
    shadows = rows @ (rows[first] - rows[second]).T
    distances = np.abs(shadows - np.median(shadows, axis=0))
    spreads = np.quantile(distances, MAJORITY, axis=0)
    return np.asarray(np.max(distances / np.where(spreads > 0, spreads, np.inf), axis=1))


def _concentrated(rows: Floats, inside: Indices, progress: Progress) -> Indices:
    """Swap rows in and out, as the minimum covariance determinant does, until none moves."""
    dimensions = None
    for turn in range(MOST_ROUNDS):
        progress(STAGE, (turn + 1) / (MOST_ROUNDS + 1))
        judge = _Judge(rows, inside, dimensions)
        nearest = np.argsort(judge.excess, kind="stable")[: len(inside)]
        if np.array_equal(np.sort(nearest), np.sort(inside)):
            break
        inside, dimensions = nearest, len(judge.model)
    return inside


class _Judge:
    """A subspace fitted to some rows, and limits for the distances within it and from it."""

    def __init__(self, rows: Floats, inside: Indices, dimensions: int | None = None) -> None:
        try:
            whole = fit_model(rows[inside], leading=MOST_DIMENSIONS)
        except InputError:
            problem = message("Most of the rows are identical, so robust PCA finds no spread.")
            raise InputError(problem) from None
        self._count = len(inside)
        most = max(1, min(MOST_DIMENSIONS, self._count // 5))
        self.model: LinearModel = whole.leading(
            dimensions or min(whole.count_for(SUBSPACE_SHARE), most)
        )
        is_inside = np.isin(np.arange(len(rows)), inside)
        within, beyond = self._distances(rows, is_inside)
        # Wilson and Hilferty: the cube root of a sum of squares is nearly normal.
        roots = np.cbrt(beyond)
        middle = float(np.median(roots))
        spread = MAD_TO_SD * float(np.median(np.abs(roots - middle)))
        rounding = (1e-6 * float(self.model.deviations[0])) ** 2
        self._limits = (
            new_t2_limit(self._count, len(self.model), LEVEL),
            max((middle + NORMAL_QUANTILE * spread) ** 3, rounding),
        )
        self.excess = self._excess(within, beyond)
        self.is_far_in_sample = self.excess > 1

    def is_far(self, rows: Floats) -> Mask:
        return self._excess(*self._distances(rows, np.zeros(len(rows), bool))) > 1

    def _excess(self, within: Floats, beyond: Floats) -> Floats:
        return np.maximum(within / self._limits[0], beyond / self._limits[1])

    def _distances(self, rows: Floats, is_inside: Mask) -> tuple[Floats, Floats]:
        """Squared. A row pulls the subspace towards itself, which its leverage makes up for."""
        within = np.sum(self.model.scores(rows, whiten=True) ** 2, axis=1)
        centred = rows - self.model.mean
        residuals = centred - centred @ self.model.components.T @ self.model.components
        leverage = np.minimum(1 / self._count + within / (self._count - 1), 0.9)
        return within, np.sum(residuals**2, axis=1) / np.where(
            is_inside, 1 - leverage, 1 + leverage
        )
