"""The matplotlib artists for each kind of mark."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Polygon
from matplotlib.textpath import text_to_path

from pcagui.charts.marks.chart import (
    Area,
    Arrows,
    Bars,
    Chart,
    FixedText,
    Image,
    Line,
    Mark,
    Marker,
    Points,
    Threshold,
)
from pcagui.charts.marks.density import Cloud
from pcagui.charts.marks.label_layout import arrow_head, lay_out
from pcagui.charts.marks.palette import LIGHT
from pcagui.core.basics import Floats
from pcagui.core.geometry import within
from pcagui.text.message import Text

PIXEL = 0.62
"""In points: marks give their sizes in pixels of the screen."""
MOST_MARKERS = 50_000
BIN_POINTS = 1.0
MOST_BINS = 2000
"""Along each side."""
DASHES, DOTS = (0, (4, 2)), (0, (1, 2))


def type_size() -> float:
    return float(rcParams["font.size"])


def printable(text: Text) -> str:
    """Control characters have no glyph, and would make an SVG file unreadable."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in str(text))


def text_size(text: str, size: float) -> tuple[float, float]:
    width = text_to_path.get_text_width_height_descent(text, FontProperties(size=size), False)[0]
    return width, 1.15 * size


def marker_style(marker: Marker, size: float, opacity: float = 1) -> dict[str, Any]:
    ink = LIGHT.colour(marker.ink)
    return {
        "linestyle": "none",
        "marker": marker.symbol.value,
        "markersize": PIXEL * size,
        "markerfacecolor": "none" if marker.hollow else ink,
        "markeredgecolor": ink,
        "markeredgewidth": 0.8 if marker.hollow else 0,
        "alpha": opacity,
    }


def draw_marks(axes: Axes, chart: Chart) -> None:
    """The frame must be laid out first, since arrows and labels are measured on the page."""
    for mark in chart.marks:
        before = set(axes.get_children())
        _draw(axes, mark)
        for artist in set(axes.get_children()) - before:
            artist.set_zorder(2)  # Equal, so that they stack in the chart's order.
    _draw_labels(axes, chart)


def _draw(axes: Axes, mark: Mark) -> None:
    match mark:
        case Points():
            _draw_points(axes, mark)
        case Line():
            x, y = (_gapped(each) if mark.pairs else each for each in (mark.x, mark.y))
            dashes = DASHES if mark.dashed else "-"
            width = PIXEL * mark.width
            axes.plot(x, y, c=LIGHT.colour(mark.ink), lw=width, ls=dashes, alpha=mark.opacity)
        case Area():
            axes.fill(mark.x, mark.y, color=LIGHT.colour(mark.ink), alpha=mark.opacity, lw=0)
        case Bars():
            xs = np.array([mark.left, mark.right, mark.right, mark.left])
            ys = np.array([mark.bottom, mark.bottom, mark.top, mark.top])
            corners = list(np.array([xs, ys]).T)
            axes.add_collection(PolyCollection(corners, fc=LIGHT.colour(mark.ink), lw=0))
        case Arrows():
            _draw_arrows(axes, mark)
        case Image():
            height, width = mark.pixels.shape
            box = mark.left, mark.left + width, mark.bottom, mark.bottom + height
            axes.imshow(LIGHT.shades(mark.pixels, mark.levels), extent=box)
        case FixedText():
            across, down = (round(2 * share) for share in mark.anchor)
            axes.annotate(
                printable(mark.text),
                (mark.x, mark.y),
                (0, 2 * (down - 1)),
                textcoords="offset points",
                color=LIGHT.colour(mark.ink),
                ha=("left", "center", "right")[across],
                va=("top", "center", "bottom")[down],
            )
        case Threshold():
            axes.axhline(mark.y, color=LIGHT.contrast, lw=1.2, ls=DASHES)
            below = mark.text_is_below
            axes.annotate(
                printable(mark.text),
                (0.01 if mark.left else 0.99, mark.y),
                (0, -3 if below else 2),
                ("axes fraction", "data"),
                "offset points",
                color=LIGHT.contrast,
                ha="left" if mark.left else "right",
                va="top" if below else "bottom",
            )


def _gapped(values: Floats) -> Floats:
    """With a NaN after each pair, where matplotlib lifts the pen."""
    return np.column_stack([values.reshape(-1, 2), np.full(len(values) // 2, np.nan)]).ravel()


def _draw_points(axes: Axes, points: Points) -> None:
    frame = axes.get_xlim(), axes.get_ylim()
    seen = within(points.x, points.y, frame)
    if len(seen) > MOST_MARKERS:
        width, height = (min(int(length / BIN_POINTS) + 1, MOST_BINS) for length in axes.bbox.size)
        pixels = Cloud(points).density(LIGHT, frame, (width, height)).pixels
        axes.imshow(pixels, extent=(*frame[0], *frame[1]), origin="lower")
        return
    codes = np.zeros_like(seen) if points.codes is None else points.codes[seen]
    for code in np.unique(codes).tolist():
        group, marker = seen[codes == code], points.markers[code]
        axes.plot(
            points.x[group], points.y[group], **marker_style(marker, points.size, points.opacity)
        )


def _draw_arrows(axes: Axes, arrows: Arrows) -> None:
    ink = LIGHT.colour(arrows.ink)
    to_data = axes.transData.inverted().transform
    start = axes.transData.transform(arrows.start) / PIXEL
    for tip in axes.transData.transform(np.column_stack([arrows.x, arrows.y])) / PIXEL:
        if (head := arrow_head(start, tip, arrows.width)) is not None:
            shaft = to_data(PIXEL * np.array([start, head[1:].mean(axis=0)]))
            axes.plot(*shaft.T, c=ink, lw=PIXEL * arrows.width, ls=DOTS if arrows.dashed else "-")
            axes.add_artist(Polygon(to_data(PIXEL * head), color=ink, lw=0))


def _draw_labels(axes: Axes, chart: Chart) -> None:
    size = 0.9 * type_size()
    to_data = axes.transData.inverted().transform
    for each in lay_out(
        chart,
        lambda x, y: axes.transData.transform(np.column_stack([x, y])) / PIXEL,
        lambda text: tuple(np.add(text_size(printable(text), size), (2, 0)) / PIXEL),
        axes.bbox.get_points() / PIXEL,
    ):
        if (start := each.leader) is not None:
            axes.plot(*to_data(PIXEL * np.array([each.anchor, start])).T, c=LIGHT.faint, lw=0.5)
        x, y = to_data(PIXEL * each.centre)
        axes.text(
            x,
            y,
            printable(each.text),
            size=size * each.labels.scale,
            color=LIGHT.colour(each.labels.ink),
            ha="center",
            va="center_baseline",
            bbox={"boxstyle": "round,pad=0.08", "fc": LIGHT.paper, "lw": 0, "alpha": 0.65},
        )
