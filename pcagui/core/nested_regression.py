"""Least squares on the first 1, 2, … columns, all from one factorisation."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats

COLLINEAR = 1e-10


@dataclass(frozen=True, eq=False)
class NestedRegression:
    centre: Floats
    level: float
    slopes: Floats
    """Column k has those of the regression on the first k + 1 columns, and then zeros."""

    def __len__(self) -> int:
        return len(self.slopes)

    def predict(self, scores: Floats, counts: slice = slice(None)) -> Floats:
        return (scores[:, : len(self)] - self.centre) @ self.slopes[:, counts] + self.level


def nested_regression(scores: Floats, numbers: Floats) -> NestedRegression:
    """On whitened scores. It stops before the first that adds nothing new over these rows."""
    from scipy.linalg import lapack, solve_triangular

    centre, level = scores.mean(axis=0), float(numbers.mean())
    centred = (scores - centre)[:, : len(scores) - 1]
    upper, failed_at = lapack.dpotrf(centred.T @ centred)
    is_new = np.diag(upper)[: failed_at - 1 if failed_at else None] ** 2 > COLLINEAR * len(scores)
    count = int(np.argmin(np.append(is_new, False)))
    inverse = solve_triangular(upper[:count, :count], np.eye(count))
    parts = (numbers - level) @ centred[:, :count] @ inverse
    return NestedRegression(centre[:count], level, np.cumsum(inverse * parts, axis=1))
