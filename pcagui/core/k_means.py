"""K-means clustering, and what any clusters have: centres and an order."""

import warnings

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, block_rows, row_blocks, silent
from pcagui.core.group_tests import group_sums
from pcagui.text.message import message

STEPS_OF_A_START, LAST_STEPS = 100, 300


def starts_for(rows: int) -> int:
    return 50 if rows <= 1000 else 10


def k_means(
    points: Floats, tried: Floats, count: int, seed: int, progress: Progress = silent
) -> Indices:
    """The best of several k-means++ starts on `tried`, carried on over all the points."""
    from scipy.cluster.vq import kmeans2

    rng, starts = np.random.default_rng(seed), starts_for(len(tried))
    best, least = tried[:count], np.inf
    for start in range(starts):
        progress(message("Clustering"), start / starts)
        with warnings.catch_warnings(action="ignore"):  # Of an empty cluster, which callers see.
            centres = kmeans2(tried, count, iter=1, minit="++", rng=rng)[0]
        centres, codes = _settle(tried, centres, STEPS_OF_A_START - 1, silent)
        if (scatter := np.sum((tried - centres[codes]) ** 2)) < least:
            best, least = centres, scatter
    return _settle(points, best, LAST_STEPS, progress)[1]


def _settle(
    points: Floats, centres: Floats, steps: int, progress: Progress
) -> tuple[Floats, Indices]:
    """Lloyd's algorithm. A cluster that loses all its rows keeps its centre."""
    codes = np.full(len(points), -1)
    for step in range(steps):
        progress(message("Refining the clusters"), step / steps)
        before, codes = codes, nearest_centres(points, centres)
        if np.array_equal(before, codes):
            break
        sizes = np.bincount(codes, minlength=len(centres))[:, None]
        means = group_sums(points, codes, len(centres)) / np.maximum(sizes, 1)
        centres = np.where(sizes > 0, means, centres)
    return centres, codes


def nearest_centres(points: Floats, centres: Floats, progress: Progress = silent) -> Indices:
    codes, halves = np.empty(len(points), np.intp), np.sum(centres**2, axis=1) / 2
    size = block_rows(max(centres.shape))
    for part in row_blocks(len(points), size, message("Clustering"), progress):
        codes[part] = np.argmax(points[part] @ centres.T - halves, axis=1)
    return codes


def places_by_size(codes: Indices) -> Indices:
    """Each code's place: the largest cluster first, and of two alike, that with the earlier row."""
    _, firsts, sizes = np.unique(codes, return_index=True, return_counts=True)
    return np.argsort(np.lexsort([firsts, -sizes]))
