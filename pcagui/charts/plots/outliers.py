"""Which rows are odd, and which variables make them so."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    Key,
    Mark,
    Marker,
    Symbol,
    extent,
    level_line,
    power_ticks,
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.column_places import column_places
from pcagui.charts.parts.row_marks import (
    about_names,
    row_labels,
    row_legend,
    row_marks,
    row_targets,
    short_row_title,
)
from pcagui.charts.plots.variables import by_variable
from pcagui.core.basics import Floats
from pcagui.results.diagnostics import (
    NO_Q,
    Diagnostics,
    distance_contributions,
    usual_contributions,
)
from pcagui.study.study import Study
from pcagui.study.view import LoadingStyle
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError

MOST_NAMED = 8
FARTHEST_LINEAR = 10


def outliers_chart(study: Study, found: Diagnostics) -> Chart:
    if found.problem:
        raise InputError(found.problem)
    fit = study.fit
    x_title = plural(
        "Hotelling’s T²: distance within {count:,} component",
        "Hotelling’s T²: distance within {count:,} components",
        study.analysis.count,
    )
    y_title = message("Q: squared distance from the model")
    x_axis, x, x_limit = distance_scale(x_title, found.t2, found.t2_limit)
    y_axis, y, y_limit = distance_scale(y_title, found.q, found.q_limit)
    level = f"{100 * study.view.confidence:g}%"
    if fit.fitted.all():
        kinds = [(fit.fitted, Tone.CONTRAST, message("{level} limits", level=level))]
    else:
        kinds = [
            (fit.fitted, Tone.CONTRAST, message("{level} limits, fitted rows", level=level)),
            (~fit.fitted, Tone.MUTED, message("{level} limits, other rows", level=level)),
        ]
    marks: list[Mark] = []
    keys = []
    for rows, ink, name in kinds:
        if rows.any():
            first = int(np.argmax(rows))
            marks.append(upright_line(x_limit[first], y_axis, ink))
            marks.append(level_line(y_limit[first], x_axis, ink))
            keys.append(Key(name, Marker(ink, Symbol.DASH, dashed=True)))
    warning = None
    if 2 * study.analysis.count > fit.model.n_samples:
        warning = message("Odd rows hide in so many components: keep fewer.")
    return Chart(
        message("T² and Q"),
        x_axis,
        y_axis,
        [
            *marks,
            *row_marks(study, x, y),
            *row_labels(study, x, y, found.farthest(MOST_NAMED)),
        ],
        legend=[*row_legend(study), *keys],
        caption=caption_of(
            warning, rows_past_a_limit(study, found), found.remark, about_names(study)
        ),
        targets=row_targets(study, x, y, ("T²", "Q"), readings=(found.t2, found.q)),
        id="outliers",
    )


def rows_past_a_limit(study: Study, found: Diagnostics) -> Message:
    fitted, others = found.flagged[study.fit.fitted], found.flagged[~study.fit.fitted]
    of_fitted = plural(
        "{past:,} of {count:,} fitted row",
        "{past:,} of {count:,} fitted rows",
        len(fitted),
        past=int(fitted.sum()),
    )
    of_others = plural(
        "{past:,} of {count:,} other row",
        "{past:,} of {count:,} other rows",
        len(others),
        past=int(others.sum()),
    )
    chance = f"{100 * (1 - study.view.confidence**2):.2g}%"
    if len(fitted) and len(others):
        return message(
            "Past a limit: {fitted}, {others}. About {chance} is normal.",
            fitted=of_fitted,
            others=of_others,
            chance=chance,
        )
    rows = of_fitted if len(fitted) else of_others
    return message("Past a limit: {rows}. About {chance} is normal.", rows=rows, chance=chance)


def distance_scale(title: Text, values: Floats, limits: Floats) -> tuple[Axis, Floats, Floats]:
    """An axis, and the places of the values and of the limits on it.

    It is logarithmic where a few far rows would press the others into a corner.
    """
    if not values.max() > FARTHEST_LINEAR * limits.max() > 0:
        return Axis(title, extent(np.zeros(1), 1.1 * values, limits)), values, limits
    places = np.log10(np.maximum(values, 1e-3 * limits.min()))
    limit_places = np.log10(limits)
    low, high = extent(places, limit_places)
    return (
        Axis(message("{title} (log scale)", title=title), (low, high), power_ticks(low, high)),
        places,
        limit_places,
    )


def contributions_chart(study: Study, position: int, measure: str) -> Chart:
    """`measure` is "T²" or "Q"."""
    fit, count = study.fit, study.analysis.count
    if measure == "Q" and count >= fit.model.most_components:
        raise InputError(NO_Q)
    t2_parts, q_parts = distance_contributions(fit, count, position)
    parts = q_parts if measure == "Q" else t2_parts
    row_title = short_row_title(fit, position)
    title = message(
        "{row}: {measure} = {value:.4g}",
        row=row_title,
        measure=measure,
        value=float(np.sum(parts**2)),
    )
    model, row = fit.model, fit.values[position]

    def extra_lines(column: int) -> list[Text]:
        mean = float(model.mean[column])
        deviation = float(model.spread[column] * model.divisor[column])
        return [
            message("This row: {value:.5g}", value=float(row[column])),
            message("Mean ± SD: {mean:.5g} ± {deviation:.3g}", mean=mean, deviation=deviation),
        ]

    # A page may have no titles, so the axis names the row too.
    meaning = message("signed root of its part, for {row}", row=row_title)
    chart = by_variable(study, title, meaning, [(measure, parts)], extra_lines)
    if study.loading_style is LoadingStyle.CURVES:
        chart = _over_normal_rows(chart, study, measure)
    return replace(chart, id="q-contributions" if measure == "Q" else "t2-contributions")


def _over_normal_rows(chart: Chart, study: Study, measure: str) -> Chart:
    confidence = study.view.confidence
    t2_range, q_range = usual_contributions(
        study.source or study.fit, study.analysis.count, confidence
    )
    low, high = q_range if measure == "Q" else t2_range
    band = column_places(study).band(low, high, Tone.MUTED, 0.25)
    usual = message("{percent:g}% of the fitted rows", percent=100 * confidence)
    return replace(
        chart,
        y=replace(chart.y, extent=extent(np.array(chart.y.extent), low, high, margin=0.02)),
        marks=[*band, *chart.marks],
        legend=[Key(usual, Marker(Tone.FAINT, Symbol.SQUARE))],
    )
