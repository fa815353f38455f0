"""Fill missing cells: with the column's mean, or from a low-rank model of the other cells."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pcagui.core.basics import Floats, Mask, Progress
from pcagui.text.message import message

RANKS = (1, 2, 3, 4, 6, 9, 14, 20, 30)
TOLERANCE = 1e-4
"""The root mean square change of the filled cells, in standard deviations, that ends the rounds."""
MOST_ROUNDS = 1000
TRIAL_ROUNDS = 40
TRIAL_CELLS = 300_000
HELD_OUT = 0.1


@dataclass(frozen=True, eq=False)
class Filling:
    """What the observed cells of a row say about its missing ones. At rank 0, that is nothing."""

    mean: Floats
    spread: Floats
    axes: Floats
    """One row for each dimension, shortened by the share of it that is noise."""
    rounds: int = 0
    converged: bool = True

    @classmethod
    def by_mean(cls, mean: Floats) -> Self:
        return cls(mean, np.ones_like(mean), np.empty((0, len(mean))))

    @property
    def rank(self) -> int:
        return len(self.axes)

    def fill(self, values: Floats) -> Floats:
        missing = np.isnan(values)
        filled = np.where(missing, self.mean, values)
        for row in np.flatnonzero(missing.any(axis=1)) if self.rank else ():
            gaps = missing[row]
            known = np.where(gaps, 0, values[row] - self.mean) / self.spread
            # Where guessing again from the filled row would change nothing.
            over_gaps = self.axes[:, gaps]
            scores = np.linalg.solve(np.eye(self.rank) - over_gaps @ over_gaps.T, self.axes @ known)
            filled[row, gaps] += scores @ over_gaps * self.spread[gaps]
        return filled


def mean_filling(values: Floats) -> Filling:
    """Every column must have an observed cell."""
    missing = np.isnan(values)
    # Averaging distances from one of the cells keeps a constant column exactly constant.
    anchor = values[np.argmin(missing, axis=0), np.arange(values.shape[1])]
    shares = values - anchor
    shares /= len(values) - missing.sum(axis=0)
    return Filling.by_mean(anchor + shares.sum(axis=0, where=~missing))


def low_rank_filling(values: Floats, seed: int, progress: Progress) -> Filling:
    """Regularised iterative PCA of the standardised columns, at the rank that predicts best."""
    rng = np.random.default_rng(seed)
    by_mean, missing = mean_filling(values), np.isnan(values)
    data = np.where(missing, 0, values - by_mean.mean)
    size = np.abs(data).max(axis=0)
    varies = size > 4 * np.spacing(np.abs(by_mean.mean))
    data *= varies / np.where(varies, size, 1)
    deviation = np.where(varies, np.sqrt(np.sum(data**2, axis=0) / np.sum(~missing, axis=0)), 1)
    data /= deviation
    spread = np.where(varies, size * deviation, 1)

    rank = _best_rank(data[:, varies], missing[:, varies], rng, progress)
    if rank == 0:
        return by_mean
    centre, axes, rounds = _iterate(data, missing, rank, MOST_ROUNDS, rng, progress)
    mean = by_mean.mean + centre * spread
    return Filling(mean, spread, axes * varies, min(rounds, MOST_ROUNDS), rounds <= MOST_ROUNDS)


def _best_rank(data: Floats, missing: Mask, rng: "np.random.Generator", progress: Progress) -> int:
    """Hide some observed cells of a sample of the rows, and see which rank recovers them best."""
    if min(data.shape) < 2:
        return 0
    rows = rng.permutation(len(data))[: max(200, TRIAL_CELLS // data.shape[1])]
    data, missing = data[rows], missing[rows]
    hidden = ~missing & (rng.random(data.shape) < max(HELD_OUT, min(0.25, 20 / data.size)))
    # Absolute errors, since one wild cell would decide between sums of squares.
    errors = {0: float(np.abs(data[hidden]).sum())}
    for rank in (rank for rank in RANKS if rank < min(len(data) - 1, data.shape[1])):
        trial = np.where(hidden, 0, data)
        _iterate(trial, missing | hidden, rank, TRIAL_ROUNDS, rng, progress)
        errors[rank] = float(np.abs(trial - data)[hidden].sum())
        least, latest = min(errors.values()), list(errors.values())[-2:]
        if least < errors[0] and least < min(latest):  # A rank helped, and the next two did not.
            break
    return min(errors, key=errors.__getitem__)


def _iterate(
    data: Floats,
    missing: Mask,
    rank: int,
    most: int,
    rng: "np.random.Generator",
    progress: Progress,
) -> tuple[Floats, Floats, int]:
    """Refill `data` in place; give its centre, its shrunk axes, and the rounds that it needed."""
    rows = np.flatnonzero(missing.any(axis=1))
    gaps = missing[rows]
    spare = max(1, min(len(data) - 1, int(data.any(axis=0).sum())) - rank)
    basis = rng.standard_normal((data.shape[1], rank))
    rounds = 0
    while (rounds := rounds + 1) <= most:
        progress(message("Filling missing cells at rank {rank}", rank=rank), rounds / most)
        centre = data.mean(axis=0)
        centred = data - centre
        # The axes change little between rounds, so one step of subspace iteration keeps up.
        for _ in range(10 if rounds == 1 else 1):
            basis, squares, _turn = np.linalg.svd(
                centred.T @ (centred @ basis), full_matrices=False
            )
        noise = max(float(np.vdot(centred, centred) - squares.sum()) / spare, 1e-9 * squares[0])
        axes = basis.T * np.sqrt(np.maximum(1 - noise / np.maximum(squares, 1e-300), 0))[:, None]
        guess = centred[rows] @ axes.T @ axes + centre
        change = (guess - data[rows])[gaps]
        data[rows] = np.where(gaps, guess, data[rows])
        if np.sum(change**2) <= TOLERANCE**2 * len(change):
            break
    return centre, axes, rounds
