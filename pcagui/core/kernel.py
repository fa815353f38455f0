"""Kernel PCA, with the kernel exp(−γ‖x − y‖²) on the centred and scaled rows."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Floats, Indices, Progress, row_blocks, silent
from pcagui.core.fitting import apply_sign_rule
from pcagui.core.model import Model
from pcagui.core.moments import measure
from pcagui.core.scaling import Scale, centre
from pcagui.core.solvers.spectrum import Keep, count_needed, suffices
from pcagui.text.message import message
from pcagui.text.notes import InputError

MOST_ROWS = 5000
"""The kernel has a cell for each pair of rows, so a larger table is fitted by a sample."""
ALL_SOLVED_ROWS = 500
FEWEST_SOLVED = 10
MOST_BY_LANCZOS = 1 / 25
"""Of the rows. For more components than that, the full solution is quicker."""
MEDIAN_ROWS = 1000
BLOCK_CELLS = 2**18
LEAST_EIGENVALUE = 1e-11
"""For each row. The kernel's cells are at most 1, and their rounding is not far below this."""
STAGE = message("Finding the kernel's components")


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelModel(Model):
    gamma: float
    support: Floats
    """The rows that it was fitted to, centred and scaled."""
    kernel_means: Floats
    """Of the kernel between each of those rows and them all."""
    weights: Floats
    """One row for each component, which turns a row's centred kernel into its score."""

    @property
    def most_components(self) -> int:
        return len(self) if self.exhausted else len(self.support) - 1

    def leading(self, count: int, signs: Floats | None = None) -> Self:
        weights = (
            self.weights[:count] if signs is None else self.weights[:count] * signs[:count, None]
        )
        return replace(super().leading(count), weights=weights)

    def scores(
        self,
        values: Floats,
        *,
        whiten: bool = False,
        dtype: type[np.floating[Any]] = np.float64,
        progress: Progress = silent,
    ) -> Floats:
        scores: NDArray[Any] = np.empty((len(values), len(self)), dtype, order="F")
        weights = self.weights / self.deviations[:, None] if whiten else self.weights
        rows = len(self.support)
        if len(values) == rows and np.array_equal(_scaled(self, values), self.support):
            # The weights are eigenvectors of these rows' kernel, which need not be made again.
            scores[:] = weights.T * (self.deviations**2 * (rows - 1))
            return scores
        size = max(1, BLOCK_CELLS // rows)
        for part in row_blocks(len(values), size, message("Projecting"), progress):
            kernel = _kernel(_scaled(self, values[part]), self.support, self.gamma)
            _centre(kernel, self.kernel_means)
            scores[part] = kernel @ weights.T
        return scores


def fit_kernel(
    values: Floats,
    scale: Scale,
    gamma: float | None,
    goals: tuple[Keep, ...],
    seed: int,
    progress: Progress,
) -> KernelModel:
    moments = measure(values, cross=False, progress=progress)
    table = centre(values, moments, scale, lambda: np.ptp(values, axis=0))
    support = (values[supporting_rows(len(values), seed)] - table.mean) / table.divisor
    support *= ~moments.constant
    gamma = gamma or usual_gamma(support)
    kernel = np.empty((len(support), len(support)))
    for part in row_blocks(len(support), max(1, BLOCK_CELLS // len(support)), STAGE, progress):
        kernel[part] = _kernel(support[part], support, gamma)
    means = kernel.mean(axis=0)
    _centre(kernel, means)
    total = float(np.trace(kernel))
    eigenvalues, vectors, exhausted = _solve(kernel, total, goals, seed, progress)
    if len(eigenvalues) == 0:
        raise InputError(
            message("With γ = {gamma:.3g}, all rows look alike. Choose a larger one.", gamma=gamma)
        )
    apply_sign_rule(vectors)
    return KernelModel(
        n_samples=len(values),
        mean=table.mean,
        divisor=table.divisor,
        spread=table.spread,
        constant=moments.constant,
        deviations=np.sqrt(eigenvalues / (len(support) - 1)),
        ratios=eigenvalues / total,
        solver="eigh",
        exhausted=exhausted,
        gamma=gamma,
        support=support,
        kernel_means=means,
        weights=vectors / np.sqrt(eigenvalues)[:, None],
    )


def supporting_rows(count: int, seed: int) -> Indices:
    return np.sort(np.random.default_rng(seed).permutation(count)[:MOST_ROWS])


def usual_gamma(rows: Floats) -> float:
    """One over the median squared distance between rows that differ, among evenly spaced ones."""
    some = rows[:: 1 + (len(rows) - 1) // MEDIAN_ROWS]
    squares = _squared_distances(some, some)[np.triu_indices(len(some), 1)]
    apart = squares[squares > 1e-12 * squares.max()]
    return 1 / float(np.median(apart)) if len(apart) else 1.0


def _scaled(model: KernelModel, values: Floats) -> Floats:
    return model.standardise(values) * ~model.constant


def _squared_distances(rows: Floats, others: Floats) -> Floats:
    squares: Floats = (-2 * rows) @ others.T
    squares += np.einsum("ij,ij->i", rows, rows)[:, None]
    squares += np.einsum("ij,ij->i", others, others)
    return np.maximum(squares, 0, out=squares)


def _kernel(rows: Floats, others: Floats, gamma: float) -> Floats:
    exponents = _squared_distances(rows, others)
    with np.errstate(over="ignore"):
        exponents *= -gamma
    return np.exp(exponents, out=exponents)


def _centre(kernel: Floats, means: Floats) -> None:
    kernel -= means
    kernel -= kernel.mean(axis=1, keepdims=True)


def _solve(
    kernel: Floats, total: float, goals: tuple[Keep, ...], seed: int, progress: Progress
) -> tuple[Floats, Floats, bool]:
    """Enough eigenvalues for the goals, a row of vectors for each, and whether they are all."""
    rows = len(kernel)
    floor = LEAST_EIGENVALUE * rows
    if not total > floor:
        return np.empty(0), np.empty((0, rows)), True
    wanted = max([FEWEST_SOLVED, *(goal for goal in goals if isinstance(goal, int))])
    while rows > ALL_SOLVED_ROWS and wanted <= MOST_BY_LANCZOS * rows:
        found = _largest(kernel, wanted, seed, progress)
        if found is None or found[0][-1] <= floor:
            break
        if suffices(goals, found[0] / total):
            return *found, False
        wanted *= 4
    progress(STAGE, 0)
    eigenvalues, vectors = np.linalg.eigh(kernel)
    eigenvalues, vectors = eigenvalues[::-1], vectors.T[::-1]
    count = rank = int(np.sum(eigenvalues > floor))
    if rows > ALL_SOLVED_ROWS:  # Each one kept takes a number for every row.
        needed = max(count_needed(goal, eigenvalues[:rank] / total) for goal in goals)
        count = min(rank, 2 * max(needed, FEWEST_SOLVED))
    return eigenvalues[:count], vectors[:count].copy(), count == rank


def _largest(
    kernel: Floats, count: int, seed: int, progress: Progress
) -> tuple[Floats, Floats] | None:
    """None if Lanczos' method does not settle, as when the eigenvalues are all alike."""
    from scipy.linalg.blas import dsymv
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    def times(vector: Floats) -> Any:
        progress(STAGE, 0)
        return dsymv(1.0, kernel.T, vector)  # It reads half of the kernel, in Fortran's order.

    operator = LinearOperator(kernel.shape, times, dtype=np.float64)
    start = np.random.default_rng(seed).standard_normal(len(kernel))
    try:
        eigenvalues, vectors = eigsh(operator, count, which="LA", v0=start, tol=1e-12, maxiter=60)
    except ArpackError:
        return None
    return eigenvalues[::-1], vectors.T[::-1].copy()
