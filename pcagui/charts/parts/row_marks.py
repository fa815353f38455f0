"""What the plots with one point for each row have in common."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Key,
    Labels,
    Mark,
    Marker,
    Points,
    Symbol,
    Targets,
    point_size,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import (
    named_value,
    short_name,
)
from pcagui.charts.parts.colouring import colouring, status_group
from pcagui.charts.parts.group_markers import GroupStyle
from pcagui.core.basics import Floats, Indices, Mask
from pcagui.data.dataset import Role
from pcagui.study.fit import Fit, Status
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.wording import shortened

LABELS_READ_OUT = 5
MOST_NAMED = 2000
MOST_NAMED_UNASKED = 12
DIMMED = 0.26
"""Of the usual opacity, for the rows outside a selection."""
STATUS_KEYS = {
    Status.EXCLUDED: Key(message("Excluded"), Marker(Tone.MUTED, hollow=True)),
    Status.NEW: Key(message("New rows"), Marker(Tone.MUTED, Symbol.CROSS)),
    Status.SET_ASIDE: Key(message("Set aside"), Marker(Tone.MUTED, Symbol.STAR, hollow=True)),
}
MOST_COPIED = 50_000


def row_marks(
    study: Study, x: Floats, y: Floats, positions: Indices | None = None, shrink: float = 1
) -> list[Mark]:
    """A point for each row of the fit, or for each of `positions`, marked as the View asks."""
    fit, colours = study.fit, colouring(study)
    rows = slice(None) if positions is None else positions
    codes = colours.codes[rows]
    size, usual_opacity = shrink * row_size(study, len(x)), study.plan.style.opacity
    shown = np.ones(len(x), bool) if colours.shown is None else colours.shown[rows]

    def layers(chosen: Mask, opacity: float) -> list[Mark]:
        if fit.fitted.all():
            return [_some(Points(x, y, colours.markers, codes, size, opacity), chosen)]
        hollow = [replace(marker, hollow=True) for marker in colours.markers]
        crosses = [Marker(_visible(marker), Symbol.CROSS) for marker in colours.markers]
        stars = [Marker(marker.ink, Symbol.STAR, hollow=True) for marker in colours.markers]
        larger = max(size, 5) + 3
        styles = (colours.markers, size), (hollow, max(size, 7)), (crosses, larger), (stars, larger)
        return [
            _some(Points(x, y, markers, codes, each, opacity), chosen & (fit.status[rows] == kind))
            for kind, (markers, each) in zip(Status, styles, strict=True)
        ]

    if len(study.view.selection) > 1:
        selected = _selected(study)[rows] & shown
        return layers(shown, DIMMED * usual_opacity) + layers(selected, 1)
    return layers(shown, usual_opacity)


def row_size(study: Study, count: int) -> float:
    return study.plan.style.point_size or point_size(count)


def _visible(marker: Marker) -> Ink:
    """New rows often have no label, and must still stand out."""
    return Tone.TEXT if isinstance(marker.ink, Tone) else marker.ink


def _some(points: Points, chosen: Mask) -> Points:
    count = np.count_nonzero(chosen)
    if count == len(chosen):
        return points
    part = replace(points, only=chosen)
    return part if count > MOST_COPIED else part.copied_out()


def _selected(study: Study) -> Mask:
    selected = np.zeros(len(study.fit.rows), bool)
    selected[study.fit.positions(study.view.selection)] = True
    return selected


def row_labels(study: Study, x: Floats, y: Floats, notable: Sequence[int] = ()) -> list[Mark]:
    """Names for the rows that the user picked, a small selection, and `notable` rows.

    If all are asked for, the outermost come first.
    """
    fit, shown = study.fit, colouring(study).shown
    selected = fit.positions(study.view.selection)
    chosen = list(notable)
    if len(selected) <= MOST_NAMED_UNASKED:
        chosen = selected.tolist() + chosen
    chosen = fit.positions(study.view.named_rows)[:MOST_NAMED].tolist() + chosen
    asked_for = sum(shown is None or bool(shown[p]) for p in set(chosen))
    if study.view.row_names:
        chosen += _outermost(x, y).tolist()
    chosen = [p for p in dict.fromkeys(chosen) if shown is None or shown[p]]
    rows = fit.rows[chosen].tolist()
    names = [fit.dataset.row_label(row) for row in rows]
    ids = [f"row {row + 1}" for row in rows]
    labels = Labels(x[chosen], y[chosen], names, Tone.TEXT, scale=0.85, ids=ids, rows=rows)
    return [replace(labels, optional_from=asked_for)] if chosen else []


def about_names(study: Study) -> Message | None:
    return message("Rows are named where there is room.") if study.view.row_names else None


def _outermost(x: Floats, y: Floats) -> Indices:
    """As many points as can be named, the farthest from the middle first."""
    across, up = ((values - values.mean()) / (np.ptp(values) or 1) for values in (x, y))
    remoteness = across**2 + up**2
    farthest = np.argpartition(-remoteness, min(MOST_NAMED, len(x)) - 1)[:MOST_NAMED]
    return farthest[np.argsort(-remoteness[farthest])]


def row_legend(study: Study, positions: Indices | None = None) -> list[Key]:
    """A status is keyed if some row has it, of all or of the `positions` that are plotted."""
    fit, colours = study.fit, colouring(study)
    keys = list(colours.legend)
    rows = slice(None) if positions is None else positions
    present = () if fit.fitted.all() else np.unique(fit.status[rows][~fit.fitted[rows]]).tolist()
    for status in map(Status, present):
        group = status_group(status)
        hidden = group in study.view.hidden_groups
        unused = colours.shown is not None and not colours.shown[fit.status == status].any()
        keys.append(replace(STATUS_KEYS[status], group=group, hidden=hidden, unused=unused))
    return keys


def row_targets(
    study: Study,
    x: Floats,
    y: Floats,
    names: tuple[str | None, str | None] = (None, None),
    positions: Indices | None = None,
    readings: tuple[Floats, Floats] | None = None,
) -> Targets:
    """The rows that are on show. A read-out gives each coordinate that has a name in `names`.

    `readings` has the values to give for each row of the fit, if they are not `x` and `y`.
    """
    fit, dataset = study.fit, study.dataset
    style = GroupStyle.of(study.plan.style)
    shown = colouring(study).shown
    if shown is not None:
        kept = np.flatnonzero(shown if positions is None else shown[positions])
        x, y = x[kept], y[kept]
        positions = kept if positions is None else positions[kept]

    def describe(target: int) -> list[Text]:
        position = target if positions is None else int(positions[target])
        row = int(fit.rows[position])
        facts = []
        for index in dataset.having(Role.LABEL)[:LABELS_READ_OUT]:
            column = dataset.columns[index].name
            facts.append((style.shown(column), style.group_name(column, dataset.cell(row, index))))
        values = [each[position] for each in readings] if readings else [x[target], y[target]]
        coordinates = zip(names, values, strict=True)
        facts += [(name, f"{value:.5g}") for name, value in coordinates if name]
        lines = (named_value(shortened(name), shortened(text)) for name, text in facts)
        return [_title_with_status(fit, position), *lines]

    return Targets(x, y, describe, positions)


def short_row_title(fit: Fit, position: int) -> Text:
    return short_name(fit.dataset.row_title(int(fit.rows[position])))


def _title_with_status(fit: Fit, position: int) -> Text:
    """The row's title, with its status unless it was fitted."""
    title = short_row_title(fit, position)
    if fit.fitted[position]:
        return title
    if fit.status[position] == Status.NEW:
        return message("{row} (new)", row=title)
    if fit.status[position] == Status.SET_ASIDE:
        return message("{row} (set aside)", row=title)
    return message("{row} (excluded)", row=title)
