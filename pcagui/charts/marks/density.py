"""A large cloud of points as an image, in which every point counts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pcagui.charts.marks.chart import Points, same_values
from pcagui.charts.marks.palette import Palette
from pcagui.core.basics import Floats, Mask
from pcagui.core.geometry import Frame

LONE_OPACITY = 0.5
Singles = NDArray[np.float32]
DEEPEST_ZOOM = 1000
STEP = 2**16
"""Points at a time, few enough to stay in cache."""
MOST_TALLIES = 2**20
SAME_PLACE = 1e-6
"""Of a frame's size."""
COMPARED = 1000


@dataclass(frozen=True, eq=False)
class Density:
    count: int
    """The points within the frame."""
    pixels: NDArray[np.uint8]
    """Red, green, blue and opacity, from the bottom row up."""


@dataclass(frozen=True, eq=False)
class _Binned:
    inks: list[list[int]]
    frame: Floats
    size: tuple[int, int]
    sums: Singles


def _sign(values: Floats, others: Floats) -> int:
    """1 if they are the same, −1 if opposite, or else 0. A new fit would move every point."""
    step = len(values) // COMPARED + 1
    if same_values(values, others):
        return 1
    return -1 if others[::step].any() and np.array_equal(values[::step], -others[::step]) else 0


class Cloud:
    """It keeps its points in single precision, which is twice as quick to sort into bins."""

    def __init__(self, points: Points) -> None:
        self._points = points
        varied = points.codes is not None and len(points.markers) > 1
        self._codes = np.asarray(points.codes, np.float32) if varied else None
        self._base: Floats | None = None
        self._places = np.empty((2, len(points.x)), np.float32)
        self._binned: _Binned | None = None

    def signs_for(self, points: Points) -> tuple[int, int] | None:
        """If these are our points but for a flip or their look: −1 for each flipped axis."""
        own = self._points
        is_alike = (len(points.x), len(points.markers)) == (len(own.x), len(own.markers))
        if not is_alike or not same_values(points.codes, own.codes):
            return None
        across, up = _sign(points.x, own.x), _sign(points.y, own.y)
        return (across, up) if across and up else None

    def density(
        self, palette: Palette, frame: Frame, size: tuple[int, int], points: Points | None = None
    ) -> Density:
        """Each bin takes the mean colour of its points; a lone point is still plain to see.

        Other `points` may be given if they have `signs_for`, and are then not binned again.
        """
        points = points or self._points
        across, up = self.signs_for(points) or (1, 1)
        inks = [[*bytes.fromhex(palette.colour(marker.ink)[1:]), 1] for marker in points.markers]
        mirrored = np.sort(np.array(frame) * [[across], [up]])
        sums = self._sums_within(inks, mirrored, size, points.only)[:, ::up, ::across]
        counts = sums[3]
        divisors = np.maximum(counts, 1)
        weight = np.log(divisors) / np.log(max(counts.max(), 2))
        # Small or dimmed markers stand for a lesser layer, which must not hide the others.
        strength = 255 * min(1, points.size / 3.5) ** 2 * min(1, points.opacity / 0.75)
        pixels = np.empty((*counts.shape, 4), np.uint8)
        for channel in range(3):
            pixels[..., channel] = sums[channel] / divisors
        opacity = LONE_OPACITY + (1 - LONE_OPACITY) * weight
        pixels[..., 3] = np.where(counts > 0, opacity * strength, 0)
        return Density(int(counts.sum()), pixels)

    def _sums_within(
        self, inks: list[list[int]], frame: Floats, size: tuple[int, int], only: Mask | None
    ) -> Singles:
        """Those of all the points are kept, for as long as the frame stays."""
        last = self._binned if only is None else None
        is_alike = last and (last.inks, last.size) == (inks, size)
        if last and is_alike and np.all(np.abs(last.frame - frame) < SAME_PLACE * np.diff(frame)):
            return last.sums
        # A border of bins takes the points that lie outside.
        shape = size[1] + 2, size[0] + 2
        with np.errstate(over="ignore"):
            bins = self._bins(frame, size, only)
            sums = self._sums(np.array(inks, np.float32), bins, shape[0] * shape[1])
        sums = sums.reshape(4, *shape)[:, 1:-1, 1:-1]
        if only is None:
            self._binned = _Binned(inks, frame, size, sums)
        return sums

    def _sums(self, inks: Singles, steps: Iterator[tuple[slice, Singles]], cells: int) -> Singles:
        """Each bin's total red, green and blue, and its count."""
        codes = self._codes
        if codes is None or len(inks) * cells <= MOST_TALLIES:
            kinds = 1 if codes is None else len(inks)
            tallies = np.zeros(kinds * cells, np.int32)
            for part, bins in steps:
                if codes is not None:
                    bins += codes[part] * np.float32(cells)
                np.add.at(tallies, bins.astype(np.intp), np.int32(1))
            sums = np.zeros((4, cells), np.float32)
            for ink, counts in zip(inks, tallies.reshape(kinds, cells), strict=False):
                sums += ink[:, None] * counts.astype(np.float32)
            return sums
        # Two channels at a time, as one complex number.
        pairs = inks.astype(np.float64).view(np.complex128).T
        totals = np.zeros((2, cells), complex)
        for part, bins in steps:
            places, kinds_here = bins.astype(np.intp), codes[part].astype(np.intp)
            for pair, total in zip(pairs, totals, strict=True):
                np.add.at(total, places, pair[kinds_here])
        return np.array([half for total in totals for half in (total.real, total.imag)], np.float32)

    def _bins(
        self, frame: Floats, size: tuple[int, int], only: Mask | None
    ) -> Iterator[tuple[slice, Singles]]:
        """For each step's points: their slice, and the number of the bin that each falls in."""
        limits = self._in_own_units(frame).tolist()
        work = np.empty((2, STEP), np.float32)
        for start in range(0, self._places.shape[1], STEP):
            places = self._places[:, start : start + STEP]
            across, up = bins = work[:, : places.shape[1]]
            for values, (low, high), count, out in zip(places, limits, size, bins, strict=True):
                np.multiply(values, count / (high - low), out=out)
                out += 1 - low * count / (high - low)
                np.floor(out.clip(0, count + 1, out=out), out=out)
            up *= size[0] + 2
            up += across
            if only is not None:
                up *= only[start : start + STEP]  # The others go to a corner of the border.
            yield slice(start, start + STEP), up

    def _in_own_units(self, frame: Floats) -> Floats:
        """The frame, in the units that the points are stored in.

        If single precision is too coarse for it, they are stored anew, with this frame as 0 to 1.
        """
        if self._base is not None:
            own = (frame - self._base[:, :1]) / np.diff(self._base)
            if np.all(np.abs(own) < DEEPEST_ZOOM * np.diff(own)):
                return own
        self._base = frame
        for values, (low, high), places in zip(
            (self._points.x, self._points.y), frame, self._places, strict=True
        ):
            for start in range(0, len(values), STEP):
                offsets = values[start : start + STEP] - low
                np.multiply(
                    offsets, 1 / (high - low), out=places[start : start + STEP], casting="same_kind"
                )
        return np.array([[0.0, 1], [0, 1]])
