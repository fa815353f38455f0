"""Which rows are odd, and which variables make them so."""

from math import ceil, floor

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
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.row_marks import row_labels, row_legend, row_marks, row_targets
from pcagui.charts.plots.variables import by_variable
from pcagui.core.basics import Floats
from pcagui.results.diagnostics import NO_Q, Diagnostics, distance_contributions
from pcagui.study.study import Study
from pcagui.text.notes import InputError
from pcagui.text.old_wording import counted
from pcagui.text.wording import shortened

MOST_NAMED = 8
FARTHEST_LINEAR = 20


def outliers_chart(study: Study, found: Diagnostics) -> Chart:
    if found.problem:
        raise InputError(found.problem)
    fit, level = study.fit, f"{100 * study.view.confidence:g}%"
    kept = counted(study.analysis.count, "component")
    x_axis, x, x_limit = _scale(f"Hotelling’s T²: distance within {kept}", found.t2, found.t2_limit)
    y_axis, y, y_limit = _scale("Q: squared distance from the model", found.q, found.q_limit)
    marks: list[Mark] = []
    keys, counts = [], []
    for rows, ink, whose in (
        (fit.fitted, Tone.CONTRAST, "fitted"),
        (~fit.fitted, Tone.MUTED, "other"),
    ):
        if rows.any():
            first = int(np.argmax(rows))
            marks.append(upright_line(x_limit[first], y_axis, ink))
            marks.append(level_line(y_limit[first], x_axis, ink))
            which = "" if fit.fitted.all() else f", {whose} rows"
            keys.append(Key(f"{level} limits{which}", Marker(ink, Symbol.DASH)))
            counts.append(f"{np.sum(found.flagged & rows):,} of {rows.sum():,} {whose} rows")
    flagged = np.flatnonzero(found.flagged)
    worst = flagged[np.argsort(-found.excess[flagged])[:MOST_NAMED]].tolist()
    chance = f"{100 * (1 - study.view.confidence**2):.2g}%"
    caption = f"Past a limit: {', '.join(counts)} ({chance} by chance). {found.remark}".strip()
    if 2 * study.analysis.count > fit.model.n_samples:
        caption = f"Odd rows hide in so many components: keep fewer. {caption}"
    return Chart(
        "T² and Q",
        x_axis,
        y_axis,
        [
            *marks,
            *row_marks(study, x, y),
            *row_labels(study, x, y, worst),
        ],
        legend=[*row_legend(study), *keys],
        caption=caption,
        targets=row_targets(study, x, y, ("T²", "Q"), readings=(found.t2, found.q)),
    )


def _scale(title: str, values: Floats, limits: Floats) -> tuple[Axis, Floats, Floats]:
    """Logarithmic where a few far rows would press the others into a corner."""
    if not values.max() > FARTHEST_LINEAR * limits.max() > 0:
        return Axis(title, extent(np.zeros(1), 1.1 * values, limits)), values, limits
    places, bars = np.log10(np.maximum(values, 1e-3 * limits.min())), np.log10(limits)
    low, high = extent(places, bars)
    ticks = [(power, f"{10.0**power:g}") for power in range(ceil(low), floor(high) + 1)]
    return Axis(f"{title} (log scale)", (low, high), ticks), places, bars


def contributions_chart(study: Study, position: int, measure: str) -> Chart:
    """`measure` is "T²" or "Q"."""
    fit, count = study.fit, study.analysis.count
    if measure == "Q" and count >= fit.model.most_components:
        raise InputError(NO_Q)
    parts = distance_contributions(fit, count, position)[measure == "Q"]
    name = shortened(str(fit.dataset.row_title(int(fit.rows[position]))))
    title = f"{name}: {measure} = {np.sum(parts**2):.4g}"
    model, row = fit.model, fit.values[position]

    def more(column: int) -> str:
        usual = f"{model.mean[column]:.5g} ± {model.spread[column] * model.divisor[column]:.3g}"
        return f"\nThis row: {row[column]:.5g}\nMean ± SD: {usual}"

    return by_variable(study, title, "signed root of its part", [(measure, parts)], more)
