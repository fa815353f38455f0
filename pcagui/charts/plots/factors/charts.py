"""The charts of this package, for `charts/catalogue.py`."""

from pcagui.charts.chart_kind import ChartKind

CHARTS: dict[str, ChartKind] = {}
