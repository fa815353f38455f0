"""Which rows are odd, and which variables make them so."""

import numpy as np

from pcagui.charts.marks import (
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
from pcagui.charts.palette import Tone
from pcagui.charts.rows import row_labels, row_legend, row_marks, row_targets
from pcagui.charts.variables import by_variable
from pcagui.core.basics import InputError
from pcagui.study.diagnostics import NO_Q, Diagnostics, blame
from pcagui.study.study import Study
from pcagui.study.wording import counted, shortened

MOST_NAMED = 8


def outliers_chart(study: Study, found: Diagnostics) -> Chart:
    if found.problem:
        raise InputError(found.problem)
    fit, level = study.fit, f"{100 * study.view.confidence:g}%"
    zero, kept = np.zeros(1), counted(study.analysis.count, "component")
    x_axis = Axis(
        f"Hotelling’s T²: distance within {kept}", extent(zero, 1.1 * found.t2, found.t2_limit)
    )
    y_axis = Axis("Q: squared distance from the model", extent(zero, found.q, found.q_limit))
    marks: list[Mark] = []
    keys, counts = [], []
    for rows, ink, whose in (
        (fit.fitted, Tone.CONTRAST, "fitted"),
        (~fit.fitted, Tone.MUTED, "other"),
    ):
        if rows.any():
            first = int(np.argmax(rows))
            marks.append(upright_line(found.t2_limit[first], y_axis, ink))
            marks.append(level_line(found.q_limit[first], x_axis, ink))
            which = "" if fit.fitted.all() else f", {whose} rows"
            keys.append(Key(f"{level} limits{which}", Marker(ink, Symbol.DASH)))
            counts.append(f"{np.sum(found.flagged & rows):,} of {rows.sum():,} {whose} rows")
    flagged = np.flatnonzero(found.flagged)
    worst = flagged[np.argsort(-found.excess[flagged])[:MOST_NAMED]].tolist()
    chance = f"{100 * (1 - study.view.confidence**2):.2g}%"
    return Chart(
        "T² and Q",
        x_axis,
        y_axis,
        [
            *marks,
            *row_marks(study, found.t2, found.q),
            *row_labels(study, found.t2, found.q, worst),
        ],
        legend=[*row_legend(study), *keys],
        caption=f"Past a limit: {', '.join(counts)} ({chance} by chance). {found.remark}".strip(),
        targets=row_targets(study, found.t2, found.q, ("T²", "Q")),
    )


def blame_chart(study: Study, position: int, measure: str) -> Chart:
    """`measure` is "T²" or "Q"."""
    fit, count = study.fit, study.analysis.count
    if measure == "Q" and count >= fit.model.most_components:
        raise InputError(NO_Q)
    parts = blame(fit, count, position)[measure == "Q"]
    name = shortened(fit.dataset.row_title(int(fit.rows[position])))
    title = f"{name}: {measure} = {np.sum(parts**2):.4g}"
    return by_variable(study, title, "signed root of its part", [(measure, parts)])
