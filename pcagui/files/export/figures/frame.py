"""All of a figure but its marks: titles, axes and legend, laid out on the page."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Sheet
from matplotlib.figure import SubFigure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.text import Text as TextArtist

from pcagui.charts.marks.chart import Axis, Chart, Key, Symbol
from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import INCH, Page
from pcagui.charts.marks.palette import LIGHT
from pcagui.files.export.figures.drawing import marker_style, printable, text_size, type_size
from pcagui.text.message import Text
from pcagui.text.wording import shortened

POINTS_PER_INCH = 72
SMALLEST_TYPE = 0.6
MOST_NAMES = 60


@dataclass(frozen=True)
class FrameParts:
    axes: Axes
    heading: TextArtist | None
    footer_share: float
    """The share of the height that the legend and the caption take."""


def lay_out_frames(figure: Figure) -> tuple[Sheet, list[Axes]]:
    """The page, and the axes of each chart on it."""
    if (figure.rows, figure.columns) == (1, 1):
        sheet, frame = _lay_out_alone(figure.charts[0], figure.page)
        return sheet, [frame.axes]
    sheet = _blank_sheet(figure.page)
    cells = sheet.subfigures(figure.rows, figure.columns, squeeze=False, wspace=0, hspace=0)
    return sheet, [
        _lay_out_cell(cell, chart, figure.cell)
        for cell, chart in zip(cells.flat, figure.charts, strict=False)
    ]


def _blank_sheet(page: Page) -> Sheet:
    """At 72 dots to the inch, so that a unit of the display is a point."""
    sheet = Sheet((page.width / INCH, page.height / INCH), POINTS_PER_INCH)
    FigureCanvasAgg(sheet)
    return sheet


def _lay_out_alone(chart: Chart, page: Page) -> tuple[Sheet, FrameParts]:
    sheet = _blank_sheet(page)
    frame = _add_frame(sheet, chart, page.titled)
    footer = frame.footer_share
    sheet.set_layout_engine("constrained", rect=(0, footer, 1, 1 - footer))
    # The ticks decide the plot's size, and its size decides the ticks.
    for _ in range(3):
        _fit_texts(frame.axes, chart)
        sheet.draw_without_rendering()
        _keep_aspect(frame.axes, chart)
    sheet.set_layout_engine("none")
    return sheet, frame


def _lay_out_cell(cell: SubFigure, chart: Chart, size: Page) -> Axes:
    """matplotlib keeps room for a footer only on a whole page, so a trial page gives the places."""
    _, trial = _lay_out_alone(chart, size)
    frame = _add_frame(cell, chart, size.titled)
    frame.axes.set_position(trial.axes.get_position())
    if frame.heading and trial.heading:
        frame.heading.set_position(trial.heading.get_position())
    _keep_aspect(frame.axes, chart)
    _fit_texts(frame.axes, chart)
    return frame.axes


def _add_frame(area: Sheet | SubFigure, chart: Chart, titled: bool) -> FrameParts:
    axes = area.add_subplot()
    axes.set(xlim=chart.x.extent, ylim=chart.y.extent, autoscale_on=False)
    width = area.bbox.width
    heading = None
    if titled and (title := _wrapped(chart.title, 0.85 * width, type_size())):
        heading = area.suptitle(title, x=0.01, ha="left", size="medium", weight="bold")
    axes.set_xlabel(_wrapped(chart.x.title, 0.8 * width, type_size()))
    small = 0.85 * type_size()
    keys = [key for key in chart.legend if not key.hidden]
    footer_share = _add_footer(area, keys, _wrapped(chart.caption, width - 12, small), small)
    if chart.right:
        right_title, scale = chart.right
        functions = (lambda y: np.multiply(y, scale)), (lambda y: np.divide(y, scale))
        axes.secondary_yaxis("right", functions=functions).set_ylabel(printable(right_title))
    return FrameParts(axes, heading, footer_share)


def _fit_texts(axes: Axes, chart: Chart) -> None:
    """Set the texts that depend on the size of the plot."""
    axes.set_ylabel(_wrapped(chart.y.title, axes.bbox.height + 15, type_size()))
    _name_ticks(axes, chart.x, "x")
    _name_ticks(axes, chart.y, "y")


def _wrapped(whole: Text, width: float, size: float) -> str:
    text = printable(shortened(str(whole), 300))
    length = text_size(text, size)[0]
    return text if length <= width else textwrap.fill(text, int(0.92 * len(text) * width / length))


def _add_footer(area: Sheet | SubFigure, keys: Sequence[Key], caption: str, size: float) -> float:
    """Add the legend, and under it the caption. Returns the share of the height that they take."""
    bottom = (caption.count("\n") + 1) * 1.25 * size + 3 if caption else 0
    width, height = area.bbox.size
    if caption:
        area.text(0.01, 3 / height, caption, size=size, color=LIGHT.muted, va="bottom")
    if keys:
        texts = [printable(key.text) for key in keys]
        widest = max(text_size(text, size)[0] for text in texts) + 2.8 * size
        lines = ceil(len(keys) / max(1, (width - 8) // widest))
        if sum(text_size(text, size)[0] + 2.8 * size for text in texts) < width - 8:
            lines = 1
        legend = area.legend(
            [_swatch(key) for key in keys],
            texts,
            loc="lower center",
            bbox_to_anchor=(0.5, bottom / height),
            ncols=ceil(len(keys) / lines),
            prop=FontProperties(size=size),
        )
        legend.set_in_layout(False)
        bottom += legend.get_window_extent().height + 2
    return float(min(bottom / height, 0.5))


def _swatch(key: Key) -> Line2D:
    if key.marker.symbol is Symbol.DASH:
        return Line2D([], [], color=LIGHT.colour(key.marker.ink), linewidth=1.5)
    return Line2D([], [], **marker_style(key.marker, 8))


def _name_ticks(axes: Axes, axis: Axis, side: str) -> None:
    """As many of the names as there is room for."""
    horizontal = side == "x"
    ticker = axes.xaxis if horizontal else axes.yaxis
    if axis.ticks is None:
        return
    low, high = axes.get_xlim() if horizontal else axes.get_ylim()
    ticks = [(place, str(name)) for place, name in axis.ticks if low <= place <= high]
    axes.spines["bottom" if horizontal else "left"].set_visible(bool(axis.ticks))
    size = type_size()
    longest = 18 if horizontal else int(axes.figure.bbox.width / 16)
    if len(ticks) > 1:
        length = axes.bbox.width if horizontal else axes.bbox.height
        apart = length * abs(ticks[-1][0] - ticks[0][0]) / (len(ticks) - 1) / (high - low)
        some = ticks[:: ceil(len(ticks) / MOST_NAMES)] + ticks[-1:]
        if horizontal:
            texts = (printable(shortened(name, longest)) for _, name in some)
            needed = max(text_size(text, size)[0] for text in texts) + 6
        else:  # Each bar should have its name, in smaller type if need be.
            size = min(size, max(SMALLEST_TYPE * size, apart / 1.1))
            needed = size
        ticks = ticks[:: ceil(needed / apart)]
    names = [printable(shortened(name, longest)) for _, name in ticks]
    ticker.set_ticks([place for place, _ in ticks], names, size=size)


def _keep_aspect(axes: Axes, chart: Chart) -> None:
    """Widen one range, as the screen does."""
    if chart.aspect is None:
        return
    extents = np.array([chart.x.extent, chart.y.extent])
    room = np.divide(axes.bbox.size, [chart.aspect, 1])
    halves = room * np.max(np.ptp(extents, axis=1) / room) / 2
    x, y = extents.mean(axis=1)[:, None] + np.outer(halves, [-1, 1])
    axes.set(xlim=x, ylim=y)
