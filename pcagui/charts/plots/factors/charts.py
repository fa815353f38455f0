"""The charts of this package, for `charts/catalogue.py`."""

from pcagui.charts.chart_kind import ChartKind
from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.factors import correlations, ranking, rotated_scores
from pcagui.core.basics import Progress
from pcagui.study.study import Study


def _rotated_scores(study: Study, progress: Progress) -> Chart:
    return rotated_scores.rotated_scores_chart(study, rotated_scores.rotated_plane(study, progress))


CHARTS = {
    "correlation-matrix": ChartKind(correlations.correlation_chart, correlations.TITLE, slow=True),
    "rotated-scores": ChartKind(
        _rotated_scores, rotated_scores.TITLE, slow=True, components=2, has_rows=True
    ),
    "ranking": ChartKind(ranking.ranking_chart, ranking.TITLE, slow=True),
}
