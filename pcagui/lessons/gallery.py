"""Rows as pictures: images if the columns are pixels, spectra if they are, and else profiles."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Axis,
    Chart,
    FixedText,
    Image,
    Key,
    Line,
    Mark,
    Marker,
    Symbol,
    extent,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.column_places import ColumnPlaces
from pcagui.core.basics import Floats
from pcagui.core.fitting import fit_model
from pcagui.core.model import LinearModel
from pcagui.lessons.lesson_data import LessonData
from pcagui.study.advice.model_notes import is_spectral
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError

EXAMPLES_SHOWN = 4
FEWEST_COMPONENTS = 3
LONGEST_SHORT_SIDE = 400
"""Of a table. These lessons fit it dozens of times."""
MOST_TILE_POINTS = 100
ABOVE, BELOW = (0.5, 1.1), (0.5, -0.1)
"""The anchors of a text over a tile and under it."""


def from_components(count: int) -> Message:
    """The name of a version that is rebuilt."""
    if count == 0:
        return message("The mean alone")
    return plural("From {count:,} component", "From {count:,} components", count)


def components(count: int) -> Message:
    return plural("{count:,} component", "{count:,} components", count)


def fit_several(values: Floats) -> LinearModel:
    model = fit_model(values)
    if len(model) < FEWEST_COMPONENTS:
        raise InputError(message("This lesson needs a table with at least three components."))
    return model


@dataclass(frozen=True, eq=False)
class Version:
    name: Message
    rows: Floats
    ink: Ink = Tone.MAIN
    """Of its curve."""
    is_difference: bool = False


class Gallery:
    """Its `data` is the table to teach from. Pixels and spectra keep their units."""

    def __init__(self, data: LessonData) -> None:
        data = data.narrowed(len(data.names), fewest=FEWEST_COMPONENTS)
        if len(data.names) > LONGEST_SHORT_SIDE:
            data = data.thinned(LONGEST_SHORT_SIDE)
        self._is_profile = not (data.image_shape or is_spectral(fit_model(data.values, leading=1)))
        self.data = data = data.comparable() if self._is_profile else data
        self._origin = data.values.mean(axis=0) * self._is_profile
        self._levels = extent(data.values - self._origin, margin=0)
        self.cell = float(max(data.image_shape or (1,)))
        """The side of a tile, in the units of its chart."""
        self.examples = data.examples(EXAMPLES_SHOWN)

    def tile(self, row: Floats, x: float, y: float, ink: Ink = Tone.MAIN) -> list[Mark]:
        """Centred on a place, which is counted in tiles."""
        low, high = self._levels
        # Levels from −a to a would get a hue for each sign.
        return self._tile(row - self._origin, (low, high + 1e-9 * (high - low)), x, y, ink)

    def signed_tile(self, values: Floats, size: float, x: float, y: float) -> list[Mark]:
        return self._tile(values, (-size, size), x, y, Tone.MAIN)

    def text(
        self,
        text: Text,
        x: float,
        y: float,
        anchor: tuple[float, float] = (0.5, 0.5),
        ink: Ink = Tone.TEXT,
    ) -> Mark:
        return FixedText(x * self.cell, y * self.cell, text, ink, anchor)

    def sheet(
        self, title: Text, across: tuple[float, float], up: tuple[float, float], marks: list[Mark]
    ) -> Chart:
        """A chart of tiles, whose frame is counted in tiles."""
        x, y = (Axis("", (low * self.cell, high * self.cell), ()) for low, high in (across, up))
        return Chart(title, x, y, marks, aspect=1, id="rows")

    def compared(self, versions: Sequence[Version], title: Text = "") -> Chart:
        """The same rows in each version. Of curves, only the first row is drawn."""
        if self.data.image_shape is None:
            return self._curves(title or message("One of the rows"), versions)
        title = title or message("Some of the rows")
        marks: list[Mark] = []
        count = len(versions[0].rows)
        for place, version in enumerate(versions):
            x, y = (1.15 * place, 0.0) if count == 1 else (0.0, -1.3 * place)
            marks.append(self.text(version.name, x - 0.5, y + 0.5, (0, 1)))
            for column, row in enumerate(version.rows):
                if version.is_difference:
                    size = 0.6 * float(np.ptp(self._levels))
                    marks += self.signed_tile(row, size, x + 1.1 * column, y)
                else:
                    marks += self.tile(row, x + 1.1 * column, y)
        return self.sheet(title, (-0.55, x + 1.1 * count - 0.55), (y - 0.55, 0.8), marks)

    def _curves(self, title: Text, versions: Sequence[Version]) -> Chart:
        places = ColumnPlaces.of(self.data.names)
        keys = [Key(version.name, Marker(version.ink, Symbol.DASH)) for version in versions]
        marks, heights = [], [np.array(self._levels)]
        # The thin, dark original goes on top, where a close copy cannot hide it.
        for version in sorted(versions, key=lambda version: version.ink is Tone.TEXT):
            y = version.rows[0] - (0 if version.is_difference else self._origin)
            marks.append(places.line(y, version.ink, 3 if version.ink is Tone.MAIN else 1.2))
            if version.is_difference:
                heights.append(np.array([-0.1, 0.1]) * np.ptp(self._levels))
        meaning = message("Difference from the mean") if self._is_profile else message("Value")
        y_axis = Axis(meaning, extent(*heights, margin=0.12))
        return Chart(title, places.axis(), y_axis, marks, keys, id="rows")

    def _tile(
        self, values: Floats, levels: tuple[float, float], x: float, y: float, ink: Ink
    ) -> list[Mark]:
        if shape := self.data.image_shape:
            left, bottom = x * self.cell - shape[1] / 2, y * self.cell - shape[0] / 2
            return [Image(values.reshape(shape), left, bottom, levels)]
        shown = values[:: 1 + len(values) // MOST_TILE_POINTS]
        across = x + np.linspace(-0.45, 0.45, len(shown))
        corners = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]])
        return [
            Area(x + corners[0], y + corners[1], Tone.FAINT, 0.25),
            Line(across, y + np.interp(shown, levels, (-0.45, 0.45)), ink, 1.6),
        ]
