"""A row as a curve along the columns: which columns it has, and in what units."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from pcagui.charts.marks.chart import Axis
from pcagui.charts.parts.column_places import ColumnPlaces, column_places
from pcagui.core.basics import Floats
from pcagui.core.model import Model
from pcagui.core.scaling import Scale
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.wording import listed

MOST_DOTS = 40
DOT_SIZE = 9
MOST_THICK_POINTS = 1000
"""A longer line is slow to paint unless it is thin."""
FAR_OFF = 3
"""An end column that lies this many times the others' range beyond them would flatten them."""
FAINT_VARIATION = 0.1
"""Of the mean curve's range. Rows that vary less than this all look like the mean."""


@dataclass(frozen=True, eq=False)
class Profiles:
    all_places: ColumnPlaces
    columns: slice
    origin: Floats | float
    unit: Floats | float
    y_title: Text
    remark: Message | None
    """On the columns that are left off."""

    @classmethod
    def of(cls, study: Study) -> Self:
        """As the rows are in the prepared table, or as they were scaled."""
        fit, names = study.fit, study.shown_names
        places, title = column_places(study), fit.pipeline.label or message("Value")
        whole = slice(0, len(names))
        if fit.recipe.scale is not Scale.NONE:
            title = message("Centred and scaled")
            return cls(places, whole, fit.model.mean, fit.model.divisor, title, None)
        columns = _spectrum(fit.model) if study.is_spectral else whole
        left_off = names[: columns.start] + names[columns.stop :]
        remark = plural(
            "{columns} is off the scale.",
            "{columns} are off the scale.",
            len(left_off),
            columns=listed(left_off),
        )
        return cls(places, columns, 0, 1, title, remark if left_off else None)

    @classmethod
    def of_variation(cls, study: Study) -> Self:
        """The same, but less the mean curve if that would drown the differences between rows."""
        profiles, model = cls.of(study), study.fit.model
        variation = model.spread[profiles.columns].max()
        if variation >= FAINT_VARIATION * np.ptp(profiles.heights(model.mean)):
            return profiles
        return replace(profiles, origin=model.mean, y_title=message("Difference from the mean"))

    @cached_property
    def places(self) -> ColumnPlaces:
        return self.all_places.part(self.columns)

    @property
    def x(self) -> Floats:
        return self.places.x

    @property
    def x_axis(self) -> Axis:
        return self.all_places.axis()

    @property
    def is_short(self) -> bool:
        """Whether there is room for dots and dashes."""
        return len(self.x) <= MOST_DOTS

    @property
    def bold_width(self) -> float:
        return 2.5 if len(self.x) <= MOST_THICK_POINTS else 1

    def heights(self, rows: Floats) -> Floats:
        return ((rows - self.origin) / self.unit)[..., self.columns]


def _spectrum(model: Model) -> slice:
    """The columns, less a measured property that stands before or after the wavelengths."""
    lows, highs = model.mean - model.spread, model.mean + model.spread
    low, high = lows[1:-1].min(), highs[1:-1].max()
    is_off = np.maximum(highs - high, low - lows) > FAR_OFF * (high - low)
    return slice(int(is_off[0]), len(is_off) - int(is_off[-1]))
