"""Which columns to plot until the user chooses."""

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.model import LinearModel
from pcagui.study.fit import Fit

MOST_CANDIDATES = 60
"""For each of the first two components."""
MOST_ROWS = 1000
PLAIN_RESIDUAL = 0.15
"""In its column's standard deviations. A residual this long is plain to see."""
FULL_BULK = 0.3
"""The share of its range that the middle 80% of a column with no long tail fills."""
ENOUGH_VALUES = 12
"""With fewer different values, the points pile up in stripes."""


def telling_pair(fit: Fit, kept: int) -> tuple[str, str]:
    """Two columns in which the first two axes are long and apart, and the residuals show."""
    model = fit.model
    if not isinstance(model, LinearModel) or len(model) < 2 or len(model.mean) < 3:
        first, second = heaviest_columns(fit, 2)
        return first, second
    varying = np.flatnonzero(~model.constant)
    correlations = np.abs(_correlations(model, 2, varying))
    columns = varying[np.unique(np.argsort(-correlations, kind="stable")[:, :MOST_CANDIDATES])]

    first_axis, second_axis = _correlations(model, 2, columns)
    spanned = np.abs(np.outer(first_axis, second_axis) - np.outer(second_axis, first_axis))
    lost = 1 - np.sum(_correlations(model, kept, columns) ** 2, axis=0)
    # The floor leaves the axes to decide where nothing is lost.
    residual = np.clip(np.sqrt(np.abs(lost)) / PLAIN_RESIDUAL, 0.3, 1)
    evenness = _evenness(fit, columns)
    merit = spanned * np.maximum.outer(residual, residual) * np.outer(evenness, evenness)
    np.fill_diagonal(merit, -1)

    best = np.unravel_index(np.argmax(merit), merit.shape)
    across, up = sorted(best, key=lambda place: -abs(first_axis[place]))
    names = fit.names
    return names[columns[across]], names[columns[up]]


def heaviest_columns(fit: Fit, count: int) -> list[str]:
    """For each of the first components, the column that weighs most in it."""
    names, model = fit.names, fit.model
    if len(names) <= count:
        return names + [names[-1]] * (count - len(names))
    if not isinstance(model, LinearModel):
        return names[:count]
    weights = np.abs(model.components[:count])
    chosen = []
    for place in range(count):
        chosen.append(int(np.argmax(weights[min(place, len(weights) - 1)])))
        weights[:, chosen[-1]] = -1
    return [names[index] for index in chosen]


def _correlations(model: LinearModel, count: int, columns: Indices) -> Floats:
    """One row for each of the first components."""
    scaled = model.components[:count, columns] * model.deviations[:count, None]
    return scaled / model.spread[columns]


def _evenness(fit: Fit, columns: Indices) -> Floats:
    """Up to 1, for a column whose values spread over their axis."""
    rows = np.linspace(0, len(fit.values) - 1, min(len(fit.values), MOST_ROWS)).astype(np.intp)
    values = np.sort(fit.values[np.ix_(rows, columns)], axis=0)
    least, low, high, most = np.quantile(values, [0, 0.1, 0.9, 1], axis=0)
    bulk = (high - low) / np.where(most > least, most - least, 1)
    different = 1 + np.count_nonzero(np.diff(values, axis=0), axis=0)
    evenness: Floats = np.clip(bulk / FULL_BULK, 0.05, 1) * np.minimum(different / ENOUGH_VALUES, 1)
    return evenness
