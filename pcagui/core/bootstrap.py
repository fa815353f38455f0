"""How far the components move when the rows are drawn again."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats

ENDS = 2.5, 97.5
MIXED_COSINE = 0.5
"""An axis that has turned 30° towards its neighbour has this much of it."""


@dataclass(frozen=True, eq=False)
class Intervals:
    variances: Floats
    """The low ends, and the high ends, for each component. NaN if most draws lack it."""
    loadings: Floats
    """The same, for each component and variable."""
    mixing: Floats
    """For each component, the share of draws in which it was mixed with the next."""


def bootstrap_intervals(
    axes: Floats, count: int, draws: Iterable[tuple[Floats, Floats]], most_draws: int
) -> Intervals:
    """Each draw has its variances and its axes, largest first, and perhaps a few more of them.

    The j-th variance is the j-th largest of each draw. An axis has no such rank and no sign, so a
    draw's axes are first matched with `axes`, and turned to point as they do.
    """
    from scipy.optimize import linear_sum_assignment

    variances, mixed, done = np.zeros((most_draws, count)), np.zeros(len(axes)), 0
    loadings = np.zeros((most_draws, *axes.shape), np.float32)
    for drawn_variances, drawn_axes in draws:
        variances[done, : len(drawn_variances)] = drawn_variances[:count]
        cosines = axes @ drawn_axes.T
        own, matched = linear_sum_assignment(np.abs(cosines), maximize=True)
        loadings[done, own] = drawn_axes[matched] * np.sign(cosines[own, matched])[:, None]
        with_next = np.abs(np.diagonal(cosines, 1))
        mixed[: len(with_next)] += with_next > MIXED_COSINE
        done += 1
    variance_ends = np.percentile(variances[:done], ENDS, axis=0)
    loading_ends = np.percentile(loadings[:done], ENDS, axis=0).astype(np.float64)
    # A draw repeats rows, so with few of them it lacks the last components.
    is_lacking = np.median(variances[:done], axis=0) == 0
    variance_ends[:, is_lacking] = np.nan
    loading_ends[:, is_lacking[: len(axes)]] = np.nan
    return Intervals(
        variance_ends, loading_ends, np.where(is_lacking[: len(axes)], 0, mixed / done)
    )
