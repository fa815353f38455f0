"""A matrix of numbers from −1 to 1, as coloured cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, FixedText, Image, Mark, Targets
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.text.message import Text

DEEPEST = 0.7
"""Of a full shade, which leaves a cell's text legible in both themes."""
BAR_STEPS = 100


def heat_map(
    title: Text,
    values: Floats,
    rows: Sequence[Text],
    columns: Sequence[Text],
    describe: Callable[[int, int], Sequence[Text]],
    texts: Sequence[Sequence[Text]] = (),
) -> Chart:
    """The first row is at the top, and a NaN is blank. A target is a cell, counted row by row."""
    height, width = values.shape
    down, across = np.divmod(np.arange(values.size), width)
    x, y = across + 0.5, height - down - 0.5
    marks: list[Mark] = [Image(np.nan_to_num(values), 0, 0, (-1 / DEEPEST, 1 / DEEPEST))]
    marks += [
        FixedText(column + 0.5, height - row - 0.5, text, Tone.TEXT)
        for row, line in enumerate(texts)
        for column, text in enumerate(line)
        if text
    ]
    row_ticks = [(height - place - 0.5, name) for place, name in enumerate(rows)][::-1]
    return Chart(
        title,
        Axis("", (0, width), [(place + 0.5, name) for place, name in enumerate(columns)]),
        Axis("", (0, height), row_ticks),
        marks,
        targets=Targets(x, y, lambda cell: describe(*divmod(cell, width))),
    )


def with_colour_bar(chart: Chart, title: Text) -> Chart:
    """For a heat map without texts. The bar stands against a right axis, which gives its scale."""
    [cells], targets = chart.marks, chart.targets
    assert isinstance(cells, Image)
    assert targets
    assert targets.x is not None
    assert targets.y is not None
    # An image's pixel is one unit, so each cell becomes several, for the bar to look smooth.
    grain = ceil(BAR_STEPS / len(cells.pixels))
    pixels = cells.pixels.repeat(grain, axis=0).repeat(grain, axis=1)
    height, width = pixels.shape
    thickness, half = round(width / 25), height / 2
    bar = np.tile(np.linspace(1, -1, height)[:, None], thickness)
    x_ticks = [(grain * place, name) for place, name in chart.x.ticks or ()]
    y_ticks = [(grain * place - half, name) for place, name in chart.y.ticks or ()]
    return replace(
        chart,
        x=Axis("", (0, width + 2 * thickness), x_ticks),
        y=Axis("", (-half, 1.04 * half), y_ticks),
        right=(title, 1 / half),
        marks=[
            Image(pixels, 0, -half, cells.levels),
            Image(bar, width + thickness, -half, cells.levels),
        ],
        targets=replace(targets, x=grain * targets.x, y=grain * targets.y - half),
    )
