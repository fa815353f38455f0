"""Quantiles: the limits for T² and Q, and the size of an ellipse. scipy loads on first use."""

import numpy as np

from pcagui.core.basics import Floats

LEAST_FREEDOM = 0.5
"""Normal residuals give 1 or more. Far less means a few wild rows, and a χ² that sinks to zero."""


def t2_limit(rows: int, count: int, confidence: float) -> float:
    """For a row that helped to fit the model. There must be more than `count` + 1 rows."""
    from scipy.special import betaincinv

    return (rows - 1) ** 2 / rows * float(betaincinv(count / 2, (rows - count - 1) / 2, confidence))


def new_t2_limit(rows: int, count: int, confidence: float) -> float:
    from scipy.special import fdtri

    factor = count * (rows**2 - 1) / (rows * (rows - count))
    return factor * float(fdtri(count, rows - count, confidence))


def q_limit(observed: Floats, confidence: float) -> float:
    """The quantile of the scaled χ² that has the mean and variance of the observed values."""
    from scipy.special import chdtri

    mean = float(observed.mean())
    freedom = 2 / max(float(np.var(observed / mean, ddof=1)), 1e-12) if mean else 1
    if freedom < LEAST_FREEDOM:
        return float(np.quantile(observed, confidence))
    return mean / freedom * float(chdtri(freedom, 1 - confidence))


def ellipse(points: Floats, confidence: float, *, of_mean: bool) -> Floats:
    """The outline that holds this share of normal data like `points`, or their true mean."""
    from scipy.special import chdtri

    rows = len(points)
    # The region for the mean is the one for a new point, shrunk by n + 1.
    if of_mean:
        radius_squared = new_t2_limit(rows, 2, confidence) / (rows + 1)
    else:
        radius_squared = float(chdtri(2, 1 - confidence))
    centre = points.mean(axis=0)
    unit = np.abs(points - centre).max(axis=0) + np.finfo(np.float64).tiny
    variances, axes = np.linalg.eigh(np.cov((points - centre) / unit, rowvar=False))
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(centre + circle * np.sqrt(radius_squared * variances.clip(0)) @ axes.T * unit)
