"""Which rows are odd: far out within the model (T²), or far from it (Q)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask, Progress, block_rows, row_blocks, silent
from pcagui.core.outlier_limits import (
    FEWEST_OBSERVED,
    new_q_limit,
    new_t2_limit,
    q_limit,
    rotated_q_limit,
    t2_limit,
)
from pcagui.core.validation import held_out_q
from pcagui.results.folds import folds
from pcagui.results.subsample import fitted_sample
from pcagui.study.cache import cache_last, cache_latest
from pcagui.study.fit import Fit, Status
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError

NEAR_COUNTS = 3
"""A verdict is checked with one component more, and one fewer."""
VALIDATED_CELLS = 3_000_000
BAND_CELLS, FEWEST_IN_A_BAND = 400_000, 80
NO_Q = message(
    "All the components are kept, so Q is zero for every fitted row. Keep fewer to see it."
)


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """Each array has a value for each row of the fit. A limit is NaN where there is none."""

    t2: Floats
    q: Floats
    t2_limit: Floats
    q_limit: Floats
    is_new: Mask
    problem: Message | None
    """Why a limit is lacking."""
    remark: Message | None

    @property
    def flagged(self) -> Mask:
        return (self.t2 > self.t2_limit) | (self.q > self.q_limit)

    @cached_property
    def excess(self) -> Floats:
        """How many times its limit each row lies out, by the worse measure."""
        with np.errstate(all="ignore"):
            return np.nan_to_num(np.fmax(self.t2 / self.t2_limit, self.q / self.q_limit))

    def farthest(self, most: int) -> list[int]:
        """Of the rows past a limit. New rows come first, since they are there to be judged."""
        flagged = np.flatnonzero(self.flagged)
        order = np.lexsort((-self.excess[flagged], ~self.is_new[flagged]))
        return [int(position) for position in flagged[order[:most]]]

    @cached_property
    def oddest(self) -> int:
        """Among the new rows, if there are any."""
        judged = self.is_new if self.is_new.any() else True
        return int(np.argmax(np.where(judged, self.excess, -1)))


def check_confidence(confidence: float) -> None:
    if not 0.5 <= confidence < 1:
        raise InputError(
            message("The confidence must be from 0.5 to below 1, not {value:g}.", value=confidence)
        )


@cache_latest(NEAR_COUNTS)
def diagnose(
    fit: Fit,
    count: int,
    confidence: float,
    source: Fit | None = None,
    *,
    progress: Progress = silent,
) -> Diagnostics:
    """Rows outside the fit, whether excluded or new, are judged by the limits for new rows.

    `source` holds the rows that the model was fitted to, if `fit` does not.
    """
    t2, q = distances(fit, count, progress=progress)
    rows = fit.model.n_samples
    outside = ~fit.fitted
    t2_limits, q_limits = np.full((2, len(t2)), np.nan)
    problem = remark = None
    if rows > count + 1:
        t2_limits[:] = t2_limit(rows, count, confidence)
        t2_limits[outside] = new_t2_limit(rows, count, confidence)
    else:
        problem = plural(
            "A limit for {count:,} component needs at least {needed:,} rows, and there are "
            "{rows:,}. Keep fewer components.",
            "A limit for {count:,} components needs at least {needed:,} rows, and there are "
            "{rows:,}. Keep fewer components.",
            count,
            needed=count + 2,
            rows=rows,
        )
    if _keeps_all(fit, count):
        problem = problem or NO_Q
    elif not problem:
        if source is None:
            q_limits[:] = _fitted_q_limit(fit, count, q, confidence)
        if outside.any():
            unseen, remark = _unseen_q(source or fit, count, progress=progress)
            q_limits[outside] = new_q_limit(unseen, confidence)
    return Diagnostics(t2, q, t2_limits, q_limits, fit.status == Status.NEW, problem, remark)


def diagnose_study(study: Study, progress: Progress) -> Diagnostics:
    count, confidence = study.analysis.count, study.view.confidence
    return diagnose(study.fit, count, confidence, study.source, progress=progress)


def _fitted_q_limit(fit: Fit, count: int, q: Floats, confidence: float) -> float:
    if fit.model.n_samples >= FEWEST_OBSERVED:
        return q_limit(q[fit.fitted], confidence)
    residuals = fit.model.linear.leading(count).residuals(fit.values[fit.fitted])
    return rotated_q_limit(residuals, confidence)


def _keeps_all(fit: Fit, count: int) -> bool:
    return count >= fit.model.most_components


@cache_latest(NEAR_COUNTS)
def distances(fit: Fit, count: int, *, progress: Progress) -> tuple[Floats, Floats]:
    """Each row's T² and Q."""
    model = fit.model.linear.leading(count)
    t2, q = np.empty((2, len(fit.values)))
    stage = message("Measuring the rows")
    for part in row_blocks(len(t2), block_rows(len(model.mean)), stage, progress):
        t2[part] = np.sum(model.scores(fit.values[part], whiten=True) ** 2, axis=1)
        q[part] = np.sum(model.residuals(fit.values[part]) ** 2, axis=1)
    if _keeps_all(fit, count):
        q[fit.fitted] = 0
    return t2, q


@cache_latest(NEAR_COUNTS)
def _unseen_q(fit: Fit, count: int, *, progress: Progress) -> tuple[Floats, Message | None]:
    positions = fitted_sample(fit, VALIDATED_CELLS, fewest=max(1000, 10 * count))
    unseen = held_out_q(folds(fit, positions, progress), count)
    if len(positions) == fit.model.n_samples:
        return unseen, None
    return unseen, message(
        "The Q limit for new rows is from a sample of {used:,} of the {rows:,} rows.",
        used=len(positions),
        rows=fit.model.n_samples,
    )


def distance_contributions(fit: Fit, count: int, position: int) -> tuple[Floats, Floats]:
    """Each column's part in one row's T² and Q. The squares of the parts add up to them.

    A part is positive where the row is higher than the model expects.
    """
    t2_parts, q_parts = _parts(fit, count, np.array([position]))
    return t2_parts[0], q_parts[0]


@cache_last
def usual_contributions(fit: Fit, count: int, share: float) -> tuple[Floats, Floats]:
    """For T² and for Q, the low and high ends that hold this share of the fitted rows' parts.

    They are of evenly spaced rows, if the table is large.
    """
    fitted = np.flatnonzero(fit.fitted)
    most = max(FEWEST_IN_A_BAND, BAND_CELLS // fit.values.shape[1])
    t2_parts, q_parts = _parts(fit, count, fitted[:: 1 + len(fitted) // most])
    ends = (1 - share) / 2, (1 + share) / 2
    return np.quantile(t2_parts, ends, axis=0), np.quantile(q_parts, ends, axis=0)


def _parts(fit: Fit, count: int, positions: Indices) -> tuple[Floats, Floats]:
    model, rows = fit.model.linear.leading(count), fit.values[positions]
    return model.scores(rows, whiten=True) @ model.components, model.residuals(rows)
