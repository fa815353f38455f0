"""Bound the cost of a question that needs many fits."""

import numpy as np

from pcagui.core.basics import Floats
from pcagui.study.fit import Fit

FEWEST_ROWS = 200


def fitted_sample(fit: Fit, cells: int, fewest: int = FEWEST_ROWS) -> tuple[Floats, str]:
    """About this many cells of the fitted rows, and a sentence if that is not all of them."""
    positions = np.flatnonzero(fit.fitted)
    most = max(fewest, cells // fit.values.shape[1])
    if len(positions) <= most:
        return fit.values[positions], ""
    chosen = np.sort(np.random.default_rng(fit.recipe.seed).choice(positions, most, replace=False))
    return fit.values[chosen], f"From a sample of {most:,} of the {len(positions):,} rows."
