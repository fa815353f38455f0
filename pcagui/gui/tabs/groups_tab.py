"""The Groups tab: how the components go with the labels, clusters, and regression."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QStackedWidget, QWidget

from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.panel import Deferred
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.clusters_page import ClusterControls, clusters_page
from pcagui.gui.tabs.labels_page import labels_page
from pcagui.gui.tabs.regression_page import RegressionControls, regression_page
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, column, explained, holding, row
from pcagui.text.message import message

PAGES = {
    "labels": (labels_page, message("Labels"), message("Which label does a component follow?")),
    "clusters": (clusters_page, message("Clusters"), message("Find groups of similar rows")),
    "regression": (
        regression_page,
        message("Regression"),
        message("Predict a label of numbers from the components"),
    ),
}


def groups_tab(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    pages = QStackedWidget()
    switch = QButtonGroup(pages)
    controls = {"clusters": ClusterControls(workspace), "regression": RegressionControls(workspace)}

    def show(id: str) -> None:
        pages.setCurrentIndex(list(PAGES).index(id))
        for name, panel in controls.items():
            panel.setVisible(name == id)

    for id, (build, title, tip) in PAGES.items():
        pages.addWidget(Deferred(partial(build, workspace, theme, exporter)))
        choice = explained(QRadioButton(str(title)), title, tip, id=f"show_{id}")
        choice.clicked.connect(lambda *_, id=id: show(id))
        switch.addButton(choice)
    bar = row(row(*switch.buttons(), spacing=12), *controls.values(), STRETCH, spacing=32)
    bar.setContentsMargins(10, 0, 0, 0)
    bar.addStrut(controls["regression"].sizeHint().height())  # So that the page does not jump.
    layout = column(bar, pages, spacing=6)
    layout.setStretch(1, 1)
    tab = holding(layout)
    switch.buttons()[0].click()
    return tab
