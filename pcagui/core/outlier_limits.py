"""The limits for T² and Q. scipy loads on first use."""

import numpy as np

from pcagui.core.basics import Floats

FEWEST_OBSERVED = 30
"""Fewer fitted rows than this cannot show the tail of their own Q."""
MOST_OBSERVED = 100_000
ROTATIONS = 20_000
WILD_SPREADS = 5
"""How far past the ninth decile a wild row lies, in distances from the first to the ninth."""
MOST_SKEW = 2
"""Normal residuals stay below this. More would let one far row lift the limit over itself."""
LEAST_SKEW = -0.5
"""With less, the limit would fall as the confidence rose."""


def t2_limit(rows: int, count: int, confidence: float) -> float:
    """For a row that helped to fit the model. There must be more than `count` + 1 rows."""
    from scipy.special import betaincinv

    return (rows - 1) ** 2 / rows * float(betaincinv(count / 2, (rows - count - 1) / 2, confidence))


def new_t2_limit(rows: int, count: int, confidence: float) -> float:
    from scipy.special import fdtri

    factor = count * (rows**2 - 1) / (rows * (rows - count))
    return factor * float(fdtri(count, rows - count, confidence))


def q_limit(observed: Floats, confidence: float) -> float:
    """For a row that helped to fit the model, from the Q of at least FEWEST_OBSERVED such rows."""
    roots = _tame_roots(observed)
    # In one dimension, T² is the square of a row's distance in standard deviations.
    distance = np.sqrt(t2_limit(len(roots), 1, 2 * confidence - 1))
    return _skewed_limit(roots, distance, LEAST_SKEW)


def new_q_limit(held_out: Floats, confidence: float) -> float:
    """From the Q of rows under models that were fitted without them."""
    roots = _tame_roots(held_out)
    distance = np.sqrt(new_t2_limit(len(roots), 1, 2 * confidence - 1))
    # The Q of a new row never leans to the left, though a few values may by chance.
    return _skewed_limit(roots, distance, least_skew=0)


def rotated_q_limit(residuals: Floats, confidence: float) -> float:
    """For one of a few fitted rows, from the residuals of them all.

    Rotating normal rows among themselves gives a table that is as likely, with the same model.
    """
    rows = len(residuals)
    weights = np.random.default_rng(0).standard_normal((ROTATIONS, rows))
    weights -= weights.mean(axis=1, keepdims=True)
    weights *= np.sqrt(1 - 1 / rows) / np.linalg.norm(weights, axis=1, keepdims=True)
    rotated_q = np.sum(weights @ (residuals @ residuals.T) * weights, axis=1)
    return float(np.quantile(rotated_q, confidence))


def _tame_roots(q: Floats) -> Floats:
    """Cube roots, which are nearly normal. Wild rows are left out, or they would hide the rest."""
    if len(q) > MOST_OBSERVED:
        q = np.random.default_rng(0).choice(q, MOST_OBSERVED)
    low, high = np.quantile(q, [0.1, 0.9], method="lower")
    return np.asarray(np.cbrt(q[q <= high + WILD_SPREADS * (high - low)]))


def _skewed_limit(roots: Floats, distance: float, least_skew: float) -> float:
    """Cornish and Fisher's correction of a normal limit that is `distance` deviations out."""
    mean = float(roots.mean())
    if mean == 0:
        return 0.0
    # Equal values must not pass their limit by rounding.
    deviation = max(float(roots.std(ddof=1)), 1e-6 * mean)
    scores = (roots - mean) / deviation
    skew = np.clip(np.mean(scores**2 * scores), least_skew, MOST_SKEW)
    return float((mean + deviation * (distance + skew * (distance**2 - 1) / 6)) ** 3)
