"""Judge a model on rows that it has not seen."""

from collections.abc import Iterable

import numpy as np

from pcagui.core.basics import Floats
from pcagui.core.model import LinearModel

Fold = tuple[LinearModel, Floats]
"""A model, and some rows that it was not fitted to."""


def held_out_q(folds: Iterable[Fold], count: int) -> Floats:
    residuals = (model.leading(count).residuals(rows) for model, rows in folds)
    return np.concatenate([np.sum(each**2, axis=1) for each in residuals])


def held_out_cell_errors(folds: Iterable[Fold], most: int) -> Floats:
    """Each row's error with 0, 1, … components, as a share of the mean error with none.

    Each cell of an unseen row is predicted from that row's other cells. Projecting the whole row
    would let a cell predict itself, and the error could only fall.
    """
    parts, unit = [], 0.0
    for model, rows in folds:
        unit = unit or float(model.deviations[0])
        most = min(most, len(model))
        residuals = model.standardise(rows) / unit * ~model.constant
        leverage, errors = np.zeros(rows.shape[1]), np.empty((len(rows), most + 1))
        errors[:, 0] = np.sum(residuals**2, axis=1)
        for count, axis in enumerate(model.components[:most], 1):
            residuals -= np.outer(residuals @ axis, axis)
            leverage += axis**2
            # Least squares without one cell, in closed form. A column that the model has taken
            # over whole cannot be predicted from the others at all.
            free = 1 - leverage
            errors[:, count] = residuals**2 @ free**-2 if free.min() > 1e-12 else np.inf
        parts.append(errors)
    by_row = np.vstack([part[:, : most + 1] for part in parts])
    return np.asarray(by_row / by_row[:, 0].mean())


def fewest_within_an_error(errors: Floats) -> int:
    """The first column whose mean is within one standard error of the least mean."""
    means = errors.mean(axis=0)
    best = int(np.argmin(means))
    allowance = errors[:, best].std(ddof=1) / np.sqrt(len(errors))
    return int(np.argmax(means <= means[best] + allowance))
