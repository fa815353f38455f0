"""The matplotlib artists for each kind of mark. The texts among them are in `annotating`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon, Rectangle
from matplotlib.path import Path

from pcagui.charts.marks.chart import (
    Area,
    Arrows,
    Bars,
    Chart,
    Image,
    Line,
    Mark,
    Points,
    Threshold,
)
from pcagui.charts.marks.density import Cloud
from pcagui.charts.marks.label_geometry import arrow_head
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.core.geometry import within
from pcagui.files.export.figures.pen import THINNEST, Pen, over

MOST_MARKERS = 50_000
POINTS_PER_TURN, MOST_TURNS = 80, 20
BIN_POINTS = 1.0
MOST_BINS = 2000
"""Along each side."""
RASTERISED, WASHES, MARKS = -1, 1, 2
"""Layers. Within one, artists stack in the chart's order."""


def draw_marks(axes: Axes, chart: Chart, pen: Pen) -> None:
    marks = [mark.copied_out() if isinstance(mark, Points) else mark for mark in chart.marks]
    if pen.opaque:
        # An opaque image would hide what is under it, so those marks become part of it.
        dense = [index for index, mark in enumerate(marks) if _is_dense(axes, mark)]
        if dense:
            axes.set_rasterization_zorder(0)
            paper = Rectangle((0, 0), 1, 1, color="white", lw=0, transform=axes.transAxes)
            axes.add_patch(paper).set(zorder=RASTERISED, clip_on=False)
            _draw_layer(axes, marks[: dense[-1] + 1], replace(pen, opaque=False), RASTERISED)
            marks = marks[dense[-1] + 1 :]
        else:
            _draw_washes(axes, [mark for mark in marks if isinstance(mark, Area)], pen)
        marks = [mark for mark in marks if not isinstance(mark, Area)]
    _draw_layer(axes, marks, pen, MARKS)


def _draw_layer(axes: Axes, marks: Sequence[Mark], pen: Pen, layer: int) -> None:
    before = set(axes.get_children())
    for mark in marks:
        _draw(axes, mark, pen)
    for artist in set(axes.get_children()) - before:
        artist.set(zorder=layer, snap=False)


def _draw_washes(axes: Axes, areas: Sequence[Area], pen: Pen) -> None:
    """Areas without transparency: tints under all else, mixed where two of them overlap."""

    def wash(area: Area, colour: tuple[float, ...]) -> Polygon:
        shape = Polygon(np.column_stack([area.x, area.y]), color=colour, lw=0, zorder=WASHES)
        axes.add_patch(shape)
        return shape

    for area in areas:
        wash(area, pen.colour(area.ink, area.opacity))
    for under, top in combinations(areas, 2):
        outline = Path(np.column_stack([under.x, under.y]))
        if outline.intersects_path(Path(np.column_stack([top.x, top.y]))):
            ink = replace(pen, opaque=False).colour(top.ink, top.opacity)
            mixed = wash(top, over(ink, pen.colour(under.ink, under.opacity)))
            mixed.set_clip_path(outline, axes.transData)


def _draw(axes: Axes, mark: Mark, pen: Pen) -> None:
    match mark:
        case Points():
            _draw_points(axes, mark, pen)
        case Line():
            x, y = (_gapped(each) if mark.pairs else each for each in (mark.x, mark.y))
            axes.plot(x, y, **pen.line(mark.ink, mark.width, mark.dashed, mark.opacity))
        case Area():
            axes.fill(mark.x, mark.y, color=pen.colour(mark.ink, mark.opacity), lw=0)
        case Bars():
            xs = np.array([mark.left, mark.right, mark.right, mark.left])
            ys = np.array([mark.bottom, mark.bottom, mark.top, mark.top])
            corners = list(np.array([xs, ys]).T)
            axes.add_collection(PolyCollection(corners, fc=pen.colour(mark.ink), lw=0))
        case Arrows():
            _draw_arrows(axes, mark, pen)
        case Image():
            height, width = mark.pixels.shape
            box = mark.left, mark.left + width, mark.bottom, mark.bottom + height
            axes.imshow(pen.palette.shades(mark.pixels, mark.levels), extent=box)
            rim = Rectangle((mark.left, mark.bottom), width, height, fill=False, clip_on=False)
            rim.set(edgecolor=pen.colour(Tone.MUTED), linewidth=THINNEST)
            axes.add_patch(rim)
        case Threshold():
            axes.axhline(mark.y, **pen.line(Tone.CONTRAST, 1.6, dashed=True))


def _gapped(values: Floats) -> Floats:
    """With a NaN after each pair, where matplotlib lifts the pen."""
    return np.column_stack([values.reshape(-1, 2), np.full(len(values) // 2, np.nan)]).ravel()


def _is_dense(axes: Axes, mark: Mark) -> bool:
    frame = axes.get_xlim(), axes.get_ylim()
    return isinstance(mark, Points) and len(within(mark.x, mark.y, frame)) > MOST_MARKERS


def _draw_points(axes: Axes, points: Points, pen: Pen) -> None:
    frame = axes.get_xlim(), axes.get_ylim()
    seen = within(points.x, points.y, frame)
    if len(seen) > MOST_MARKERS:
        width, height = (min(int(length / BIN_POINTS) + 1, MOST_BINS) for length in axes.bbox.size)
        pixels = Cloud(points).density(pen.palette, frame, (width, height)).pixels
        axes.imshow(pixels, extent=(*frame[0], *frame[1]), origin="lower")
        return
    # The groups take turns, or the last would cover the others.
    turns = 1 if points.codes is None else min(MOST_TURNS, ceil(len(seen) / POINTS_PER_TURN))
    for turn in range(turns):
        some = seen[turn::turns]
        codes = np.zeros_like(some) if points.codes is None else points.codes[some]
        for code in np.roll(np.unique(codes), turn).tolist():
            group = some[codes == code]
            style = pen.marker(points.markers[code], pen.pixel * points.size, points.opacity)
            # A point on the edge of the frame is drawn whole.
            axes.plot(points.x[group], points.y[group], clip_on=False, **style)


def _draw_arrows(axes: Axes, arrows: Arrows, pen: Pen) -> None:
    to_data = axes.transData.inverted().transform
    start = axes.transData.transform(arrows.start) / pen.pixel
    tips = axes.transData.transform(np.column_stack([arrows.x, arrows.y])) / pen.pixel
    heads = [head for tip in tips if (head := arrow_head(start, tip, arrows.width)) is not None]
    if heads:
        shafts = np.array([end for head in heads for end in (start, head[1:].mean(axis=0))])
        x, y = map(_gapped, to_data(pen.pixel * shafts).T)
        axes.plot(x, y, **pen.line(arrows.ink, arrows.width, arrows.dashed))
        corners = [to_data(pen.pixel * head) for head in heads]
        axes.add_collection(PolyCollection(corners, fc=pen.colour(arrows.ink), lw=0))
