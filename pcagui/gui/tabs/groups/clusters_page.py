"""In the Groups tab: clusters. Until some are chosen, it shows the tree's clearest cut."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.groups.clusters import dendrogram_chart
from pcagui.core.basics import Floats, Progress
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.panel import ChartPanel, Panel
from pcagui.gui.state.background_result import BackgroundResult, PendingError
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, explained, label, row, show_number, split
from pcagui.results.groups.clusters import (
    MOST_CLUSTERS,
    Clustering,
    Method,
    clusters_in,
    parse_clusters,
    tree_of,
)
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import Measure
from pcagui.text.message import in_context, message, tr
from pcagui.text.notes import InputError

METHODS = {Method.WARD: message("Ward"), Method.K_MEANS: message("K-means")}


def clusters_page(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    profiles = ChartPanel(workspace, theme, "cluster-profiles", zoomable=False)
    charts = split(DendrogramPanel(workspace, theme), profiles, shares=(56, 44))
    table = TablePanel(workspace, exporter, ["clusters"], "clusters_")
    return split(charts, table, stacked=True, shares=(58, 42))


def choose_clusters(workspace: Workspace, clusters: str | None) -> None:
    """They take the colours when they come, and give them back when they go."""
    if not (plan := workspace.plan):
        return
    colour_by = plan.view.colour_by
    if clusters is not None and plan.cut.clusters is None:
        colour_by = Measure.CLUSTER
    elif clusters is None and colour_by is Measure.CLUSTER:
        colour_by = None
    cut, view = replace(plan.cut, clusters=clusters), replace(plan.view, colour_by=colour_by)
    workspace.request(replace(plan, cut=cut, view=view))


class ClusterControls(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._suggested = BackgroundResult(
            workspace, lambda study, progress: len(clusters_in(study, progress).sizes)
        )
        self._suggested.changed.connect(self.sync)
        self.method = Choice(lambda _: self._choose(), characters=7)
        tip = tr("Ward’s method merges rows into a tree. K-means moves a set number of centres.")
        explained(self.method, tr("Method"), tip, id="cluster_method")
        self.count = QSpinBox(minimum=2, maximum=MOST_CLUSTERS)
        self.count.setKeyboardTracking(False)
        self.count.valueChanged.connect(lambda _: self._choose())
        explained(self.count, tr("Clusters"), tr("How many clusters"), id="cluster_count")
        self.used = QCheckBox(tr("Use as a label"))
        self.used.clicked.connect(self._choose)
        tip = tr("Colour the points by cluster, and add it to the scores. It follows each new fit.")
        explained(self.used, tr("Use as a label"), tip, id="use_clusters")
        parts = (
            self.method,
            label(in_context("how many", "Clusters"), "quiet"),
            self.count,
            self.used,
        )
        self.setLayout(row(*parts, spacing=8))

    def refresh(self, study: Study, plan: Plan) -> None:
        method, count = Method.WARD, self.count.value()
        with suppress(InputError, PendingError):  # The charts say why.
            if plan.cut.clusters is None:
                count = self._suggested.answer(study)
            else:
                method, count = parse_clusters(plan.cut.clusters)
        self.method.offer(list(METHODS), method, METHODS.__getitem__)
        show_number(self.count, count)
        self.used.setChecked(plan.cut.clusters is not None)

    def _choose(self, is_used: bool = True) -> None:
        method = self.method.values[self.method.currentIndex()]
        choose_clusters(self.workspace, f"{method}:{self.count.value()}" if is_used else None)


def _tree_and_heights(study: Study, progress: Progress) -> tuple[Chart, Floats]:
    chart = dendrogram_chart(study, progress)
    return chart, tree_of(study.fit, Clustering.of(study), progress)[:, 2]


class DendrogramPanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        tree = BackgroundResult(workspace, _tree_and_heights)
        super().__init__(workspace, theme, "dendrogram", zoomable=False, background=tree)
        self._tree = tree
        self._heights: Floats = np.zeros(0)
        self.view.threshold_dragged.connect(self._cut_at)

    def chart(self, study: Study) -> Chart:
        chart, self._heights = self._tree.answer(study)
        return chart

    def _cut_at(self, level: float) -> None:
        count = int(np.clip(1 + np.sum(self._heights > level), 2, MOST_CLUSTERS))
        choose_clusters(self.workspace, f"{Method.WARD}:{count}")
