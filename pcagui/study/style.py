"""How a chart looks, whatever it shows. Everything goes by name, so it suits other data too."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, TypeAlias, TypeVar

from pcagui.data.settings import Section, Words, setting
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

Value = TypeVar("Value")
ByName: TypeAlias = tuple[tuple[str, Value], ...]
"""A mapping that keeps its order, and can be hashed."""
FARTHEST_PIN = 1000
FARTHEST_END = 1e200


class Scheme(StrEnum):
    STANDARD = "standard"
    COLOUR_BLIND = "colour-blind"
    MUTED = "muted"
    GREY = "grey"


class Shape(StrEnum):
    CIRCLE = "circle"
    TRIANGLE = "triangle"
    SQUARE = "square"
    DIAMOND = "diamond"
    WEDGE = "wedge"
    STAR = "star"
    HEXAGON = "hexagon"


class LegendPlace(StrEnum):
    BELOW = "below"
    RIGHT = "right"
    TOP_LEFT = "top-left"
    TOP_RIGHT = "top-right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM_RIGHT = "bottom-right"
    NONE = "none"


SCHEMES = {
    Scheme.STANDARD: message("Standard"),
    Scheme.COLOUR_BLIND: message("Colour-blind safe"),
    Scheme.MUTED: message("Muted"),
    Scheme.GREY: message("Grey, for print"),
}
SHAPES = {
    Shape.CIRCLE: message("Circle"),
    Shape.TRIANGLE: message("Triangle"),
    Shape.SQUARE: message("Square"),
    Shape.DIAMOND: message("Diamond"),
    Shape.WEDGE: message("Wedge"),
    Shape.STAR: message("Star"),
    Shape.HEXAGON: message("Hexagon"),
}
LEGEND_PLACES = {
    LegendPlace.BELOW: message("Below the plot"),
    LegendPlace.RIGHT: message("Right of the plot"),
    LegendPlace.TOP_LEFT: message("Inside, top left"),
    LegendPlace.TOP_RIGHT: message("Inside, top right"),
    LegendPlace.BOTTOM_LEFT: message("Inside, bottom left"),
    LegendPlace.BOTTOM_RIGHT: message("Inside, bottom right"),
    LegendPlace.NONE: message("No legend"),
}


@dataclass(frozen=True)
class Style:
    palette: Scheme = setting(
        Scheme.STANDARD,
        Words(
            message("Palette"),
            message("The colours of groups that have none of their own"),
            choices=SCHEMES,
            section=Section.STYLE,
            option="palette",
        ),
    )
    main_colour: str | None = setting(
        None,
        Words(
            message("Main colour"),
            message("Of bars, curves, and points that are in no group"),
            option="main_colour",
            metavar="#RRGGBB",
        ),
    )
    accent_colour: str | None = setting(
        None,
        Words(
            message("Accent colour"),
            message("Of arrows, limits and negative bars"),
            option="accent_colour",
            metavar="#RRGGBB",
        ),
    )
    font: str | None = setting(
        None,
        Words(
            message("Font"),
            message("The family of all text"),
            section=Section.STYLE,
            option="font",
            metavar="FAMILY",
        ),
    )
    font_size: float | None = setting(
        None,
        Words(
            message("Font size"),
            message("In points, on paper. Automatic is 9, or 7 in a narrow chart"),
            bounds=(4, 72),
            step=0.5,
            usual=9,
            section=Section.STYLE,
            option="font_size",
            metavar="PT",
        ),
    )
    point_size: float | None = setting(
        None,
        Words(
            message("Point size"),
            message("The width of a row's marker, in pixels of the screen"),
            bounds=(1, 30),
            step=0.5,
            usual=6,
            section=Section.STYLE,
            option="point_size",
            metavar="N",
        ),
    )
    opacity: float = setting(
        0.85,
        Words(
            message("Opacity"),
            message("Of the rows' markers: 1 is solid"),
            bounds=(0.05, 1),
            step=0.05,
            section=Section.STYLE,
            option="opacity",
            metavar="F",
        ),
    )
    axis_width: float = setting(0.6, Words(message("Axis line width"), bounds=(0, 10)))
    """In points, on paper."""
    legend: LegendPlace = setting(
        LegendPlace.BELOW,
        Words(
            message("Legend"),
            message("Where the legend stands"),
            choices=LEGEND_PLACES,
            option="legend",
        ),
    )
    legend_places: ByName[LegendPlace] = setting((), Words(message("Move the legend")))
    """By chart, where it is not that of `legend`: each has its own empty corner."""
    group_colours: ByName[str] = setting((), Words(message("Group colour")))
    group_shapes: ByName[Shape] = setting((), Words(message("Group marker")))
    group_order: tuple[str, ...] = setting((), Words(message("Legend order")))
    """These groups come first."""
    names: ByName[str] = setting((), Words(message("Rename")))
    """How a column or a group is shown."""
    texts: ByName[str] = setting((), Words(message("Edit a text")))
    """Titles and captions, under the keys that `charts/styling.py` gives. Empty removes one."""
    ranges: ByName[tuple[float | None, float | None]] = setting((), Words(message("Axis range")))
    """An end that is None fits the data."""
    pins: ByName[tuple[float, float]] = setting((), Words(message("Move a label")))
    """From a label's mark to its centre, rightward and upward, in heights of its line of text."""

    def __post_init__(self) -> None:
        for colour in self.main_colour, self.accent_colour, *dict(self.group_colours).values():
            if colour is not None and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
                raise not_a_colour(colour)
        for _, (low, high) in self.ranges:
            check_range(
                -FARTHEST_END if low is None else low, FARTHEST_END if high is None else high
            )
        if not all(abs(part) <= FARTHEST_PIN for _, pin in self.pins for part in pin):
            raise InputError(message("A label is too far from its mark."))

    def shown(self, name: str) -> str:
        """A column's or a group's name, as figures and the report give it."""
        return next((shown for real, shown in self.names if real == name), name)

    def for_another_table(self) -> Self:
        """Without what was written or measured for one table's charts."""
        return replace(self, texts=(), ranges=(), pins=())

    def text(self, key: str, usual: Text) -> Text:
        return dict(self.texts).get(key, usual)


def not_a_colour(text: str) -> InputError:
    return InputError(message("{text} is not a colour such as #1b9e77.", text=quoted(text)))


def check_range(low: float, high: float) -> None:
    is_wide = high - low > max(1e-12 * abs(high), 1e-300)
    if not (is_wide and max(abs(low), abs(high)) <= FARTHEST_END):
        raise InputError(
            message(
                "An axis must run from a lower number to a higher one, not {low:g} to {high:g}.",
                low=low,
                high=high,
            )
        )


def with_entry(entries: ByName[Value], name: str, value: Value | None) -> ByName[Value]:
    """None takes the entry out."""
    changed = dict(entries)
    if value is None:
        changed.pop(name, None)
    else:
        changed[name] = value
    return tuple(changed.items())
