"""Points inside an outline, the outline round points, and space seen from an angle."""

import numpy as np

from pcagui.core.basics import Floats, Indices

CELLS = 1024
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
    near = within(x, y, ((low[0], high[0]), (low[1], high[1])))
    density = CELLS / (high - low)
    starts = (outline - low) * density
    ends = np.roll(starts, -1, axis=0)
    levels = np.arange(CELLS) + 0.5
    edge, level = np.nonzero((starts[:, 1:] < levels) != (ends[:, 1:] < levels))
    run, rise = (ends - starts)[edge].T
    crossings = starts[edge, 0] + run * (levels[level] - starts[edge, 1]) / rise
    parity = np.zeros((CELLS + 1, CELLS), np.uint8)
    np.bitwise_xor.at(parity, (np.rint(crossings).astype(np.intp), level), 1)
    filled = np.bitwise_xor.accumulate(parity).view(np.bool_)
    across = ((x[near] - low[0]) * density[0]).astype(np.intp)
    up = ((y[near] - low[1]) * density[1]).astype(np.intp)
    return np.asarray(near[filled[across, np.minimum(up, CELLS - 1)]])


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
