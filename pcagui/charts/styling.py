"""Give a finished chart the user's own texts, ranges and label places.

Each is stored under a key that says what it was chosen for, so that a title written for PC1 never
stands on PC3, nor a range in grams on standardised scores.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pcagui.charts.marks.chart import Axis, Chart, Key, Labels, Mark
from pcagui.charts.parts.captions import caption_of
from pcagui.core.geometry import within
from pcagui.study.plan import Plan
from pcagui.study.style import LegendPlace, Style
from pcagui.text.message import Message, Text, message, plural

Side = Literal["x", "y"]
Live = Mapping[str, Text]
"""The program's own words, by the placeholders that stand for them in a stored text.

What the user keeps of them so stays true after a new fit. The longest comes first.
"""


def styled(chart: Chart, plan: Plan) -> Chart:
    style = plan.style
    x, y = _axis(chart, "x", plan), _axis(chart, "y", plan)
    shown = replace(
        chart,
        title=own_text(style, title_key(chart), live_words(chart.title)),
        caption=own_text(style, caption_key(chart), live_words(chart.caption)),
        x=x,
        y=y,
        legend=[_key(key, style) for key in chart.legend],
        legend_place=legend_place(chart, style),
        marks=[_pinned(mark, chart, style) for mark in chart.marks],
    )
    if not (x.is_fixed or y.is_fixed):
        return shown
    caption = shown.caption
    if dict(style.texts).get(caption_key(chart)) != "":
        distorted = message("The two scales differ.") if chart.aspect else None
        caption = caption_of(_cut_off(shown), distorted, caption)
    return replace(shown, aspect=None, caption=caption)


def live_words(usual: Text, axis: Axis | None = None) -> Live:
    shares = {"{standing}": axis.standing, "{share}": axis.share} if axis else {}
    return {"{usual}": usual, **shares}


def own_text(style: Style, key: str, live: Live) -> Text:
    stored = dict(style.texts).get(key)
    if stored is None:
        return live["{usual}"]
    return re.sub("|".join(map(re.escape, live)), lambda match: str(live[match[0]]), stored)


def as_stored(text: str, live: Live) -> str | None:
    """None if it is the usual text."""
    if text == str(live["{usual}"]):
        return None
    # Of two placeholders for the same words, the plainer one comes later, and wins.
    placeholders = {str(words): name for name, words in live.items() if str(words)}
    if not placeholders:
        return text
    return re.sub("|".join(map(re.escape, placeholders)), lambda m: placeholders[m[0]], text)


def legend_place(chart: Chart, style: Style) -> LegendPlace:
    return dict(style.legend_places).get(chart.id, style.legend)


def title_key(chart: Chart) -> str:
    return f"title:{_subject(chart)}"


def caption_key(chart: Chart) -> str:
    return f"caption:{chart.id}"


def heading_key(column: str) -> str:
    return f"legend:{column}"


def axis_title_key(chart: Chart, side: Side) -> str:
    """A component or a column has one title in every chart."""
    axis: Axis = getattr(chart, side)
    return f"axis:{axis.subject or _axis_of(chart, side)}"


def range_key(chart: Chart, side: Side, plan: Plan) -> str:
    steps = ",".join(map(str, plan.recipe.pipeline.steps))
    whitened = "whitened" if plan.cut.whiten else ""
    return f"{_axis_of(chart, side)}:{steps}:{plan.recipe.scale}:{whitened}"


def pin_key(chart: Chart, label_id: str) -> str:
    return f"{_subject(chart)}:{label_id}"


def _subject(chart: Chart) -> str:
    return f"{chart.id}:{chart.x.subject}:{chart.y.subject}"


def _axis_of(chart: Chart, side: Side) -> str:
    axis: Axis = getattr(chart, side)
    title = axis.title.id if isinstance(axis.title, Message) else axis.title
    return f"{chart.id}:{side}:{axis.subject or title}"


def _axis(chart: Chart, side: Side, plan: Plan) -> Axis:
    axis: Axis = getattr(chart, side)
    title = own_text(plan.style, axis_title_key(chart, side), live_words(axis.title, axis))
    ranges = dict(plan.style.ranges)
    if not ranges or (own := ranges.get(range_key(chart, side, plan))) is None:
        return replace(axis, title=title)
    low, high = (usual if end is None else end for end, usual in zip(own, axis.extent, strict=True))
    if low >= high:  # The data have moved past the one end that was set.
        return replace(axis, title=title)
    return replace(axis, title=title, extent=(low, high), is_fixed=True)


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
