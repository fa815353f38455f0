"""Nearest-neighbour classification."""

import numpy as np

from pcagui.core.basics import Floats, Indices

NEIGHBOURS = 5
BLOCK_DISTANCES = 2**20


def predict(known: Floats, classes: Indices, unknown: Floats) -> Indices:
    """The commonest class among each row's nearest; a tied vote goes to the smallest class.

    The rows should be centred, or the products below would cancel.
    """
    lengths = np.einsum("ij,ij->i", known, known)
    step = max(1, BLOCK_DISTANCES // len(known))
    predictions = []
    for start in range(0, len(unknown), step):
        distances = -2 * unknown[start : start + step] @ known.T
        distances += lengths
        votes = np.empty((len(distances), NEIGHBOURS), np.intp)
        for vote in votes.T:
            nearest = np.argmin(distances, axis=1)
            vote[:], distances[np.arange(len(distances)), nearest] = classes[nearest], np.inf
        votes.sort(axis=1)
        support = np.sum(votes[:, :, None] == votes[:, None, :], axis=2)
        predictions.append(votes[np.arange(len(votes)), np.argmax(support, axis=1)])
    return np.concatenate(predictions)
