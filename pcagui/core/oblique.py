"""Rotations that let the components correlate.

Each gives a turn T with unit columns. Of loadings A, the structure is then A·T, the pattern is
A·T⁻ᵀ, and the components' correlations are TᵀT.
"""

from threading import Lock
from typing import Any

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.varimax import QUICK_SWEEP, ROTATING

POWER = 4
MOST_ITERATIONS = 5000
FLAT = 1e-6
"""The slope of the criterion, for each variable, under which oblimin has converged."""
_LIMITING = Lock()
"""A limit on threads is the whole process's, so two that overlapped could leave it on."""


def turn_between(loadings: Floats, structure: Floats) -> Floats:
    """The T that brings loadings·T closest to the structure, by least squares."""
    sizes = np.abs(loadings).max(axis=0)
    level = loadings / sizes
    return np.asarray(np.linalg.solve(level.T @ level, level.T @ structure) / sizes[:, None])


def pattern_of(loadings: Floats, turn: Floats) -> Floats:
    return np.asarray(loadings @ np.linalg.inv(turn).T, np.float64)


def promax(loadings: Floats, varimax_turn: Floats) -> Floats:
    """As R's `stats::promax`: the least-squares fit to the varimax loadings' fourth powers."""
    rotated = loadings @ varimax_turn
    level = rotated / np.abs(rotated).max(axis=0)
    target = level * np.abs(level) ** (POWER - 1)
    weights = turn_between(loadings, target)
    return _unit_columns(np.asarray(np.linalg.inv(weights).T, np.float64))


def oblimin(loadings: Floats, varimax_turn: Floats, progress: Progress) -> tuple[Floats, bool]:
    """Direct oblimin with γ = 0 and Kaiser's normalisation, and whether it converged.

    The criterion has local minima, so the better of two starts is taken: varimax, and no turn.
    A large problem has only the first, since the second is much the slower.
    """
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    rows = loadings[loadings.any(axis=1)] / np.abs(loadings).max()
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    count, calls = len(varimax_turn), 0

    def criterion(flat: Floats) -> tuple[float, Floats]:
        nonlocal calls
        calls += 1
        progress(ROTATING, min(1, calls / (2 * MOST_ITERATIONS)))
        free = flat.reshape(count, count)
        lengths = np.linalg.norm(free, axis=0)
        turn = free / lengths
        inverse = np.linalg.inv(turn)
        pattern = rows @ inverse.T
        squares = pattern * pattern
        pull = pattern * (squares.sum(axis=1, keepdims=True) - squares)
        slopes = -(pattern.T @ pull @ inverse).T
        slopes -= turn * np.sum(turn * slopes, axis=0)
        return float(np.vdot(pattern, pull)) / 4, (slopes / lengths).ravel()

    options: Any = {"maxiter": MOST_ITERATIONS, "ftol": 0, "gtol": 1e-11}
    is_small = rows.size * count <= QUICK_SWEEP
    # numpy and scipy each have a pool of threads. In turn, they fight, and slow this tenfold.
    with _LIMITING, threadpool_limits(1, "blas"):
        first, *others = (
            minimize(criterion, start.ravel(), jac=True, method="L-BFGS-B", options=options)
            for start in ((varimax_turn, np.eye(count)) if is_small else (varimax_turn,))
        )
    best = next((other for other in others if other.fun < first.fun * (1 - 1e-9)), first)
    converged = bool(np.abs(best.jac).max() <= FLAT * len(rows))
    return _unit_columns(best.x.reshape(count, count)), converged


def _unit_columns(turn: Floats) -> Floats:
    return np.asarray(turn / np.linalg.norm(turn, axis=0))
