"""Every chart of a study, declared once for `fit --figure` and for the report."""

from functools import partial

from pcagui.charts.chart_kind import ChartKind, ReportSection
from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.certainty import loading_intervals_chart, variance_intervals_chart
from pcagui.charts.plots.control import control_chart
from pcagui.charts.plots.curves import curves_chart
from pcagui.charts.plots.data_view import data_chart
from pcagui.charts.plots.factors.charts import CHARTS as FACTOR_CHARTS
from pcagui.charts.plots.groups.charts import CHARTS as GROUP_CHARTS
from pcagui.charts.plots.outliers import contributions_chart, outliers_chart
from pcagui.charts.plots.pairs import pairs_chart
from pcagui.charts.plots.retention import accuracy_chart, rules_chart, time_chart, validation_chart
from pcagui.charts.plots.row_view import row_chart
from pcagui.charts.plots.scores import biplot_chart, scores_chart
from pcagui.charts.plots.scree import scree_chart
from pcagui.charts.plots.three_d import three_d_chart
from pcagui.charts.plots.variables import circle_chart, loadings_chart, varimax_chart
from pcagui.core.basics import Progress
from pcagui.results.certainty import intervals_of
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.evaluation import evaluate_study
from pcagui.results.monitoring import chosen_position
from pcagui.results.rotation import rotated_loadings
from pcagui.results.rules import rules_of
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.text.message import in_context, message


def _row(study: Study, progress: Progress) -> Chart:
    return row_chart(study, study.fit.position(study.view.row) or 0)


def _loadings(study: Study, progress: Progress) -> Chart:
    return loadings_chart(study, study.view.loadings or Loadings.EIGENVECTORS)


def _varimax(study: Study, progress: Progress) -> Chart:
    rotated = rotated_loadings(study.fit, study.analysis.count, progress=progress)
    return varimax_chart(study, rotated)


def _outliers(study: Study, progress: Progress) -> Chart:
    return outliers_chart(study, diagnose_study(study, progress))


def _contributions(measure: str, study: Study, progress: Progress) -> Chart:
    return contributions_chart(study, chosen_position(study, progress), measure)


def _control(study: Study, progress: Progress) -> Chart:
    return control_chart(study, diagnose_study(study, progress))


def _variance_intervals(study: Study, progress: Progress) -> Chart:
    return variance_intervals_chart(study, intervals_of(study, progress))


def _loading_intervals(study: Study, progress: Progress) -> Chart:
    return loading_intervals_chart(study, intervals_of(study, progress))


def _rules(study: Study, progress: Progress) -> Chart:
    return rules_chart(study, rules_of(study, progress))


def _validation(study: Study, progress: Progress) -> Chart:
    return validation_chart(study, rules_of(study, progress))


def _accuracy(study: Study, progress: Progress) -> Chart:
    return accuracy_chart(evaluate_study(study, progress), study.analysis.count, study.plan.style)


def _time(study: Study, progress: Progress) -> Chart:
    return time_chart(evaluate_study(study, progress), study.analysis.count)


BASIC_CHARTS = {
    "data": ChartKind(lambda study, _: data_chart(study), message("Data"), has_rows=True),
    "row": ChartKind(_row, message("Row")),
    "curves": ChartKind(lambda study, _: curves_chart(study), message("Curves"), has_rows=True),
    "scree": ChartKind(
        lambda study, _: scree_chart(study),
        in_context("scree plot", "Variance"),
        report=ReportSection.VARIANCE,
    ),
    "scores": ChartKind(
        lambda study, _: scores_chart(study),
        message("Scores"),
        report=ReportSection.SCORES,
        components=2,
        has_rows=True,
    ),
    "biplot": ChartKind(
        lambda study, _: biplot_chart(study),
        message("Biplot"),
        report=ReportSection.VARIABLES,
        needs_plane=True,
        components=2,
        has_rows=True,
    ),
    "circle": ChartKind(
        lambda study, _: circle_chart(study),
        message("Correlation circle"),
        needs_plane=True,
        components=2,
    ),
    "loadings": ChartKind(
        _loadings, message("Loadings"), report=ReportSection.VARIABLES, components=1
    ),
    "varimax": ChartKind(_varimax, message("Varimax"), slow=True, needs_plane=True, components=1),
    "pairs": ChartKind(
        lambda study, _: pairs_chart(study), message("Pairs"), needs_plane=True, has_rows=True
    ),
    "3d": ChartKind(lambda study, _: three_d_chart(study), message("3-D"), has_rows=True),
    "outliers": ChartKind(
        _outliers, message("T² and Q"), slow=True, report=ReportSection.OUTLIERS, has_rows=True
    ),
    "control": ChartKind(_control, message("Control chart"), slow=True, has_rows=True),
    "t2-contributions": ChartKind(
        partial(_contributions, "T²"), message("Parts of {measure}", measure="T²"), slow=True
    ),
    "q-contributions": ChartKind(
        partial(_contributions, "Q"), message("Parts of {measure}", measure="Q"), slow=True
    ),
    "rules": ChartKind(_rules, message("Each component against the rules"), slow=True),
    "validation": ChartKind(_validation, message("Cross-validation"), slow=True),
    "accuracy": ChartKind(_accuracy, message("Accuracy"), slow=True),
    "time": ChartKind(_time, message("Time to predict"), slow=True),
}
INTERVAL_CHARTS = {
    "variance-intervals": ChartKind(
        _variance_intervals, message("Intervals of the variances"), slow=True
    ),
    "loading-intervals": ChartKind(
        _loading_intervals, message("Intervals of the loadings"), slow=True, components=1
    ),
}
CHARTS = {**BASIC_CHARTS, **INTERVAL_CHARTS, **FACTOR_CHARTS, **GROUP_CHARTS}
"""By id, which is the chart's name in `--figure` and the `id` of the Chart that is made."""
