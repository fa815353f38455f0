"""The ellipse around a group of points, or around their mean."""

import numpy as np

from pcagui.core.basics import Floats
from pcagui.core.outlier_limits import new_t2_limit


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
