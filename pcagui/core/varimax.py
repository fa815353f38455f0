"""Varimax: turn loadings so that each is either large or near zero."""

from collections import deque
from collections.abc import Callable

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import apply_sign_rule
from pcagui.text.message import message

TOLERANCE = 1e-10
MOST_SWEEPS, PATIENCE = 400, 300
QUICK_SWEEP = 500_000
"""Variables times factors squared. So small a problem gets `PATIENCE` sweeps before any climb."""
NEAR = 0.01
"""In radians. Once no sweep turns a pair further, sweeps only creep, and a climb takes over."""
MOST_STEPS, MOST_HALVINGS, REMEMBERED, LONGEST_STEP = 200, 20, 10, 0.05
ROTATING = message("Rotating")


def varimax(loadings: Floats, progress: Progress) -> tuple[Floats, bool]:
    """The rotated loadings, largest column first, and whether the rotation converged.

    With Kaiser's normalisation, so that every variable has the same say.
    """
    size = np.abs(loadings).max()
    lengths = np.linalg.norm(loadings / size, axis=1)
    factors = np.ascontiguousarray((loadings[lengths > 0] / size / lengths[lengths > 0, None]).T)
    converged = False
    patience = PATIENCE if factors.size * len(factors) <= QUICK_SWEEP else 0
    for sweep in range(MOST_SWEEPS):

        def report(done: float = sweep / MOST_SWEEPS) -> None:
            progress(ROTATING, done)

        largest = _sweep(factors, report)
        if converged := largest <= TOLERANCE:
            break
        if largest < NEAR and sweep >= patience:
            factors = _climb(factors, report)
    rotated = np.zeros_like(loadings.T)
    rotated[:, lengths > 0] = factors * lengths[lengths > 0]
    rotated = rotated[np.argsort(-np.sum(rotated**2, axis=1), kind="stable")] * size
    apply_sign_rule(rotated)
    return rotated.T + 0.0, converged


def _sweep(factors: Floats, report: Callable[[], None]) -> float:
    """Turn every pair of factors by its best angle, in the rounds of a tournament.

    A pair is one row of complex numbers, so a turn is a product. An odd factor out meets zeros.
    """
    count, variables = factors.shape
    seats = np.arange(count + count % 2)
    half = len(seats) // 2
    padded = np.vstack([factors, np.zeros((count % 2, variables))])
    plane = padded[:half] + 1j * padded[::-1][:half]
    spare = np.empty_like(plane)
    largest = 0.0
    for _ in range(len(seats) - 1):
        report()
        squares = np.multiply(plane, plane, out=spare)
        fourths = (squares[:, None, :] @ squares[:, :, None])[:, 0, 0]
        pull = fourths - (plane[:, None, :] @ plane[:, :, None])[:, 0, 0] ** 2 / variables
        is_pair = np.maximum(seats, seats[::-1])[:half] < count
        angles = np.where(is_pair & (np.abs(pull) > 1e-13 * variables), np.angle(pull) / 4, 0)
        plane *= np.exp(-1j * angles)[:, None]
        largest = max(largest, float(np.abs(angles).max()))
        if half > 1:  # All but the first move on by one seat.
            seats[1:] = np.roll(seats[1:], 1)
            spare.real[0], spare.real[1] = plane.real[0], plane.imag[0]
            spare.real[2:] = plane.real[1:-1]
            spare.imag[:-1], spare.imag[-1] = plane.imag[1:], plane.real[-1]
            plane, spare = spare, plane
    factors[:] = np.vstack([plane.real, plane.imag[::-1]])[:count]
    return largest


def _climb(factors: Floats, report: Callable[[], None]) -> Floats:
    """Turn all pairs at once, in small steps of L-BFGS. A step costs two matrix products."""
    identity, stiffness = np.eye(len(factors)), _stiffness(factors)
    height, slopes = _criterion(factors)
    history: deque[tuple[Floats, Floats]] = deque(maxlen=REMEMBERED)
    for _ in range(MOST_STEPS):
        report()
        if np.abs(slopes / stiffness).max() <= TOLERANCE / 100:
            break
        angles = _direction(slopes, stiffness, history)
        angles *= min(1, LONGEST_STEP / np.abs(angles).max())
        for _ in range(MOST_HALVINGS):
            turned = np.linalg.solve(identity - angles / 2, identity + angles / 2) @ factors
            new_height, new_slopes = _criterion(turned)
            if new_height >= height * (1 - 1e-14):
                break
            angles /= 2
        else:
            break
        if np.vdot(angles, slopes - new_slopes) > 0:
            history.append((angles, slopes - new_slopes))
        factors, height, slopes = turned, new_height, new_slopes
    return factors


def _criterion(factors: Floats) -> tuple[float, Floats]:
    """Its value, and its slope in the angle of each pair."""
    spread = factors * factors
    spread -= spread.mean(axis=1, keepdims=True)
    height = float(np.vdot(spread, spread)) / 4
    slopes = np.multiply(spread, factors, out=spread) @ factors.T
    return height, slopes - slopes.T


def _stiffness(factors: Floats) -> Floats:
    """The criterion's curvature in each pair's angle, which differs by orders of magnitude."""
    squares, variables = factors * factors, factors.shape[1]
    fourths, overlaps = squares @ squares.T, factors @ factors.T
    own, sizes = np.diag(fourths), np.diag(overlaps)
    between = ((sizes[:, None] - sizes) ** 2 - 4 * overlaps**2) / variables
    return np.asarray(np.abs(own[:, None] + own - 6 * fourths - between) + 1e-13 * variables)


def _direction(slopes: Floats, stiffness: Floats, history: deque[tuple[Floats, Floats]]) -> Floats:
    shares = []
    for step, change in reversed(history):
        shares.append(np.vdot(step, slopes) / np.vdot(step, change))
        slopes = slopes - shares[-1] * change
    angles = slopes / stiffness
    for (step, change), share in zip(history, reversed(shares), strict=True):
        angles += (share - np.vdot(change, angles) / np.vdot(step, change)) * step
    return (angles - angles.T) / 2
