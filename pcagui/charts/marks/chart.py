"""A Chart: a few kinds of mark, two axes and a legend.

Its texts are put into words by whatever draws it, and are never taken for markup.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from math import ceil, floor
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats, Indices, Mask
from pcagui.study.style import LegendPlace
from pcagui.text.message import Text

MOST_COMPARED = 10_000
LOWEST_TEXT_BELOW = 12
"""In percent. Under a lower threshold, there is no room for its text."""


class Symbol(Enum):
    CIRCLE = "o"
    TRIANGLE = "^"
    SQUARE = "s"
    DIAMOND = "D"
    CROSS = "P"
    WEDGE = "v"
    STAR = "*"
    HEXAGON = "h"
    DASH = "_"
    """Stands for a line, in a legend."""


@dataclass(frozen=True)
class Marker:
    ink: Ink
    symbol: Symbol = Symbol.CIRCLE
    hollow: bool = False
    dashed: bool = False
    """For a DASH that stands for a dashed line."""
    is_on_ramp: bool = field(init=False)
    """It keeps group 1 from being equal to the place 1.0, which is another colour."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_on_ramp", isinstance(self.ink, float))


@dataclass(frozen=True)
class Key:
    """An entry of a legend."""

    text: Text
    marker: Marker
    group: tuple[str, str] | None = None
    """The column and the label that a click hides or shows."""
    hidden: bool = False
    heading: Text = ""
    """Neighbours that have the same one stand under it."""
    column: str = ""
    """What the heading names, if the user can edit it."""
    unused: bool = False
    """Whether no point has its marker. It stays on screen, where a legend must hold still."""


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    markers: Sequence[Marker]
    codes: Indices | None = None
    """Which marker each point has, if not the first."""
    size: float = 6
    opacity: float = 1
    only: Mask | None = None
    """Which to draw, of a cloud that is too large to copy at each selection."""

    def copied_out(self) -> Self:
        """With no `only`."""
        if self.only is None:
            return self
        kept = np.flatnonzero(self.only)
        codes = None if self.codes is None else self.codes[kept]
        return replace(self, x=self.x[kept], y=self.y[kept], codes=codes, only=None)


@dataclass(frozen=True, eq=False)
class Line:
    x: Floats
    y: Floats
    ink: Ink
    width: float = 2
    dashed: bool = False
    pairs: bool = False
    """Whether the points are joined two by two, as separate segments."""
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Area:
    x: Floats
    y: Floats
    ink: Ink
    opacity: float = 0.1


@dataclass(frozen=True, eq=False)
class Bars:
    left: Floats
    right: Floats
    bottom: Floats
    top: Floats
    ink: Ink


@dataclass(frozen=True, eq=False)
class Arrows:
    start: tuple[float, float]
    x: Floats
    y: Floats
    ink: Ink
    width: float = 2
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Labels:
    """Texts beside their points, most important first. One with no room is left out."""

    x: Floats
    y: Floats
    texts: Sequence[Text]
    ink: Ink = Tone.TEXT
    away_from: tuple[float, float] | None = None
    """The point, such as the start of some arrows, that the texts lean away from."""
    scale: float = 1
    """Of the usual size of type."""
    ids: Sequence[str] = ()
    """One for each text, if the user can drag it. It is the same after a change of name."""
    pins: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """By id: from the point to its text's centre, rightward and upward, in heights of a line."""
    rows: Sequence[int] = ()
    """The row of the dataset that each text names, if they name rows."""
    italic: bool = False
    optional_from: int | None = None
    """From this text on, one is left out rather than hide a mark or lead across a point."""


@dataclass(frozen=True, eq=False)
class FixedText:
    """A text with a fixed place."""

    x: float
    y: float
    text: Text
    ink: Ink = Tone.MUTED
    anchor: tuple[float, float] = (0.5, 0.5)
    """The spot of the text that lies on the place: (0, 0) is its top left corner."""


@dataclass(frozen=True, eq=False)
class Image:
    """One unit for each pixel. Levels from −a to a get a hue for each sign."""

    pixels: Floats
    left: float
    bottom: float
    levels: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Threshold:
    """A level line that the user can drag."""

    y: float
    text: Text
    bounds: tuple[float, float]
    left: bool = False
    """Whether the text stands at the left end, and not at the right."""

    @property
    def text_is_below(self) -> bool:
        """The curve passes below the line on the left, and above it on the right."""
        return not self.left and self.y > LOWEST_TEXT_BELOW


Mark = Points | Line | Area | Bars | Arrows | Labels | FixedText | Image | Threshold


