"""The components against the labels: all of them as a heat map, and one pair in full."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, FixedText, Line, Mark, extent, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.group_markers import GroupStyle, largest_groups
from pcagui.charts.parts.heat_map import heat_map
from pcagui.charts.parts.row_marks import row_legend, row_marks, row_targets
from pcagui.charts.plots.scores import component_axis
from pcagui.core.basics import Floats, Indices, Progress
from pcagui.data.dataset import Categories
from pcagui.results.groups.associations import Associations, associations, label_test
from pcagui.results.groups.labels import label_of
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.wording import component_name, shortened

MOST_LABELS, MOST_COMPONENTS, MOST_BOXES = 8, 8, 20
STARS_BELOW = 0.05, 0.01, 0.001
HALF_BOX = 0.32


def mapped_labels(found: Associations) -> list[int]:
    """Those with the largest R², in their own order."""
    strengths = np.nan_to_num(found.r2[:, :MOST_COMPONENTS]).max(axis=1)
    return sorted(np.argsort(-strengths, kind="stable")[:MOST_LABELS].tolist())


def associations_in(study: Study, progress: Progress) -> Associations:
    return associations(study.fit, study.analysis.count, progress=progress)


def associations_chart(study: Study, found: Associations) -> Chart:
    shown = mapped_labels(found)
    r2, p = found.r2[shown, :MOST_COMPONENTS], found.p[shown, :MOST_COMPONENTS]
    names = [study.plan.style.shown(found.labels[place]) for place in shown]
    components = [component_name(index) for index in range(r2.shape[1])]

    def describe(row: int, column: int) -> list[Text]:
        pair = _pair_title(column, shortened(names[row]))
        return [pair, _result(r2[row, column], p[row, column])]

    texts = [["" if np.isnan(value) else f"{value:.2f}" for value in line] for line in r2]
    chart = heat_map(message("Components against labels"), r2, names, components, describe, texts)
    stars = [
        FixedText(column + 0.5, len(r2) - row - 0.5, "*" * count, Tone.TEXT, (0.5, -0.25))
        for (row, column), value in np.ndenumerate(p)
        if (count := sum(bool(value < limit) for limit in STARS_BELOW))
    ]
    (labels, count), (all_labels, kept) = r2.shape, found.r2.shape
    closest = message("The {shown} closest of {total:,} labels.", shown=labels, total=all_labels)
    first = message("The first {shown} of {total:,} components.", shown=count, total=kept)
    return replace(
        chart,
        marks=[*chart.marks, *stars],
        caption=caption_of(
            message("R², with * for p < 0.05, ** < 0.01, *** < 0.001."),
            closest if labels < all_labels else None,
            first if count < kept else None,
        ),
        hint=message("Click a cell."),
        id="associations",
    )


def association_chart(study: Study, found: Associations) -> Chart:
    """The current component against the label that colours the points, or else its closest."""
    fit, component, name = study.fit, study.view.current, study.view.colour
    if name is None or name not in found.labels:
        closeness = np.nan_to_num(found.r2[:, min(component, found.r2.shape[1] - 1)])
        name = found.labels[int(np.argmax(closeness))]
    label, style = label_of(fit, fit.dataset.index(name)), study.plan.style
    r2, p = label_test(fit, label, fit.whitened.on(component)[fit.fitted, None].astype(np.float64))
    positions = np.flatnonzero(fit.fitted)[label.known]
    y, part = study.analysis.scores(component)[positions], None
    if isinstance(label.values, Categories):
        sizes = np.bincount(label.values.codes)
        levels = label.values.levels
        largest = largest_groups(sizes, MOST_BOXES)
        groups = GroupStyle.of(style)
        largest.sort(key=lambda code: groups.place(label.name, levels[code]))
        places = np.full(len(sizes), -1)
        places[largest] = np.arange(len(largest))
        is_drawn = places[label.values.codes] >= 0
        boxes, y, positions = places[label.values.codes][is_drawn], y[is_drawn], positions[is_drawn]
        x = boxes + np.random.default_rng(0).uniform(-0.7, 0.7, len(y)) * HALF_BOX
        ticks = [(float(places[code]), groups.group_name(name, levels[code])) for code in largest]
        x_axis = Axis(style.shown(name), (-0.6, len(largest) - 0.4), ticks, subject=name)
        over: Mark = _boxes(y, boxes)
        if len(largest) < len(sizes):
            part = message(
                "The {shown} largest of {groups:,} groups.", shown=len(largest), groups=len(sizes)
            )
    else:
        x = label.values
        x_axis = Axis(style.shown(name), extent(x), subject=name)
        over = _trend(x, y)
    # The axis says what the colours would.
    legend = [key for key in row_legend(study) if key.column not in (name, "") or key.hidden]
    return Chart(
        _pair_title(component, style.shown(name)),
        x_axis,
        component_axis(study.analysis, component, extent(y)),
        [*row_marks(study, x, y, positions), over],
        legend,
        caption_of(_result(r2[0], p[0]), part),
        targets=row_targets(study, x, y, (None, component_name(component)), positions),
        id="association",
    )


def _boxes(values: Floats, groups: Indices) -> Line:
    """Tukey's: the quartiles, and whiskers to the last values within 1.5 boxes of them."""
    starts, ends = [], []
    for group in range(int(groups.max()) + 1):
        own = values[groups == group]
        low, middle, high = np.quantile(own, [0.25, 0.5, 0.75])
        near = own[(own >= low - 1.5 * (high - low)) & (own <= high + 1.5 * (high - low))]
        left, right = group - HALF_BOX, group + HALF_BOX
        starts += [(left, low), (left, middle), (left, high), (left, low), (right, low)]
        ends += [(right, low), (right, middle), (right, high), (left, high), (right, high)]
        starts += [(group, low), (group, high)]
        ends += [(group, near.min(initial=low)), (group, near.max(initial=high))]
    return Line(*segments(starts, ends), Tone.TEXT, width=1.2, pairs=True)


def _trend(x: Floats, y: Floats) -> Line:
    along = (x - x.mean()) / np.ptp(x)
    slope = along @ (y - y.mean()) / (along @ along)
    ends = [np.argmin(x), np.argmax(x)]
    return Line(x[ends], y.mean() + slope * along[ends], Tone.TEXT, width=1.2)


def _pair_title(component: int, label: str) -> Message:
    return message("{component} against {label}", component=component_name(component), label=label)


def _result(r2: float, p: float) -> Message:
    if np.isnan(p):
        return message("Nothing is left to test.")
    if p < STARS_BELOW[-1]:
        return message("R² = {r2:.2f}, p < 0.001.", r2=float(r2))
    return message("R² = {r2:.2f}, p = {p:.3f}.", r2=float(r2), p=float(p))
