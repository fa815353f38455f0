"""Give a finished chart the user's own texts, ranges and label places.

Each is stored under a key that says what it was chosen for, so that a title written for PC1 never
stands on PC3.
"""

from dataclasses import replace
from typing import Literal

from pcagui.charts.marks.chart import Axis, Chart, Key, Labels, Mark
from pcagui.charts.parts.captions import caption_of
from pcagui.core.geometry import within
from pcagui.study.style import LegendPlace, Style
from pcagui.text.message import Message, Text, plural

Side = Literal["x", "y"]
SHARE = "{share}"
"""Stands for the share of the variance in a stored title, which so stays true after a new fit."""


def styled(chart: Chart, style: Style) -> Chart:
    shown = replace(
        chart,
        title=style.text(title_key(chart), chart.title),
        caption=style.text(caption_key(chart), chart.caption),
        x=_axis(chart, "x", style),
        y=_axis(chart, "y", style),
        legend=[_key(key, style) for key in chart.legend],
        legend_place=legend_place(chart, style),
        marks=[_pinned(mark, chart, style) for mark in chart.marks],
    )
    if (shown.x.extent, shown.y.extent) == (chart.x.extent, chart.y.extent):
        return shown
    caption = style.text(caption_key(chart), caption_of(_cut_off(shown), chart.caption))
    return replace(shown, aspect=None, caption=caption)


def legend_place(chart: Chart, style: Style) -> LegendPlace:
    return dict(style.legend_places).get(chart.id, style.legend)


def title_key(chart: Chart) -> str:
    return f"title:{chart.id}"


def caption_key(chart: Chart) -> str:
    return f"caption:{chart.id}"


def heading_key(column: str) -> str:
    return f"legend:{column}"


def axis_title_key(chart: Chart, side: Side) -> str:
    """A component or a column has one title in every chart."""
    axis: Axis = getattr(chart, side)
    return f"axis:{axis.subject}" if axis.subject else f"axis:{range_key(chart, side)}"


def range_key(chart: Chart, side: Side) -> str:
    axis: Axis = getattr(chart, side)
    title = axis.title.id if isinstance(axis.title, Message) else axis.title
    return f"{chart.id}:{side}:{axis.subject or title}"


def pin_key(chart: Chart, label_id: str) -> str:
    return f"{chart.id}:{chart.x.subject}:{chart.y.subject}:{label_id}"


def as_stored(title: str, axis: Axis) -> str:
    return title.replace(str(axis.share), SHARE) if axis.share else title


def _axis(chart: Chart, side: Side, style: Style) -> Axis:
    axis: Axis = getattr(chart, side)
    title: Text | None = dict(style.texts).get(axis_title_key(chart, side))
    if isinstance(title, str) and axis.share:
        title = title.replace(SHARE, str(axis.share))
    extent = dict(style.ranges).get(range_key(chart, side), axis.extent)
    title = axis.title if title is None else title
    return replace(axis, title=title, extent=extent, is_fixed=extent != axis.extent)


def _key(key: Key, style: Style) -> Key:
    if not key.column:
        return key
    return replace(key, heading=style.text(heading_key(key.column), key.heading))


def _pinned(mark: Mark, chart: Chart, style: Style) -> Mark:
    if not isinstance(mark, Labels):
        return mark
    pins = dict(style.pins)
    keys = {id: pin_key(chart, id) for id in mark.ids} if pins else {}
    return replace(mark, pins={id: pins[key] for id, key in keys.items() if key in pins})


def _cut_off(chart: Chart) -> Message | None:
    targets = chart.targets
    if targets is None or targets.x is None or targets.y is None:
        return None
    outside = len(targets.x) - len(within(targets.x, targets.y, (chart.x.extent, chart.y.extent)))
    if not outside:
        return None
    return plural(
        "{count:,} point lies outside the axes.", "{count:,} points lie outside the axes.", outside
    )