@dataclass(frozen=True)
class Axis:
    title: Text
    extent: tuple[float, float]
    ticks: Sequence[tuple[float, Text]] | None = None
    """Evenly spaced places and their names, instead of numbers. Empty hides the axis's line."""
    subject: str = ""
    """The component or column that it shows. A user's title or range lasts while this does."""
    share: Text = ""
    standing: Text = ""
    """The share of the variance, and the same with "not kept". A user's title keeps them true."""
    is_fixed: bool = False
    """Whether the user chose its extent."""


@dataclass(frozen=True, eq=False)
class Targets:
    """What can be pointed at. With only `x` or only `y`, the nearest along it is taken."""

    x: Floats | None
    y: Floats | None
    describe: Callable[[int], Sequence[Text]]
    """The lines of a target's read-out."""
    positions: Indices | None = None
    """Which row of the fit each target is, if not simply the one at its own index."""
    unsampled: Callable[[], "Targets"] | None = None
    """If only a sample is drawn, this gives every target, so that a selection reaches them all."""


@dataclass(frozen=True, eq=False)
class Chart:
    title: Text
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    legend: Sequence[Key] = ()
    caption: Text = ""
    aspect: float | None = None
    """The length on screen of one unit of x, over that of one unit of y."""
    right: tuple[Text, float] | None = None
    """A second scale for y: its title, and its value where y is 1."""
    targets: Targets | None = None
    hint: Text = ""
    """What the pointer can do, which a figure leaves out."""
    id: str = "chart"
    """The same in every language. An exported file is named after it."""
    legend_place: LegendPlace = LegendPlace.BELOW

    @property
    def printed_keys(self) -> list[Key]:
        """Those that a figure shows."""
        if self.legend_place is LegendPlace.NONE:
            return []
        return [key for key in self.legend if not (key.hidden or key.unused)]

    def texts(self) -> Iterator[Text]:
        """Every text that a figure of it may show."""
        yield from (self.title, self.caption, self.x.title, self.y.title)
        if self.right:
            yield self.right[0]
        for key in self.legend:
            yield from (key.heading, key.text)
        for axis in self.x, self.y:
            yield from (name for _, name in axis.ticks or ())
        for mark in self.marks:
            if isinstance(mark, Labels):
                yield from mark.texts
            elif isinstance(mark, FixedText | Threshold):
                yield mark.text


def same_mark(one: Mark, other: Mark) -> bool:
    """Whether they would be drawn alike."""
    fields = vars(one).values(), vars(other).values()
    return type(one) is type(other) and all(map(same_values, *fields))


def same_values(a: object, b: object) -> bool:
    """Long arrays count only if they are the same memory."""
    if not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
        return type(a) is type(b) and a == b
    if a.size > MOST_COMPARED:
        return a.__array_interface__ == b.__array_interface__
    return np.array_equal(a, b)


def extent(*values: Floats, margin: float = 0.06) -> tuple[float, float]:
    """The range of all the values, with a margin, and never empty."""
    low = min(float(np.min(part)) for part in values if np.size(part))
    high = max(float(np.max(part)) for part in values if np.size(part))
    room = margin * (high - low)
    if not high - low > 1e-14 * abs(high):  # The values are all the same.
        room = 0.1 * abs(high) or 1
    return low - room, high + room


def power_ticks(low: float, high: float) -> list[tuple[float, Text]]:
    """For an axis on which the places are logarithms to base 10."""
    powers = range(ceil(low), floor(high) + 1)
    if all(abs(power) < 5 for power in powers):
        return [(power, f"{10.0**power:g}") for power in powers]
    return [(power, power_of_ten(power)) for power in powers]


def power_of_ten(power: int) -> str:
    return "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def point_size(count: int) -> float:
    for most, size in (60, 8), (400, 6.5), (3000, 5):
        if count <= most:
            return size
    return 3.5


def segments(starts: ArrayLike, ends: ArrayLike) -> tuple[Floats, Floats]:
    """The x and y of a Line in pairs, from the (x, y) of each start and each end."""
    x, y = np.stack(np.broadcast_arrays(starts, ends), axis=1).reshape(-1, 2).astype(np.float64).T
    return x, y


def level_line(y: float, along: Axis, ink: Ink, dashed: bool = True) -> Line:
    return Line(_beyond(along), np.full(2, y), ink, width=1.3, dashed=dashed)


def upright_line(x: float, along: Axis, ink: Ink, dashed: bool = True) -> Line:
    return Line(np.full(2, x), _beyond(along), ink, width=1.3, dashed=dashed)


def origin_lines(x_axis: Axis, y_axis: Axis) -> Line:
    x, y = np.append(_beyond(x_axis), [0, 0]), np.append([0, 0], _beyond(y_axis))
    return Line(x, y, Tone.FAINT, width=1, pairs=True, opacity=0.7)


def _beyond(axis: Axis) -> Floats:
    """Far enough both ways to span the frame at any aspect."""
    low, high = axis.extent
    return np.array([low - 8 * (high - low), high + 8 * (high - low)])
