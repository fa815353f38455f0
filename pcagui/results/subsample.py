"""Bound the cost of a question that needs many fits."""

import numpy as np

from pcagui.core.basics import Indices
from pcagui.study.fit import Fit
from pcagui.text.message import Message, message

FEWEST_ROWS = 200


def fitted_sample(fit: Fit, cells: int, fewest: int = FEWEST_ROWS) -> Indices:
    """The positions of enough fitted rows to make about this many cells."""
    positions = np.flatnonzero(fit.fitted)
    most = max(fewest, cells // fit.values.shape[1])
    if len(positions) <= most:
        return positions
    return np.sort(np.random.default_rng(fit.recipe.seed).choice(positions, most, replace=False))


def sample_remark(used: int, rows: int) -> Message | None:
    if used == rows:
        return None
    return message("From a sample of {used:,} of the {rows:,} rows.", used=used, rows=rows)
