"""Where columns stand along a curve: on the axis that their names spell, or else one apart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor, log10
from typing import Any, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pcagui.charts.marks.chart import Area, Axis, Line
from pcagui.charts.marks.palette import Ink
from pcagui.core.basics import Floats, Indices
from pcagui.data.column_axis import ColumnAxis, axis_of
from pcagui.steps.step import Prepared
from pcagui.study.cache import cache_last
from pcagui.study.study import Study
from pcagui.text.message import Text, message

UNIT_TITLES = {
    "nm": message("Wavelength (nm)"),
    "µm": message("Wavelength (µm)"),
    "cm-1": message("Wavenumber (cm⁻¹)"),
    "ppm": message("Chemical shift (ppm)"),
}
WIDEST_STEP = 3
"""Times the steps around it. A wider one is a stretch that the file lacks."""
STEPS_AROUND = 3
LONE_HALF_WIDTH = 0.4


@dataclass(frozen=True, eq=False)
class ColumnPlaces:
    names: Sequence[str]
    x: Floats
    """From 0, in usual steps from one column to the next."""
    runs: Indices
    """Which unbroken stretch each column is in."""
    spelled: ColumnAxis | None = None

    @classmethod
    def of(cls, names: Sequence[str]) -> Self:
        return cls.on(axis_of(names), names, np.arange(len(names)))

    @classmethod
    def on(cls, spelled: ColumnAxis | None, names: Sequence[str], columns: Indices) -> Self:
        """`columns` has their places in the table, which show where some are left out."""
        if spelled is None:
            return cls(names, np.arange(float(len(names))), np.zeros(len(names), np.intp))
        known = np.flatnonzero(~np.isnan(spelled.numbers))
        numbers = spelled.numbers[known] * (-1 if spelled.runs_downward else 1)
        steps = np.abs(np.diff(numbers))
        x = np.arange(float(len(names)))
        x[known] = known[0] + (numbers - numbers.min()) / np.median(steps)
        x[known[-1] + 1 :] += x[known].max() - known[-1]
        around = sliding_window_view(np.pad(steps, STEPS_AROUND, "reflect"), 2 * STEPS_AROUND + 1)
        is_wide = steps > WIDEST_STEP * np.median(around, axis=1)
        breaks = np.ones(len(names), bool)
        breaks[known[1:]] = is_wide | (np.diff(columns[known]) > 1)
        return cls(names, x, np.cumsum(breaks), spelled)

    @property
    def width(self) -> float:
        return float(self.x.max()) + 1

    def part(self, columns: slice) -> Self:
        """To draw only these. Take the axis from the whole."""
        return replace(self, x=self.x[columns], runs=self.runs[columns], spelled=None)

    def shifted(self, by: float) -> Self:
        return replace(self, x=self.x + by)

    def axis(self, most_ticks: int = 7) -> Axis:
        extent = -0.5, self.width - 0.5
        if self.spelled is None:
            return Axis("", extent, list(enumerate(self.names)))
        numbers, unit = self.spelled.numbers, self.spelled.unit
        ends = [np.nanargmin(numbers), np.nanargmax(numbers)]
        values = _round_numbers(numbers[ends[0]], numbers[ends[1]], most_ticks)
        places = np.interp(values, numbers[ends], self.x[ends]).tolist()
        ticks = sorted((x, f"{value:.10g}") for x, value in zip(places, values, strict=True))
        title: Text = UNIT_TITLES.get(unit, unit) or message("Column")
        return Axis(title, extent, ticks)

    def numbers_between(self, left: float, right: float) -> Floats:
        """Those of the spelled axis that columns have, between two places."""
        numbers = self.spelled.numbers if self.spelled else np.full(len(self.x), np.nan)
        return numbers[(self.x >= left) & (self.x <= right) & ~np.isnan(numbers)]

    def line(self, heights: Floats, ink: Ink, width: float, **style: Any) -> Line:
        x, columns = self._path
        y = heights if columns is None else np.append(heights, np.nan)[columns]
        return Line(x, y, ink, width, **style)

    def band(self, low: Floats, high: Floats, ink: Ink, opacity: float) -> list[Area]:
        return [
            Area(np.r_[x, x[::-1]], np.r_[low[columns], high[columns][::-1]], ink, opacity)
            for x, columns in self._stretches()
        ]

    @cached_property
    def _path(self) -> tuple[Floats, Indices | None]:
        """The x of each corner of a curve, and its column, where −1 lifts the pen."""
        if self.runs[0] == self.runs[-1]:
            return self.x, None
        parts = [(np.r_[x, np.nan], np.r_[columns, -1]) for x, columns in self._stretches()]
        x, columns = (np.concatenate(each)[:-1] for each in zip(*parts, strict=True))
        return x, columns

    def _stretches(self) -> list[tuple[Floats, Indices]]:
        """A column that stands alone gets a short level line, or it would not show."""
        runs = np.split(np.arange(len(self.x)), 1 + np.flatnonzero(np.diff(self.runs)))
        dash = np.array([-LONE_HALF_WIDTH, LONE_HALF_WIDTH])
        return [
            (self.x[run], run) if len(run) > 1 else (self.x[run] + dash, run.repeat(2))
            for run in runs
        ]


@cache_last
def column_places(study: Study) -> ColumnPlaces:
    return places_of(study.fit, study.shown_names)


def places_of(table: Prepared, shown_names: Sequence[str]) -> ColumnPlaces:
    return ColumnPlaces.on(table.axis, shown_names, table.columns)


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    unit = 10.0 ** floor(log10((high - low) / most))
    step = next(unit * digit for digit in (1, 2, 3, 5, 10) if most * unit * digit >= high - low)
    return [multiple * step for multiple in range(ceil(low / step), floor(high / step) + 1)]
