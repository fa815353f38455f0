"""Nearest-neighbour classification."""

import numpy as np

from pcagui.core.basics import Floats, Indices

NEIGHBOURS = 5
BLOCK_ROWS, TILE_ROWS = 32, 64
"""Of the unknown and the known rows in one product. BLAS does one so small on the calling thread,
whose clock then tells its cost, with no waiting for other threads on a busy machine."""
MOST_TILED_COLUMNS = 127
BLOCK_DISTANCES = 2**20
"""With more columns no product is that small, and a few large ones are quicker."""


def nearest(known: Floats, unknown: Floats) -> Indices:
    """For each unknown row, its neighbours among the known, the nearest first.

    The rows should be centred, or the products below would cancel.
    """
    step, tile_rows = BLOCK_ROWS, TILE_ROWS
    if known.shape[1] > MOST_TILED_COLUMNS:
        step, tile_rows = max(1, BLOCK_DISTANCES // len(known)), len(known)
    tiles = _tiles(known, tile_rows)
    room = np.empty((step, len(tiles), tile_rows))
    found = np.empty((len(unknown), NEIGHBOURS), np.intp)
    # The product gives |k|² − 2 u·k, which ranks the known rows k as their distances from u do.
    factors = np.column_stack([-2 * unknown, np.ones(len(unknown))])
    for start in range(0, len(unknown), step):
        block = factors[start : start + step]
        np.matmul(block, tiles, out=room[: len(block)].swapaxes(0, 1))
        distances, rows = room[: len(block)].reshape(len(block), -1), np.arange(len(block))
        for neighbour in found[start : start + step].T:
            neighbour[:] = distances.argmin(axis=1)
            distances[rows, neighbour] = np.inf
    return found


def commonest(votes: Indices) -> Indices:
    """In each row. A tied vote goes to the smallest class."""
    votes = np.sort(votes, axis=1)
    support = np.sum(votes[:, :, None] == votes[:, None, :], axis=2)
    return np.asarray(votes[np.arange(len(votes)), np.argmax(support, axis=1)])


def predict(known: Floats, classes: Indices, unknown: Floats) -> Indices:
    return commonest(classes[nearest(known, unknown)])


def _tiles(known: Floats, size: int) -> Floats:
    """The rows as columns, each over its squared length. Far-off rows fill up the last tile."""
    count, columns = known.shape
    padded = np.zeros((count + -count % size, columns + 1))
    padded[:count, :-1], padded[:count, -1] = known, np.einsum("ij,ij->i", known, known)
    padded[count:, -1] = np.finfo(np.float64).max
    tiles = padded.reshape(-1, size, columns + 1).swapaxes(1, 2)
    return np.ascontiguousarray(tiles) if len(tiles) > 1 else tiles
