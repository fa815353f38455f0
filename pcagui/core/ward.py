"""Ward's hierarchical clustering, with no matrix of distances."""

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.text.message import message

BLOCK_ROWS = 48
SAME_TO = 11
"""Rows that agree to this many decimals of the largest value differ only by rounding."""


def ward_tree(points: Floats, progress: Progress = silent) -> Floats:
    """As scipy's `linkage`: for each merge, the lowest first, its two nodes, height and size.

    A merge never brings a cluster nearer to a third, so all the clusters that are each other's
    nearest can merge at once, and only those that were nearest to them need look again.
    """
    rows = len(points)
    points = points - np.median(points, axis=0)
    unit = float(np.abs(points).max()) or 1.0
    points /= unit
    merges = np.zeros((rows - 1, 4))
    firsts, nodes, sizes = _merge_twins(points, merges)
    centres, done = points[firsts], rows - len(firsts)
    heights, nearest = np.zeros(len(nodes)), np.full(len(nodes), -1)
    while len(nodes) > 1:
        _find_nearest(centres, sizes, nearest, done / rows, progress)
        one = _mutual(nearest)
        other = nearest[one]
        gaps, joint = centres[other] - centres[one], sizes[one] + sizes[other]
        height = np.sqrt(2 * sizes[one] * sizes[other] / joint * np.sum(gaps**2, axis=1))
        # Rounding must not put a merge below its own parts.
        heights[one] = np.maximum.reduce([height, heights[one], heights[other]])
        made = done + np.arange(len(one))
        merges[made] = np.column_stack([nodes[one], nodes[other], unit * heights[one], joint])
        centres[one] += gaps * (sizes[other] / joint)[:, None]
        sizes[one], nodes[one] = joint, rows + made
        done += len(one)
        stays = np.ones(len(nodes), bool)
        stays[other] = False
        places = np.cumsum(stays) - 1
        places[one] = places[other] = -1
        nearest[one] = other
        nearest = places[nearest[stays]]
        centres, sizes, nodes, heights = centres[stays], sizes[stays], nodes[stays], heights[stays]
    return _by_height(merges)


def _merge_twins(points: Floats, merges: Floats) -> tuple[Indices, Indices, Floats]:
    """The first row, the node and the size of each set of equal rows.

    They would all have the same nearest, and so merge only one at a time.
    """
    found: dict[bytes, tuple[int, int, int]] = {}
    done = 0
    for row, point in enumerate(points.round(SAME_TO) + 0.0):
        if (key := point.tobytes()) in found:
            first, node, size = found[key]
            merges[done] = node, row, 0, size + 1
            found[key] = first, len(points) + done, size + 1
            done += 1
        else:
            found[key] = row, row, 1
    firsts, nodes, sizes = np.array(list(found.values()), np.intp).T
    return firsts, nodes, sizes.astype(np.float64)


def _find_nearest(
    centres: Floats, sizes: Floats, nearest: Indices, done: float, progress: Progress
) -> None:
    """Fill in `nearest` where it is −1."""
    squares, ones = np.einsum("ij,ij->i", centres, centres), np.ones(len(centres))
    right, inverse = np.column_stack([centres, ones, squares]).T, 1 / sizes
    # Those of one size share their divisors.
    wanted = np.flatnonzero(nearest < 0)
    wanted = wanted[np.argsort(sizes[wanted], kind="stable")]
    left = np.column_stack([-2 * centres[wanted], squares[wanted], ones[wanted]])
    for start in range(0, len(wanted), BLOCK_ROWS):
        progress(message("Clustering"), done)
        block = wanted[start : start + BLOCK_ROWS]
        costs = left[start : start + BLOCK_ROWS] @ right
        are_alike = sizes[block[0]] == sizes[block[-1]]
        costs *= 1 / (inverse + inverse[block[:1] if are_alike else block, None])
        costs[np.arange(len(block)), block] = np.inf
        nearest[block] = costs.argmin(axis=1)


def _mutual(nearest: Indices) -> Indices:
    """The first of each pair that are each other's nearest."""
    own = np.arange(len(nearest))
    pairs = np.flatnonzero((nearest[nearest] == own) & (own < nearest))
    if len(pairs):
        return pairs
    # Equal distances can lead round in a ring, where any step is as short as the next.
    place = 0
    for _ in own:
        place = nearest[place]
    return np.array([place])


def _by_height(merges: Floats) -> Floats:
    rows, order = len(merges) + 1, np.argsort(merges[:, 2], kind="stable")
    renamed = np.concatenate([np.arange(rows), rows + np.argsort(order)])
    tree = merges[order]
    tree[:, :2] = np.sort(renamed[tree[:, :2].astype(np.intp)], axis=1)
    return tree


def branch_of_nodes(tree: Floats, count: int) -> Indices:
    """Of a tree cut into `count` branches: the top node of each node's own. The rows come first."""
    rows = len(tree) + 1
    tops = list(range(2 * rows - 1))
    parts = tree[:, :2].astype(np.intp).tolist()
    for merge in reversed(range(rows - count)):
        one, other = parts[merge]
        tops[one] = tops[other] = tops[rows + merge]
    return np.array(tops, np.intp)


def clearest_count(tree: Floats, most: int) -> int:
    """From 2 on: the count of branches that lasts the longest, as a ratio of heights."""
    heights = tree[::-1, 2][:most]
    heights = heights[heights > 0]
    return 2 + int(np.argmax(heights[:-1] / heights[1:])) if len(heights) > 1 else 2
