"""A few of the largest eigenpairs of a large matrix, by block Lanczos."""

import numpy as np

from pcagui.core.basics import EPSILON, Floats

SPARE = 4
TOLERANCE = 1e-11
MOST_STEPS = 30


def leading_eigh(matrix: Floats, count: int) -> tuple[Floats, Floats] | None:
    """Eigenvalues, and eigenvectors as rows; None where the full solution would be quicker.

    A block wider than `count` misses no tie.
    """
    size, width = len(matrix), count + SPARE
    block = np.random.default_rng(0).standard_normal((width, size))
    basis = image = np.empty((0, size))
    for _ in range(min(MOST_STEPS, size // (3 * width))):
        # Twice, since once leaves rounding error that a nearly dependent block would magnify.
        for _ in range(2):
            block = np.linalg.qr((block - block @ basis.T @ basis).T).Q.T
        basis = np.vstack([basis, block])
        image = np.vstack([image, block := block @ matrix])
        values, turn = np.linalg.eigh(image @ basis.T)
        values, turn = values[: -count - 1 : -1], turn.T[: -count - 1 : -1]
        vectors = turn @ basis
        residuals = np.linalg.norm(turn @ image - values[:, None] * vectors, axis=1)
        if np.all(residuals <= TOLERANCE * values + 100 * EPSILON * values[0]):
            return values, vectors
    return None
