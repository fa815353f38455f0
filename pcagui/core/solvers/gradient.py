"""Components one at a time: climb the projected variance, remove what was found, climb again."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.scaling import Centred
from pcagui.core.solvers.spectrum import Keep, Spectrum, suffices
from pcagui.text.message import Message, message
from pcagui.text.wording import component_name

TOLERANCE = 1e-11
MAX_STEPS = 5000


@dataclass(frozen=True, eq=False)
class Climb:
    direction: Floats
    steps: int
    converged: bool


def solve_gradient(
    table: Centred, goals: tuple[Keep, ...], rng: "np.random.Generator", progress: Progress
) -> Spectrum:
    rest = _compact(table, progress)
    values: list[float] = []
    vectors = np.empty((0, rest.shape[1]))
    climbs: list[Climb] = []
    exhausted = False
    while not (exhausted or suffices(goals, np.square(values) / table.total)):
        stage = message("Climbing to {component}", component=component_name(len(values)))
        start = np.where(table.weight > 0, rng.standard_normal(rest.shape[1]), 0)
        climbs.append(_climb(rest, start, stage, progress))
        # Removing the scores, not the direction, lowers the rank by exactly one: the error
        # left in the direction cannot come back as a phantom component.
        scores = _unit(rest @ climbs[-1].direction)
        loading = scores @ rest
        rest -= np.outer(scores, loading)
        values.append(float(np.linalg.norm(loading)))
        vectors = np.vstack([vectors, _unit(loading - (vectors @ loading) @ vectors)])
        nothing_left = np.linalg.norm(rest) <= table.resolution * values[0]
        exhausted = bool(nothing_left) or len(values) == min(rest.shape)
    order = np.argsort(-np.array(values), kind="stable")
    return Spectrum(
        np.array(values)[order],
        vectors[order],
        exhausted,
        unconverged=tuple(place for place, i in enumerate(order) if not climbs[i].converged),
        iterations=sum(each.steps for each in climbs),
    )


def _climb(data: Floats, start: Floats, stage: Message, progress: Progress) -> Climb:
    """Ascend ‖data · w‖² over unit vectors w, until the gradient along the sphere vanishes.

    Each step mixes the gradient with the previous step (momentum), in the amounts that gain the
    most variance. A fixed step would need thousands of steps where two variances are close.
    """
    direction = _unit(start)
    momentum: list[Floats] = []
    for step in range(MAX_STEPS):
        progress(stage, step / MAX_STEPS)
        scores = data @ direction
        variance = scores @ scores
        gradient = scores @ data - variance * direction
        if np.linalg.norm(gradient) <= TOLERANCE * variance:
            return Climb(direction, step, converged=True)
        basis = np.linalg.qr(np.column_stack([direction, gradient, *momentum])).Q
        projected = data @ basis
        mix = np.linalg.eigh(projected.T @ projected).eigenvectors[:, -1]
        if (basis @ mix) @ direction < 0:
            mix = -mix
        direction, momentum = _unit(basis @ mix), [basis[:, 1:] @ mix[1:]]
    return Climb(direction, MAX_STEPS, converged=False)


def _compact(table: Centred, progress: Progress) -> Floats:
    """A matrix with the table's covariance and no more rows than columns, to make steps cheap."""
    rows, columns = table.shape
    if rows <= columns:
        return table.dense()
    triangle = np.empty((0, columns))
    for block in table.blocks(message("Condensing the rows"), progress):
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
    return triangle


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector))
