"""A value for each column, drawn as sorted bars, as a curve or as an image."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    FixedText,
    Image,
    Key,
    Line,
    Mark,
    Marker,
    Symbol,
    Targets,
    extent,
    level_line,
    segments,
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    named_value,
    written,
)
from pcagui.charts.parts.column_places import ColumnPlaces
from pcagui.core.basics import Floats
from pcagui.text.message import Text, plural
from pcagui.text.wording import shortened

Picture = tuple[Text, Floats, tuple[float, float]]
"""A name, a value for each pixel, and the levels of the lightest and darkest shade."""
Series = tuple[Text, Floats]
ExtraLines = Callable[[int], Sequence[Text]]
"""Further lines for the read-out of a column."""
MOST_SMOOTHED = 1000


def no_extra_lines(column: int) -> Sequence[Text]:
    return ()


def name_axis(names: Sequence[str]) -> Axis:
    return Axis("", (-0.5, len(names) - 0.5), list(enumerate(names)))


def sorted_bars(
    title: Text,
    names: Sequence[str],
    series: Series,
    most: int,
    extra_lines: ExtraLines = no_extra_lines,
    found: Sequence[int] = (),
    intervals: tuple[Floats, Floats] | None = None,
) -> Chart:
    """The `most` largest in size, from the most positive down. Those `found` stand out."""
    meaning, values = series
    largest = np.argsort(-np.abs(values), kind="stable")[:most].tolist()
    chosen = np.array(list(dict.fromkeys([*largest, *found])))
    order = chosen[np.argsort(values[chosen], kind="stable")]
    ends = values[order]
    is_faint = ~np.isin(order, found) if found else np.zeros(len(order), bool)
    y = np.arange(len(order), dtype=np.float64)
    marks: list[Mark] = [
        Bars(
            np.minimum(ends, 0)[side],
            np.maximum(ends, 0)[side],
            y[side] - 0.38,
            y[side] + 0.38,
            ink,
        )
        for side, ink in (
            (~is_faint & (ends >= 0), Tone.MAIN),
            (~is_faint & (ends < 0), Tone.CONTRAST),
            (is_faint, Tone.FAINT),
        )
    ]
    low, high = (each[order] for each in intervals) if intervals else (ends, ends)
    if intervals:
        marks.append(Line(*segments(np.c_[low, y], np.c_[high, y]), Tone.TEXT, 1.6, pairs=True))
    y_axis = name_axis([names[index] for index in order.tolist()])
    caption: Text = ""
    if len(values) > most:
        caption = plural(
            "The {count} largest of {total:,}.",
            "The {count} largest of {total:,}.",
            most,
            total=len(values),
        )

    def describe(bar: int) -> list[Text]:
        column = order[bar]
        return [named_value(shortened(names[column]), f"{ends[bar]:.4g}"), *extra_lines(column)]

    return Chart(
        title,
        Axis(meaning, extent(ends, low, high, np.zeros(1))),
        y_axis,
        [*marks, upright_line(0, y_axis, Tone.FAINT, dashed=False)],
        caption=caption,
        targets=Targets(None, y, describe),
    )


def curves(
    title: Text,
    places: ColumnPlaces,
    meaning: Text,
    series: Sequence[Series],
    extra_lines: ExtraLines = no_extra_lines,
) -> Chart:
    x, x_axis, names = places.x, places.axis(), places.names
    width = 1.6 if len(x) <= MOST_SMOOTHED else 1
    lines = [places.line(values, place, width) for place, (_, values) in enumerate(series)]
    keys = [Key(name, Marker(place, Symbol.DASH)) for place, (name, _) in enumerate(series)]

    def describe(column: int) -> list[Text]:
        facts = (named_value(name, f"{values[column]:.4g}") for name, values in series)
        return [shortened(names[column]), *facts, *extra_lines(column)]

    return Chart(
        title,
        x_axis,
        Axis(meaning, extent(np.zeros(1), *(values for _, values in series))),
        [level_line(0, x_axis, Tone.FAINT, dashed=False), *reversed(lines)],
        legend=keys if len(keys) > 1 else (),
        targets=Targets(x, None, describe),
    )


def signed(series: Series) -> Picture:
    """A picture with a hue for each sign."""
    name, values = series
    size = float(np.abs(values).max()) or 1
    return name, values, (-size, size)


def image_grid(
    title: Text,
    shape: tuple[int, int],
    pictures: Sequence[Picture],
    caption: Text,
    across: int = 4,
    gap: float = 0.3,
) -> Chart:
    height, width = shape
    across = min(across, len(pictures))
    lines = ceil(len(pictures) / across)
    name_room = gap * height
    step, rise = 1.12 * width, height + name_room
    marks: list[Mark] = []
    for place, (name, values, levels) in enumerate(pictures):
        line, column = divmod(place, across)
        left, bottom = column * step, (lines - 1 - line) * rise
        marks.append(Image(values.reshape(shape), left, bottom, levels))
        if name:
            marks.append(FixedText(left + width / 2, bottom, name, anchor=(0.5, 0)))
    x = Axis("", (-0.06 * width, across * step - 0.06 * width), ())
    y = Axis("", (-name_room, lines * rise - name_room), ())
    return Chart(title, x, y, marks, caption=caption, aspect=1)


def with_colour_bars(grid: Chart) -> Chart:
    """A bar under a grid of images for each scale that they use, with the values at its ends."""
    images = [mark for mark in grid.marks if isinstance(mark, Image)]
    height, width = images[0].pixels.shape
    thickness, (bottom, top) = ceil(height / 12), grid.y.extent
    level = bottom - 0.1 * height - thickness
    marks = list(grid.marks)
    for levels in dict.fromkeys(image.levels for image in images):
        users = [image.left for image in images if image.levels == levels]
        # Many images are each drawn small, and the bar must still hold its two numbers.
        length = 2 * width if len(set(users)) > 2 else width
        start = (min(users) + max(users) + width - length) / 2
        marks.append(
            Image(np.tile(np.linspace(*levels, length), (thickness, 1)), start, level, levels)
        )
        for value, x, side in (levels[0], start, 0), (levels[1], start + length, 1):
            marks.append(FixedText(x, level, written(value, ".3g"), anchor=(side, 0)))
    y = replace(grid.y, extent=(level - 0.3 * height, top))
    return replace(grid, marks=marks, y=y)
