"""The charts of this package, for `charts/catalogue.py`."""

from pcagui.charts.chart_kind import ChartKind
from pcagui.charts.plots.groups.associations import (
    association_chart,
    associations_chart,
    associations_in,
)
from pcagui.charts.plots.groups.clusters import dendrogram_chart, profiles_chart
from pcagui.charts.plots.groups.regression import predictions_chart, regression_chart
from pcagui.text.message import message

CHARTS = {
    "associations": ChartKind(
        lambda study, progress: associations_chart(study, associations_in(study, progress)),
        message("Components against labels"),
        slow=True,
    ),
    "association": ChartKind(
        lambda study, progress: association_chart(study, associations_in(study, progress)),
        message("One component against a label"),
        slow=True,
        components=1,
        has_rows=True,
    ),
    "dendrogram": ChartKind(dendrogram_chart, message("Dendrogram"), slow=True),
    "cluster-profiles": ChartKind(profiles_chart, message("Cluster profiles"), slow=True),
    "regression": ChartKind(regression_chart, message("Error of the regression"), slow=True),
    "predictions": ChartKind(
        predictions_chart, message("Predicted against observed"), slow=True, has_rows=True
    ),
}
