"""The control chart: T² above and Q below, with the rows in order."""

from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    FixedText,
    Key,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    extent,
    level_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.colouring import colouring
from pcagui.charts.parts.drawn_rows import shown_rows
from pcagui.charts.parts.row_marks import row_labels, row_legend, row_marks, row_size, row_targets
from pcagui.charts.plots.outliers import distance_scale, rows_past_a_limit
from pcagui.core.basics import Floats, Indices
from pcagui.results.diagnostics import Diagnostics
from pcagui.results.monitoring import row_order
from pcagui.study.study import Study
from pcagui.text.message import Text, message

BAND_GAP = 0.22
"""Between the two measures, each of which has a height of 1."""
MOST_JOINED = 3000
MOST_NAMED = 5
TIME_TICKS = 5
SHRINK = 0.8
RING = Marker(Tone.CONTRAST, hollow=True)
RING_GAP = 4


@dataclass(frozen=True, eq=False)
class _Band:
    heights: Floats
    limits: Floats
    ticks: list[tuple[float, Text]]
    title: Text
    bottom: float


def control_chart(study: Study, found: Diagnostics) -> Chart:
    fit = study.fit
    order = row_order(fit, study.view.row_order)
    x = np.empty(len(order))
    x[order] = np.arange(1, len(order) + 1)
    x_axis = _order_axis(study, order)
    bands = [_band(message("T²"), found.t2, found.t2_limit, 1 + BAND_GAP)]
    if np.any(found.q):
        bands.append(_band(message("Q"), found.q, found.q_limit, 0))
    marks: list[Mark] = []
    inset = x_axis.extent[0] + 0.02 * float(np.ptp(x_axis.extent))
    y_title = message("T² (above) and Q (below)") if len(bands) > 1 else message("T²")
    joined = order[np.isin(order, shown_rows(study))] if len(order) <= MOST_JOINED else None
    for band in bands:
        marks += [
            level_line(band.bottom, x_axis, Tone.TEXT if band.bottom else Tone.FAINT, dashed=False),
            FixedText(inset, band.bottom + 1, band.title, Tone.TEXT, (0, 1)),
        ]
        if joined is not None:
            marks += [Line(x[joined], band.heights[joined], Tone.FAINT, 1), _rings(study, x, band)]
        marks += row_marks(study, x, band.heights, shrink=SHRINK)
        marks.append(_limit(x[order], band.limits[order]))  # Last, or many rows would cover it.
    # Each row is named by the measure in which it is the worse.
    with np.errstate(all="ignore"):
        is_t2 = ~(found.q / found.q_limit > found.t2 / found.t2_limit)
    worse = np.where(is_t2, bands[0].heights, bands[-1].heights)
    marks += row_labels(study, x, worse, found.farthest(MOST_NAMED))
    level = message("{level} limits", level=f"{100 * study.view.confidence:g}%")
    keys = [Key(level, Marker(Tone.CONTRAST, Symbol.DASH, dashed=True))]
    if found.flagged.any() and joined is not None:
        keys.append(Key(message("Past a limit"), RING))
    both = np.tile(np.arange(len(x)), len(bands))
    heights = np.concatenate([band.heights for band in bands])
    ticks = [tick for band in reversed(bands) for tick in band.ticks]
    return Chart(
        message("Control chart"),
        x_axis,
        Axis(y_title, (bands[-1].bottom - 0.04, bands[0].bottom + 1 + BAND_GAP / 1.5), ticks),
        marks,
        legend=[*row_legend(study), *keys],
        caption=caption_of(found.problem or rows_past_a_limit(study, found), found.remark),
        targets=row_targets(study, x[both], heights, ("T²", "Q"), both, (found.t2, found.q)),
        id="control",
    )


def _band(title: Text, values: Floats, limits: Floats, bottom: float) -> _Band:
    known = ~np.isnan(limits)
    axis, places, limit_places = distance_scale(
        title, values, limits[known] if known.any() else values[:1]
    )
    low, high = axis.extent if axis.ticks is not None else (0, axis.extent[1])
    placed_limits = np.full(len(limits), np.nan)
    if known.any():
        placed_limits[known] = limit_places
    ticks = _round_ticks(high) if axis.ticks is None else axis.ticks

    def height(place: Floats) -> Floats:
        return bottom + (place - low) / (high - low)

    marked = [(float(height(np.array(place))), text) for place, text in ticks]
    return _Band(height(places), height(placed_limits), marked, axis.title, bottom)


def _rings(study: Study, x: Floats, band: _Band) -> Points:
    is_past, shown = band.heights > band.limits, colouring(study).shown
    if shown is not None:
        is_past &= shown
    size = SHRINK * row_size(study, len(x)) + RING_GAP
    return Points(x[is_past], band.heights[is_past], [RING], size=size)


def _round_ticks(high: float) -> list[tuple[float, Text]]:
    unit = 10.0 ** floor(log10(high / 2))
    step = next(unit * digit for digit in (5, 2, 1) if unit * digit <= high / 2)
    return [(count * step, f"{count * step:.4g}") for count in range(int(high / step) + 1)]


def _limit(x: Floats, limits: Floats) -> Line:
    """Rows that were not fitted have limits of their own, so the line steps where they begin."""
    changes = 1 + np.flatnonzero(np.diff(np.nan_to_num(limits, nan=-1)))
    starts, ends = np.r_[0, changes], np.r_[changes, len(x)] - 1
    corners = np.column_stack([x[starts] - 0.5, x[ends] + 0.5]).ravel()
    return Line(corners, limits[starts].repeat(2), Tone.CONTRAST, 1.3, dashed=True)


def _order_axis(study: Study, order: Indices) -> Axis:
    label, dataset = study.view.row_order, study.dataset
    axis = Axis(message("Row, in order"), extent(np.array([0.5, len(order) + 0.5]), margin=0.01))
    if label is None:
        return axis
    step = max(1, len(order) // TIME_TICKS)
    ticks = [
        (place + 1.0, dataset.cell(int(study.fit.rows[order[place]]), dataset.index(label)))
        for place in range(step // 2, len(order), step)
    ]
    title = message("Rows, in order of {column}", column=study.plan.style.shown(label))
    return replace(axis, title=title, ticks=ticks)
