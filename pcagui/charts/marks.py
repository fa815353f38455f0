"""A Chart: a few kinds of mark, two axes and a legend. All its text is plain text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from pcagui.charts.palette import Ink, Tone
from pcagui.core.basics import Floats, Indices


class Symbol(Enum):
    CIRCLE = "o"
    TRIANGLE = "^"
    SQUARE = "s"
    DIAMOND = "D"
    CROSS = "P"
    WEDGE = "v"


@dataclass(frozen=True)
class Marker:
    ink: Ink
    symbol: Symbol = Symbol.CIRCLE
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    markers: Sequence[Marker]
    codes: Indices | None = None
    """Which marker each point has, if not the first."""
    size: float = 6
    opacity: float = 1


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
    texts: Sequence[str]
    ink: Ink = Tone.TEXT
    away_from: tuple[float, float] | None = None
    """The point, such as the start of some arrows, that the texts lean away from."""


@dataclass(frozen=True, eq=False)
class Image:
    pixels: Floats
    left: float
    levels: tuple[float, float]
    diverging: bool = False


@dataclass(frozen=True, eq=False)
class Threshold:
    """A level line that the user can drag."""

    y: float
    text: str
    bounds: tuple[float, float]


Mark = Points | Line | Bars | Arrows | Labels | Image | Threshold


@dataclass(frozen=True)
class Axis:
    title: str
    extent: tuple[float, float]
    ticks: Sequence[tuple[float, str]] | None = None
    """Evenly spaced places and their names, instead of numbers. Empty hides the axis's line."""


@dataclass(frozen=True, eq=False)
class Targets:
    """What can be pointed at. With no `y`, the nearest `x` is taken."""

    x: Floats
    y: Floats | None
    describe: Callable[[int], str]


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    legend: Sequence[tuple[str, Marker]] = ()
    caption: str = ""
    aspect: float | None = None
    """The length on screen of one unit of x, over that of one unit of y."""
    right: tuple[str, float] | None = None
    """A second scale for y: its title, and its value where y is 1."""
    targets: Targets | None = None


def extent(*values: Floats, margin: float = 0.06) -> tuple[float, float]:
    """The range of all the values, with a margin, and never empty."""
    low = min(float(np.min(part)) for part in values if np.size(part))
    high = max(float(np.max(part)) for part in values if np.size(part))
    room = margin * (high - low) if high - low > 1e-14 * abs(high) else 0.1 * abs(high) or 1
    return low - room, high + room


def point_size(count: int) -> float:
    return 8 if count <= 60 else 6.5 if count <= 400 else 5 if count <= 3000 else 3.5
