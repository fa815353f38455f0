"""The kept components, rotated."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import RLock

import numpy as np

from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.fitting import apply_sign_rule
from pcagui.core.model import LinearModel
from pcagui.core.oblique import oblimin, pattern_of, promax, turn_between
from pcagui.core.varimax import ROTATING, varimax
from pcagui.study.cache import cache_last, cache_latest
from pcagui.study.cut import ROTATIONS, Rotation
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import sentences

MOST_ROTATED = 200
COLLAPSED = 1e-6
"""An eigenvalue of the components' correlations, under which they are no longer distinct."""
UNCONVERGED = message("The rotation had not quite converged.")
OVERLAPPING = message(
    "The components overlap so much that one has a negative variance, so their shares mean "
    "little. Keep fewer, or standardise the columns."
)
_rotating = RLock()


@dataclass(frozen=True, eq=False)
class Rotated:
    """Each matrix has a column for each rotated component."""

    turn: Floats
    """From the whitened, unflipped scores to the rotated ones."""
    pattern: Floats
    structure: Floats
    correlations: Floats
    variances: Floats
    shares: Floats
    """Of the total variance."""
    remark: Message | None

    @property
    def names(self) -> list[str]:
        return [rotated_name(index) for index in range(len(self.turn))]


def rotation_of(study: Study, progress: Progress = silent) -> Rotated:
    """By the study's method, with the user's flips."""
    method, count = study.plan.cut.rotation, study.analysis.count
    if method is None:
        raise InputError(
            message("The components are not rotated. Choose varimax, oblimin or promax."),
            remedy(message("Rotate by varimax"), rotate=Rotation.VARIMAX.value),
        )
    if not isinstance(study.fit.model, LinearModel):
        raise InputError(message("This method has no loadings to rotate. Choose no rotation."))
    with _one_at_a_time(progress):
        found = _rotate(study.fit, count, method, progress=progress)
    signs = np.where(np.isin(np.arange(count), list(study.plan.cut.rotated_flips)), -1.0, 1.0)
    return replace(
        found,
        turn=found.turn * signs,
        pattern=found.pattern * signs + 0.0,
        structure=found.structure * signs + 0.0,
        correlations=found.correlations * signs * signs[:, None] + 0.0,
    )


@contextmanager
def _one_at_a_time(progress: Progress) -> Iterator[None]:
    """Several panels ask at once, each in its worker. The later ones then find it in the cache."""
    while not _rotating.acquire(timeout=0.05):
        progress(ROTATING, 0)
    try:
        yield
    finally:
        _rotating.release()


@cache_latest(3)
def _rotate(fit: Fit, count: int, method: Rotation, *, progress: Progress) -> Rotated:
    _require_count(count, method)
    model = fit.model.linear.leading(count)
    size = model.deviations[0]  # In this unit, no square overflows.
    loadings = model.components.T * (model.deviations / size)
    orthogonal, remark = rotated_loadings(fit, count, progress=progress)
    pattern = structure = orthogonal / size
    turn, correlations = turn_between(loadings, structure), np.eye(count)
    if method is not Rotation.VARIMAX:
        turn, remark = _oblique_turn(loadings, turn, method, remark, progress)
        pattern, structure, correlations = (
            pattern_of(loadings, turn),
            loadings @ turn,
            turn.T @ turn,
        )
        np.fill_diagonal(correlations, 1)
    variances = np.sum(pattern * structure, axis=0)  # The diagonal of Φ·LᵀL.
    if variances.min() <= 0:
        remark = sentences(remark, OVERLAPPING)
    order = np.argsort(-(variances / variances.sum()).round(12), kind="stable")
    signed = pattern.T.copy()
    apply_sign_rule(signed)
    signs = np.sign(np.sum(signed.T * pattern, axis=0))
    return Rotated(
        (turn * signs)[:, order],
        (pattern * signs)[:, order] * size,
        (structure * signs)[:, order] * size,
        (correlations * signs * signs[:, None])[np.ix_(order, order)],
        variances[order] * size**2,
        variances[order] * model.ratios[0],
        remark,
    )


def _oblique_turn(
    loadings: Floats, start: Floats, method: Rotation, remark: Message | None, progress: Progress
) -> tuple[Floats, Message | None]:
    try:
        if method is Rotation.PROMAX:
            turn = promax(loadings, start)
        else:
            turn, converged = oblimin(loadings, start, progress)
            remark = None if converged else UNCONVERGED
        if np.linalg.eigh(turn.T @ turn)[0][0] > COLLAPSED:
            return turn, remark
    except np.linalg.LinAlgError:
        pass
    raise InputError(
        message(
            "{method} turns some of these components into the same one. Keep fewer, or "
            "standardise the columns.",
            method=ROTATIONS[method],
        )
    )


@cache_last
def rotated_loadings(
    fit: Fit, count: int, *, progress: Progress = silent
) -> tuple[Floats, Message | None]:
    """Varimax of the kept V·√λ, one column each, and a remark if it did not converge."""
    _require_count(count, Rotation.VARIMAX)
    model = fit.model.linear.leading(count)
    rotated, converged = varimax(model.components.T * model.deviations, progress)
    return rotated, None if converged else UNCONVERGED


def can_rotate(count: int) -> bool:
    return 2 <= count <= MOST_ROTATED


def _require_count(count: int, method: Rotation) -> None:
    if not can_rotate(count):
        raise InputError(
            message(
                "{method} needs from 2 to {most} kept components, not {kept:,}.",
                method=ROTATIONS[method],
                most=MOST_ROTATED,
                kept=count,
            )
        )


def rotated_name(index: int) -> str:
    return f"RC{index + 1}"
