"""Leading components by subspace iteration from a random start."""

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.scaling import Centred
from pcagui.core.solvers.spectrum import Keep, Spectrum, count_needed
from pcagui.text.message import message

OVERSAMPLING = 10
TOLERANCE = 1e-10
ROUNDS_BEFORE_WIDENING = 12


def solve_randomized(
    table: Centred, goals: tuple[Keep, ...], rng: "np.random.Generator", progress: Progress
) -> Spectrum:
    """Iterate until the wanted components have a small residual.

    The subspace doubles whenever it is too narrow for the goals or converges slowly. At the
    width of the table it is exact, so this always ends with a converged answer.
    """
    data = table.dense()
    full_width = min(data.shape)
    width = max((goal for goal in goals if isinstance(goal, int)), default=1) + OVERSAMPLING
    image, rounds = np.empty((len(data), 0)), 0
    while True:
        width = min(width, full_width)
        fresh = rng.standard_normal((data.shape[1], width - image.shape[1]))
        image = np.hstack([image, data @ fresh])
        for round_number in range(ROUNDS_BEFORE_WIDENING):
            stage = message("Searching {width} directions", width=width)
            progress(stage, round_number / ROUNDS_BEFORE_WIDENING)
            values, vectors, image, residuals = _improve(data, image)
            rounds += 1
            ratios = values**2 / table.total
            wanted = max(count_needed(goal, ratios) for goal in goals)
            floor = table.resolution * values[0]
            found = int(np.sum(values > floor))
            holds_everything = found < width or width == full_width
            if wanted > width and not holds_everything:
                break
            count = min(wanted, found)
            converged = np.all(residuals[:count] <= TOLERANCE * values[:count] + floor)
            if converged or (width == full_width and round_number > 0):
                exhausted = holds_everything and count == found
                return Spectrum(values[:count], vectors[:count], exhausted, iterations=rounds)
        width *= 2


def _improve(data: Floats, image: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """One round: singular values, vectors, the vectors' image under `data`, and residuals."""
    # The SVD stands in for QR, which would hold the GIL and freeze the window.
    basis = np.linalg.svd(image, full_matrices=False).U
    columns, values, turn = np.linalg.svd(data.T @ basis, full_matrices=False)
    image = data @ columns
    residuals = np.linalg.norm(image - (basis @ turn.T) * values, axis=0)
    return values, columns.T, image, residuals
