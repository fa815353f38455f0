"""Fit a model: measure, scale, solve, then apply the rank and sign rules."""

from enum import StrEnum

import numpy as np

from pcagui.core.basics import EPSILON, Floats, Indices, Progress, silent
from pcagui.core.memory_limit import require_memory
from pcagui.core.model import LinearModel
from pcagui.core.moments import measure
from pcagui.core.running_moments import RunningMoments
from pcagui.core.scaling import Centred, Scale, centre
from pcagui.core.solvers.exact import solve_eigh, solve_svd
from pcagui.core.solvers.gradient import solve_gradient
from pcagui.core.solvers.randomized import solve_randomized
from pcagui.core.solvers.spectrum import Keep, Spectrum
from pcagui.text.message import message
from pcagui.text.notes import InputError

SIGN_TOLERANCE = 1e-6
SQUARES = 7
"""How many square matrices, as large as the table's shorter side, a solver may hold at once."""


class Solver(StrEnum):
    AUTO = "auto"
    EIGH = "eigh"
    SVD = "svd"
    RANDOMIZED = "randomized"
    GRADIENT = "gradient"


def fit_model(
    values: Floats,
    *,
    scale: Scale = Scale.NONE,
    solver: Solver = Solver.AUTO,
    goals: tuple[Keep, ...] = (1.0,),
    seed: int | None = 0,
    leading: int | None = None,
    progress: Progress = silent,
) -> LinearModel:
    """The PCA of `values`. An iterative solver stops once it has met all its `goals`.

    `eigh` gives the whole spectrum, unless only the `leading` components will ever be wanted.
    """
    rows, columns = values.shape
    if rows < 2:
        raise InputError(
            message("PCA needs at least 2 rows, but there is {rows} sample.", rows=rows)
        )
    if solver is Solver.AUTO:
        # It checks its own accuracy and makes a second pass if need be, still ahead of the SVD.
        solver = Solver.EIGH
    check_size(rows, columns, copies=0 if solver is Solver.EIGH and rows > columns else 3)
    moments = measure(values, cross=solver is Solver.EIGH and rows > columns, progress=progress)
    table = centre(values, moments, scale, lambda: np.ptp(values, axis=0))
    match solver:
        case Solver.EIGH:
            spectrum = solve_eigh(table, progress, leading)
        case Solver.SVD:
            spectrum = solve_svd(table, progress)
        case Solver.RANDOMIZED:
            spectrum = solve_randomized(table, goals, np.random.default_rng(seed), progress)
        case Solver.GRADIENT:
            spectrum = solve_gradient(table, goals, np.random.default_rng(seed), progress)
    return _model(table, spectrum, solver)


def fit_moments(running: RunningMoments, scale: Scale, progress: Progress) -> LinearModel:
    table = centre(None, running.moments, scale, lambda: running.ranges)
    return _model(table, solve_eigh(table, progress), Solver.EIGH)


def check_size(rows: int, columns: int, copies: int) -> None:
    """`copies` of the table are made, and a few square matrices as large as its shorter side."""
    size = 8 * (copies * rows * columns + SQUARES * min(rows, columns) ** 2)
    job = message("The PCA of {rows:,} rows by {columns:,} columns", rows=rows, columns=columns)
    require_memory(size, job, message("A sample of the rows, or fewer columns, would work."))


def _model(table: Centred, spectrum: Spectrum, solver: Solver) -> LinearModel:
    components, moments = spectrum.vectors, table.moments
    real = _within_rank(table, spectrum)
    if len(real) < len(components):
        components = components[real]
    apply_sign_rule(components)
    components[:, moments.constant] = 0
    singular_values = spectrum.singular_values[real]
    return LinearModel(
        n_samples=moments.rows,
        mean=table.mean,
        divisor=table.divisor,
        spread=table.spread,
        constant=moments.constant,
        components=components,
        deviations=singular_values * table.magnitude,
        ratios=singular_values**2 / table.total,
        solver=solver.value,
        exhausted=spectrum.exhausted or len(real) < len(spectrum.vectors),
        unconverged=tuple(
            place for place, i in enumerate(real.tolist()) if i in spectrum.unconverged
        ),
        iterations=spectrum.iterations,
    )


def _within_rank(table: Centred, spectrum: Spectrum) -> Indices:
    """The components that stand above the rounding of the solver and of the input."""
    rows = table.moments.rows
    values = spectrum.singular_values[: rows - 1]
    real = values > table.resolution * values[0]
    mean = table.moments.shift + table.moments.remainder
    rounding = EPSILON * np.sqrt(rows) * np.abs(mean) * table.weight
    # No unit vector gathers more rounding than its norm, which clears most components at once.
    doubtful = np.flatnonzero(values <= np.linalg.norm(rounding))
    real[doubtful] &= values[doubtful] > np.abs(spectrum.vectors[doubtful]) @ rounding
    if not real.any():
        raise InputError(
            message("The columns vary by no more than rounding, so they are all constant.")
        )
    return np.flatnonzero(real)


def apply_sign_rule(components: Floats) -> None:
    """In each row, the first of the largest weights is made positive."""
    highs, lows = components.max(axis=1), -components.min(axis=1)
    large = np.maximum(highs, lows) * (1 - SIGN_TOLERANCE)
    for index in np.flatnonzero(lows >= large):
        row = components[index]
        if highs[index] < large[index] or row[np.argmax(np.abs(row) >= large[index])] < 0:
            row *= -1
