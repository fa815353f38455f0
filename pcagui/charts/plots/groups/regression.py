"""Regression on the components: its error against their count, and predicted against observed."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Key, Line, Marker, Symbol, extent, level_line
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.row_marks import row_legend, row_marks, row_targets
from pcagui.charts.plots.retention import BEST, best_mark, count_chart, value_at
from pcagui.core.basics import Floats, Progress
from pcagui.results.groups.regression import observed, predicted, regressed_label, validate
from pcagui.study.study import Study
from pcagui.text.message import Text, message, plural

CEILING = 2
"""Of the error of the mean. With nearly as many components as rows, the error can soar."""


def regression_chart(study: Study, progress: Progress) -> Chart:
    name = regressed_label(study)
    found = validate(study.fit, name, progress=progress)
    errors, best = found.errors, int(np.argmin(found.errors)) + 1
    top = max(min(errors.max(), CEILING * max(found.baseline, errors.min())), found.baseline)
    without = message("Mean alone: {error:.3g}", error=found.baseline)
    chart = count_chart(
        message("Error in predicting {label}", label=study.plan.style.shown(name)),
        Axis(message("RMSECV"), (0, 1.08 * top)),
        errors,
        lambda error: message("RMSECV {error:.4g}", error=error),
        study.analysis.count,
        best_mark(errors, best, value_at(f"{errors[best - 1]:.3g}", best)),
        [Key(without, Marker(Tone.TEXT, Symbol.DASH)), BEST],
        _error_as_kept(errors, study.analysis.count),
    )
    baseline = level_line(found.baseline, chart.x, Tone.TEXT, dashed=False)
    return replace(chart, marks=[baseline, *chart.marks], id="regression")


def _error_as_kept(errors: Floats, kept: int) -> Text:
    if kept > len(errors):
        return ""
    return plural(
        "On the {count:,} kept component, RMSECV is {error:.3g}.",
        "On the {count:,} kept components, RMSECV is {error:.3g}.",
        kept,
        error=float(errors[kept - 1]),
    )


def predictions_chart(study: Study, progress: Progress) -> Chart:
    fit, name = study.fit, regressed_label(study)
    estimates, numbers = predicted(study, progress), observed(fit, name)
    positions = np.flatnonzero(~np.isnan(numbers))
    x, y, is_fitted = numbers[positions], estimates[positions], fit.fitted[positions]
    reach, shown = extent(x, y), study.plan.style.shown(name)
    caption = plural(
        "On {count:,} component, the RMSE of the fitted rows is {error:.3g}.",
        "On {count:,} components, the RMSE of the fitted rows is {error:.3g}.",
        study.analysis.count,
        error=_root_mean_square((x - y)[is_fitted]),
    )
    others = None
    if not is_fitted.all():
        error = _root_mean_square((x - y)[~is_fitted])
        others = message("That of the others is {error:.3g}.", error=error)
    equality = Line(np.array(reach), np.array(reach), Tone.MUTED, width=1, dashed=True)
    return Chart(
        message("Predicted against observed"),
        Axis(message("Observed {label}", label=shown), reach, subject=f"observed {name}"),
        Axis(message("Predicted {label}", label=shown), reach, subject=f"predicted {name}"),
        [equality, *row_marks(study, x, y, positions)],
        row_legend(study, positions),
        caption_of(caption, others),
        targets=row_targets(study, x, y, (None, "ŷ"), positions),
        id="predictions",
    )


def _root_mean_square(values: Floats) -> float:
    return float(np.hypot.reduce(values, initial=0) / np.sqrt(len(values)))
