"""The Groups tab: how the components go with the labels, clusters, and regression."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.switch import Page, Switch
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.groups.clusters_page import ClusterControls, clusters_page
from pcagui.gui.tabs.groups.labels_page import labels_page
from pcagui.gui.tabs.groups.regression_page import RegressionControls, regression_page
from pcagui.gui.theme import Theme
from pcagui.text.message import message


def groups_tab(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    labels = Page(
        "labels_page",
        message("Labels"),
        message("Which label does a component follow?"),
        partial(labels_page, workspace, theme, exporter),
    )
    clusters = Page(
        "clusters_page",
        message("Clusters"),
        message("Find groups of similar rows"),
        partial(clusters_page, workspace, theme, exporter),
        controls=ClusterControls(workspace),
    )
    regression = Page(
        "regression_page",
        message("Regression"),
        message("Predict a label of numbers from the components"),
        partial(regression_page, workspace, theme, exporter),
        controls=RegressionControls(workspace),
    )
    return Switch(workspace, [labels, clusters, regression])
