"""Lines and markers that can be seen from the back of a hall."""

from dataclasses import replace

from pcagui.charts.marks.chart import Arrows, Chart, Line, Mark, Points


def bolder(chart: Chart, times: float) -> Chart:
    def bold(mark: Mark) -> Mark:
        if isinstance(mark, Points):
            return replace(mark, size=times * mark.size)
        if isinstance(mark, Line | Arrows):
            return replace(mark, width=times * mark.width)
        return mark

    return chart if times == 1 else replace(chart, marks=list(map(bold, chart.marks)))
