"""Varimax: turn loadings so that each is either large or near zero."""

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import apply_sign_rule
from pcagui.text.message import message

TOLERANCE = 1e-10
MOST_SWEEPS = 300


def varimax(loadings: Floats, progress: Progress) -> tuple[Floats, bool]:
    """The rotated loadings, largest column first, and whether the rotation converged.

    With Kaiser's normalisation, so that every variable has the same say.
    """
    size = np.abs(loadings).max()
    lengths = np.linalg.norm(loadings / size, axis=1)
    factors = np.ascontiguousarray((loadings[lengths > 0] / size / lengths[lengths > 0, None]).T)
    converged = False
    for sweep in range(MOST_SWEEPS):
        progress(message("Rotating"), sweep / MOST_SWEEPS)
        if converged := _sweep(factors) <= TOLERANCE:
            break
    rotated = np.zeros_like(loadings.T)
    rotated[:, lengths > 0] = factors * lengths[lengths > 0]
    rotated = rotated[np.argsort(-np.sum(rotated**2, axis=1), kind="stable")] * size
    apply_sign_rule(rotated)
    return rotated.T + 0.0, converged


def _sweep(factors: Floats) -> float:
    """Turn every pair of factors by its best angle, in the rounds of a tournament."""
    count, variables = factors.shape
    seats = np.arange(count + count % 2)
    largest = 0.0
    for _ in range(len(seats) - 1):
        first, second = seats[: len(seats) // 2], seats[::-1][: len(seats) // 2]
        playing = (first < count) & (second < count)
        first, second = first[playing], second[playing]
        plane = factors[first] + 1j * factors[second]
        squares = plane**2
        pull = np.sum(squares**2, axis=1) - squares.sum(axis=1) ** 2 / variables
        angles = np.where(np.abs(pull) > 1e-13 * variables, np.angle(pull) / 4, 0)
        plane *= np.exp(-1j * angles)[:, None]
        factors[first], factors[second] = plane.real, plane.imag
        largest = max(largest, float(np.abs(angles).max(initial=0)))
        seats[1:] = np.roll(seats[1:], 1)
    return largest
