"""What a chart asks of the shape of its frame."""

from math import ceil

from pcagui.charts.marks.chart import Bars, Chart


def shape_of(chart: Chart) -> float | None:
    """The width of its ranges over their height, if its aspect is fixed."""
    (left, right), (bottom, top) = chart.x.extent, chart.y.extent
    return chart.aspect and chart.aspect * (right - left) / (top - bottom)


def has_axes(chart: Chart) -> bool:
    return chart.x.ticks != () or chart.y.ticks != ()


def keeps_its_ranges(chart: Chart) -> bool:
    """A correlation cannot pass 1, so the circle's axes should not run far beyond."""
    return chart.id == "circle"


def bars_named(chart: Chart) -> int:
    has_bars = any(isinstance(mark, Bars) for mark in chart.marks)
    return len(chart.y.ticks or ()) if has_bars else 0


def bar_lines(chart: Chart, ems: float) -> int:
    """About how many lines the bars' names need, in a cell that is so many ems wide."""
    if not (bars := bars_named(chart)):
        return 0
    longest = max(len(str(name)) for _, name in chart.y.ticks or ())
    return bars * ceil(min(longest, 200) / ems)
