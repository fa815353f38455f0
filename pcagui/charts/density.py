"""A large cloud of points as an image, in which every point counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pcagui.charts.marks import Points
from pcagui.charts.palette import Palette
from pcagui.core.basics import Indices

Frame = tuple[tuple[float, float], tuple[float, float]]
"""The range of x, and of y."""
LONE_OPACITY = 0.5
STEP = 2**15
"""Points at a time, few enough to stay in cache."""
MOST_TALLIES = 2**20


@dataclass(frozen=True, eq=False)
class Density:
    count: int
    """The points within the frame."""
    pixels: NDArray[np.uint8]
    """Red, green, blue and opacity, from the bottom row up."""


def within(points: Points, frame: Frame) -> Indices:
    (left, right), (bottom, top) = frame
    across = np.flatnonzero((points.x >= left) & (points.x <= right))
    return across[(points.y[across] >= bottom) & (points.y[across] <= top)]


def density(points: Points, palette: Palette, frame: Frame, size: tuple[int, int]) -> Density:
    """Each bin takes the mean colour of its points; a lone point is still plain to see."""
    inks = np.array([list(bytes.fromhex(palette.colour(m.ink)[1:])) for m in points.markers], float)
    # A border of bins takes the points that lie outside.
    shape = size[1] + 2, size[0] + 2
    cells, bins = shape[0] * shape[1], _bins(points, frame, size)
    if points.codes is None or len(inks) == 1:
        counts = np.bincount(bins, minlength=cells)
        colours = np.broadcast_to(inks[0], (cells, 3))
    elif len(inks) * cells <= MOST_TALLIES:
        bins *= len(inks)
        bins += points.codes
        tallies = np.bincount(bins, minlength=cells * len(inks)).reshape(cells, -1)
        sums = tallies.astype(np.float32) @ np.c_[inks, np.ones(len(inks))].astype(np.float32)
        counts = sums[:, 3]
        colours = sums[:, :3] / np.maximum(counts, 1)[:, None]
    else:
        counts = np.bincount(bins, minlength=cells)
        sums = np.array([np.bincount(bins, channel[points.codes], cells) for channel in inks.T])
        colours = (sums / np.maximum(counts, 1)).T
    counts = counts.reshape(shape)[1:-1, 1:-1].astype(np.float32)
    weight = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
    # Small or dimmed markers stand for a lesser layer, which must not hide the others.
    strength = 255 * min(1, points.size / 3.5) ** 2 * min(1, points.opacity / 0.75)
    pixels = np.empty((*counts.shape, 4), np.uint8)
    pixels[..., :3] = colours.reshape(*shape, 3)[1:-1, 1:-1]
    pixels[..., 3] = (counts > 0) * (LONE_OPACITY + (1 - LONE_OPACITY) * weight) * strength
    return Density(int(counts.sum(dtype=np.float64)), pixels)


def _bins(points: Points, frame: Frame, size: tuple[int, int]) -> Indices:
    bins = np.empty(len(points.x), np.intp)
    work, whole = np.empty(STEP), np.empty((2, STEP), np.int32)
    for start in range(0, len(bins), STEP):
        part = slice(start, start + STEP)
        length = len(bins[part])
        places, (across, up) = work[:length], whole[:, :length]
        for values, (low, high), count, out in zip(
            (points.x, points.y), frame, size, (across, up), strict=True
        ):
            width = (high - low) / count
            np.subtract(values[part], low - width, out=places)
            places *= 1 / width
            out[:] = places.clip(0, count + 1, out=places)
        up *= size[0] + 2
        up += across
        bins[part] = up
    return bins
