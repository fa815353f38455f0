"""Every chart of a study, by its name in `fit --figure`."""

from collections.abc import Callable

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.data_view import data_chart
from pcagui.charts.plots.outliers import outliers_chart
from pcagui.charts.plots.pairs import pairs_chart
from pcagui.charts.plots.retention import accuracy_chart, rules_chart, time_chart, validation_chart
from pcagui.charts.plots.scores import biplot_chart, scores_chart
from pcagui.charts.plots.scree import scree_chart
from pcagui.charts.plots.three_d import three_d_chart
from pcagui.charts.plots.variables import circle_chart, loadings_chart, varimax_chart
from pcagui.core.basics import Progress
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.evaluation import evaluate_study
from pcagui.results.rotation import rotated_loadings
from pcagui.results.rules import apply_rules
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study

FIGURES: dict[str, Callable[[Study, Progress], Chart]] = {
    "data": lambda study, _: data_chart(study),
    "scree": lambda study, _: scree_chart(study),
    "scores": lambda study, _: scores_chart(study),
    "biplot": lambda study, _: biplot_chart(study),
    "circle": lambda study, _: circle_chart(study),
    "loadings": lambda study, _: loadings_chart(
        study, study.view.loadings or Loadings.EIGENVECTORS
    ),
    "varimax": lambda study, tell: varimax_chart(
        study, rotated_loadings(study.fit, study.analysis.count, progress=tell)
    ),
    "pairs": lambda study, _: pairs_chart(study),
    "3d": lambda study, _: three_d_chart(study),
    "outliers": lambda study, tell: outliers_chart(study, diagnose_study(study, tell)),
    "rules": lambda study, tell: rules_chart(study, apply_rules(study.fit, progress=tell)),
    "validation": lambda study, tell: validation_chart(
        study, apply_rules(study.fit, progress=tell)
    ),
    "accuracy": lambda study, tell: accuracy_chart(
        evaluate_study(study, tell), study.analysis.count
    ),
    "time": lambda study, tell: time_chart(evaluate_study(study, tell), study.analysis.count),
}
