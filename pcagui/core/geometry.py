"""Points inside an outline, the outline round points, and space seen from an angle."""

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Floats, Indices

CELLS = 1024
POINTS_AT_A_TIME = 2**15
"""Few enough to stay in cache."""
FIRST_HULL_POINTS = 2000
Frame = tuple[tuple[float, float], tuple[float, float]]
"""The range of x, and of y."""


def within(x: Floats, y: Floats, frame: Frame) -> Indices:
    (left, right), (bottom, top) = frame
    inside = x >= left
    inside &= x <= right
    inside &= y >= bottom
    inside &= y <= top
    return np.flatnonzero(inside)


def enclosed(outline: Floats, x: Floats, y: Floats) -> Indices:
    """The points inside a closed outline, to a thousandth of its size.

    The outline is filled on a grid, so the cost does not grow with corners times points.
    """
    low, high = outline.min(axis=0), outline.max(axis=0)
    if np.any(low == high):
        return np.arange(0)
    density = CELLS / (high - low)
    starts = (outline - low) * density
    ends = np.roll(starts, -1, axis=0)
    levels = np.arange(CELLS) + 0.5
    edge, level = np.nonzero((starts[:, 1:] < levels) != (ends[:, 1:] < levels))
    run, rise = (ends - starts)[edge].T
    crossings = starts[edge, 0] + run * (levels[level] - starts[edge, 1]) / rise
    # A border of empty cells takes the points beyond. Eight cells are filled at a time.
    parity = np.zeros((CELLS + 2, CELLS + 8), np.uint8)
    np.bitwise_xor.at(parity, (1 + np.rint(crossings).astype(np.intp), 1 + level), 1)
    filled = np.bitwise_xor.accumulate(parity.view(np.uint64)).view(np.bool_).ravel()
    is_inside = np.empty(len(x), bool)
    for start in range(0, len(x), POINTS_AT_A_TIME):
        part = slice(start, start + POINTS_AT_A_TIME)
        cells = _cells(x[part], low[0], density[0]) * np.int32(parity.shape[1])
        cells += _cells(y[part], low[1], density[1])
        filled.take(cells, out=is_inside[part], mode="clip")
    return np.flatnonzero(is_inside)


def _cells(values: Floats, low: float, density: float) -> NDArray[np.int32]:
    with np.errstate(over="ignore", invalid="ignore"):
        places = values - (low - 1 / density)
        places *= density
        return places.clip(0, CELLS + 1, out=places).astype(np.int32)


def convex_hull(points: Floats) -> Floats:
    """Its corners, ending on the first again. Points on one line give that line's two ends."""
    from scipy.spatial import ConvexHull, QhullError

    centred = points - points.mean(axis=0)
    spread = centred / (np.abs(centred).max(axis=0) + np.finfo(np.float64).tiny)
    outer = np.arange(len(points))
    try:
        if len(points) > FIRST_HULL_POINTS:  # No corner lies well inside the hull of a few.
            some = ConvexHull(spread[:: len(points) // FIRST_HULL_POINTS], qhull_options="QJ")
            inner_radius = -0.99 * some.equations[:, 2].max()
            outer = np.flatnonzero(np.hypot(*spread.T) >= inner_radius)
        corners = outer[ConvexHull(spread[outer]).vertices]
    except QhullError:
        corners = np.lexsort(points.T)[[0, -1]]
    return points[[*corners, corners[0]]]


def camera(azimuth: float, elevation: float) -> Floats:
    """Three unit rows: to the right, upwards, and towards the viewer. Angles are in degrees."""
    turn, tilt = np.radians([azimuth, elevation])
    right = np.array([np.cos(turn), np.sin(turn), 0])
    towards = np.array([np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)])
    return np.array([right, np.cross(towards, right), towards])
