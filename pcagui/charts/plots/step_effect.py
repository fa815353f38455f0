"""The table before and after a step: as curves, or as a box for each row or for each column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    Key,
    Line,
    Mark,
    Marker,
    Points,
    Targets,
    extent,
    origin_lines,
    point_size,
    segments,
)
from pcagui.charts.marks.palette import GROUP_COLOURS, Ink, Tone
from pcagui.charts.parts.captions import caption_of, with_share
from pcagui.charts.parts.column_marks import name_axis
from pcagui.charts.parts.column_places import ColumnPlaces, places_of
from pcagui.charts.parts.drawn_rows import marker_of
from pcagui.charts.parts.group_markers import GroupStyle
from pcagui.charts.parts.row_marks import row_legend
from pcagui.charts.plots.curves import MOST_CURVES, drawn_rows, rows_as_curves
from pcagui.core.basics import Floats, Indices, Progress
from pcagui.core.column_summary import ColumnSummary
from pcagui.core.fitting import fit_model
from pcagui.results.step_effect import around_step
from pcagui.steps.batch import Batch
from pcagui.steps.catalogue import parse_step
from pcagui.steps.reverse import Reverse
from pcagui.steps.step import Prepared, Step, units_after
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name

MOST_BOXES = 40
PERCENTILES = 5, 25, 50, 75, 95
BOX_HALF_WIDTH = 0.35
ABOUT_BOXES = message("Boxes hold the middle half, and whiskers 90%.")


@dataclass(frozen=True)
class Side:
    chart: Chart
    places: ColumnPlaces | None = None
    """If it has curves on an axis that can be cropped."""


def step_sides(study: Study, progress: Progress) -> tuple[Side, Side]:
    """Of the step that is chosen, or else of them all."""
    fit, place = study.fit, study.view.step
    step = None if place is None else parse_step(fit.recipe.steps[place])
    reversed_column = step.column if isinstance(step, Reverse) else None
    as_rows = _is_about_rows(study, step)
    as_curves = study.is_spectral or study.has_spectra
    if as_curves or isinstance(step, Batch):
        rows, sample = drawn_rows(study, MOST_CURVES)
    elif as_rows:
        rows, sample = drawn_rows(study, MOST_BOXES, whatever_their_length=True)
        rows = np.sort(rows)
    else:
        rows, sample = drawn_rows(study, 10 * MOST_CURVES)

    def side(title: Message, table: Prepared) -> Side:
        units = units_after(each.step for each in table.applied) or message("Value")
        names = list(map(study.plan.style.shown, table.names))
        if isinstance(step, Batch):
            return Side(_batches(study, table, step.column, title, sample))
        if as_curves:
            places = places_of(table, names)
            chart = rows_as_curves(study, rows, places, places.axis(), units, table.values)
            hint = message("Drag across to crop.") if table.axis else ""
            chart = replace(chart, title=title, caption=caption_of(sample), hint=hint)
            return Side(chart, places if table.axis else None)
        if as_rows:
            return Side(_row_boxes(study, rows, table, title, units, sample))
        own = [i for i, name in enumerate(table.names) if reversed_column in (None, name)]
        shown = [names[index] for index in own]
        chart = _boxes(table.values.T[own], shown, [Tone.MAIN] * len(own), units)
        return Side(replace(chart, title=title, caption=caption_of(ABOUT_BOXES, sample)))

    before, after = around_step(fit, place, rows)
    last = message("After") if fit.recipe.has_steps else message("All the rows")
    return side(message("Before"), before), side(last, after)


def _is_about_rows(study: Study, step: Step | None) -> bool:
    """A few columns each get a box, unless the step is one that evens out the rows."""
    if isinstance(step, Reverse):
        return False
    return len(study.dataset.analysed) > MOST_BOXES or bool(step and step.needs_whole_rows)


def _batches(
    study: Study, table: Prepared, label: str, title: Text, sample: Message | None
) -> Chart:
    """A batch's effect differs from column to column, so it shows only in a PCA of each side."""
    centred = np.nan_to_num(table.values - ColumnSummary.of([table.values]).means)
    model = fit_model(centred, leading=2).leading(2)
    if len(model) < 2:
        raise InputError(message("The batches are shown on two components, and there is one."))
    x, y = model.scores(centred).T
    batches = table.dataset.categories(table.dataset.index(label))
    present, codes = np.unique(batches.codes, return_inverse=True)
    markers = [Marker(place) for place in range(len(present))]
    style = GroupStyle.of(study.plan.style)
    names = [style.group_name(label, batches.levels[level]) for level in present]
    keys = [Key(name, marker) for name, marker in zip(names, markers, strict=True)]
    are_told_apart = len(keys) <= len(GROUP_COLOURS[style.palette])
    x_axis, y_axis = (
        Axis(with_share(component_name(index), model.ratios[index]), extent(scores))
        for index, scores in enumerate([x, y])
    )
    caption = message("Unscaled scores, coloured by {column}.", column=style.shown(label))
    marks: list[Mark] = [
        origin_lines(x_axis, y_axis),
        Points(x, y, markers, codes, point_size(len(x))),
    ]
    legend = keys if are_told_apart else []
    return Chart(title, x_axis, y_axis, marks, legend, caption_of(caption, sample))


def _row_boxes(
    study: Study, rows: Indices, table: Prepared, title: Text, units: Text, sample: Message | None
) -> Chart:
    names = [str(study.dataset.row_label(row)) for row in study.fit.rows[rows].tolist()]
    chart = _boxes(table.values, names, [marker_of(study, row).ink for row in rows], units)
    assert chart.targets is not None
    width = message("Of {columns:,} columns.", columns=len(table.columns))
    return replace(
        chart,
        title=title,
        caption=caption_of(ABOUT_BOXES, width, sample),
        legend=row_legend(study),
        targets=replace(chart.targets, positions=rows),
    )


def _boxes(series: Floats, names: Sequence[str], inks: Sequence[Ink], units: Text) -> Chart:
    levels = np.array([_percentiles(each) for each in series]).reshape(-1, len(PERCENTILES))
    low, lower, middle, upper, high = levels.T
    x = np.arange(float(len(names)))
    left, right = x - BOX_HALF_WIDTH, x + BOX_HALF_WIDTH
    marks: list[Mark] = [Line(*segments(np.c_[x, low], np.c_[x, high]), Tone.MUTED, 1, pairs=True)]
    for place, ink in enumerate(inks):
        own = slice(place, place + 1)
        if not np.isnan(middle[place]):
            marks.append(Bars(left[own], right[own], lower[own], upper[own], ink))
    medians = segments(np.c_[left, middle], np.c_[right, middle])
    marks.append(Line(*medians, Tone.TEXT, 1.5, pairs=True))

    def describe(box: int) -> list[Text]:
        return [names[box], message("Median: {value:.5g}", value=float(middle[box]))]

    known = levels[~np.isnan(levels)]
    y_axis = Axis(units, extent(known if known.size else np.zeros(1)))
    targets = Targets(x, np.nan_to_num(middle), describe)
    return Chart("", name_axis(names), y_axis, marks, targets=targets, id="boxes")


def _percentiles(values: Floats) -> Floats:
    known = values[~np.isnan(values)]
    return np.percentile(known, PERCENTILES) if len(known) else np.full(len(PERCENTILES), np.nan)
