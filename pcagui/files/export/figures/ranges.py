"""The ranges that a chart shows in a frame of some size."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Area, Arrows, Bars, Chart, Labels, Line, Points, Threshold
from pcagui.charts.marks.palette import Tone
from pcagui.charts.marks.proportions import has_axes, keeps_its_ranges, shape_of
from pcagui.core.geometry import Frame, within
from pcagui.files.export.figures.lettering import Box

MOST_WIDENED = 1.5
"""Past this, a chart of fixed aspect gets a narrower frame and not a longer range."""
SIDE_ROOM = 0.25


def ranges_in(chart: Chart, width: float, height: float) -> Frame:
    """A fixed aspect widens one range, as on the screen."""
    if chart.aspect is None:
        return chart.x.extent, chart.y.extent
    extents = np.array([chart.x.extent, chart.y.extent])
    room = np.array([width / chart.aspect, height])
    halves = room * np.max(np.ptp(extents, axis=1) / room) / 2
    (left, right), (bottom, top) = extents.mean(axis=1)[:, None] + np.outer(halves, [-1, 1])
    return (left, right), (bottom, top)


def useful_width(chart: Chart, height: float) -> float:
    if (shape := shape_of(chart)) is None or not has_axes(chart):
        return np.inf
    return height * (shape if keeps_its_ranges(chart) else max(1.2, MOST_WIDENED * shape))


def cropped(chart: Chart) -> Chart:
    """A scene without axes, such as the 3-D box, less the room that it needs to turn on screen."""
    drawn = [m for m in chart.marks if isinstance(m, Points | Line | Area | Arrows | Labels)]
    if has_axes(chart) or chart.aspect is None or len(drawn) < len(chart.marks):
        return chart
    axes = []
    xs, ys = [mark.x for mark in drawn], [mark.y for mark in drawn]
    # Labels need more room beside the scene than above it.
    for axis, values, share in (chart.x, xs, 0.13), (chart.y, ys, 0.06):
        ends = [end(each) for each in values if len(each) for end in (np.min, np.max)]
        low, high = np.clip([min(ends, default=0), max(ends, default=0)], *axis.extent)
        margin = share * (axis.extent[1] - axis.extent[0])
        axes.append(replace(axis, extent=(low - margin, high + margin)))
    return replace(chart, x=axes[0], y=axes[1])


def with_side_room(chart: Chart) -> Chart:
    if chart.x.is_fixed or chart.y.is_fixed:
        return chart
    low, high = chart.x.extent
    room = SIDE_ROOM * (high - low)
    return replace(chart, x=replace(chart.x, extent=(low - room, high + room)))


def clear_of(chart: Chart, frame: Box, legend: Box) -> Chart | None:
    """With its range of y lengthened until a legend in a corner hides no data, if that can be."""
    low, high = ranges_in(chart, frame.width, frame.height)[1]
    on_top = frame.top - legend.top < legend.bottom - frame.bottom
    # A threshold has its text above it or below it.
    has_threshold = any(isinstance(mark, Threshold) for mark in chart.marks)
    gap = 12 if has_threshold else 5
    # A scale of percentages, or of names, cannot be made longer.
    is_fixed = chart.y.is_fixed or has_threshold or chart.y.ticks is not None
    for share in [0] if is_fixed else np.arange(0, 0.81, 0.05).tolist():
        extra = share * (high - low)
        extent = (chart.y.extent[0], high + extra) if on_top else (low - extra, chart.y.extent[1])
        trial = replace(chart, y=replace(chart.y, extent=extent)) if share else chart
        xs, ys = ranges_in(trial, frame.width, frame.height)
        left, right = np.interp([legend.left - 5, legend.right + 5], [frame.left, frame.right], xs)
        bottom, top = np.interp(
            [legend.bottom - gap, legend.top + gap], [frame.bottom, frame.top], ys
        )
        if not _has_data_in(chart, ((left, right), (bottom, top))):
            return trial
    return None


def _has_data_in(chart: Chart, box: Frame) -> bool:
    (left, right), (bottom, top) = box
    for mark in chart.marks:
        match mark:
            case Line(ink=Tone.FAINT):
                pass
            case Points() | Arrows() | Line() if len(within(mark.x, mark.y, box)):
                return True
            case Threshold() if bottom < mark.y < top:
                return True
            case Bars() if np.any(
                (mark.left < right)
                & (mark.right > left)
                & (mark.bottom < top)
                & (mark.top > bottom)
            ):
                return True
    return False
