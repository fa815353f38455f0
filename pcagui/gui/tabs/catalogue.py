"""The tabs, in their order."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.panel import Deferred
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.overview import overview_tab
from pcagui.gui.theme import Theme
from pcagui.text.message import message

TITLES = {
    "overview": message("Overview"),
    "variables": message("Variables"),
    "pairs": message("Pairs and 3-D"),
    "groups": message("Groups"),
    "outliers": message("Outliers"),
    "retention": message("How many?"),
    "table": message("Table"),
    "figure": message("Figure"),
    "prepare": message("Prepare"),
}


def _tab(id: str, workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    """Each is imported only here, when it is first shown, which keeps the launch short."""
    match id:
        case "variables":
            from pcagui.gui.tabs.variables_tab import variables_tab

            return variables_tab(workspace, theme, exporter)
        case "pairs":
            from pcagui.gui.tabs.three_d_tab import pairs_tab

            return pairs_tab(workspace, theme)
        case "groups":
            from pcagui.gui.tabs.groups_tab import groups_tab

            return groups_tab(workspace, theme, exporter)
        case "outliers":
            from pcagui.gui.tabs.outliers_tab import outliers_tab

            return outliers_tab(workspace, theme, exporter)
        case "retention":
            from pcagui.gui.tabs.retention_tab import retention_tab

            return retention_tab(workspace, theme)
        case "table":
            from pcagui.gui.tabs.table_tab import TablePanel

            return TablePanel(workspace, exporter)
        case "figure":
            from pcagui.gui.tabs.figure_tab import FigurePanel

            return FigurePanel(workspace, exporter)
        case _:
            from pcagui.gui.tabs.prepare_tab import prepare_tab

            return prepare_tab(workspace, theme)


def make_tabs(workspace: Workspace, theme: Theme, exporter: Exporter) -> QTabWidget:
    tabs = QTabWidget(documentMode=True)
    for id, title in TITLES.items():
        build = partial(_tab, id, workspace, theme, exporter)
        page = overview_tab(workspace, theme) if id == "overview" else Deferred(build)
        page.setObjectName(f"{id}_tab")
        tabs.addTab(page, str(title))

    def offer_preparation() -> None:
        """Most tables have no use for that tab, so it is hidden until one has."""
        last, study = tabs.count() - 1, workspace.study
        is_wanted = tabs.currentIndex() == last or bool(study and study.has_preparation)
        if is_wanted != tabs.isTabVisible(last):
            tabs.setTabVisible(last, is_wanted)

    def leave_if_idle() -> None:
        if tabs.currentIndex() == tabs.count() - 1 and not (
            workspace.study and workspace.study.has_preparation
        ):
            tabs.setCurrentIndex(0)

    workspace.opened.connect(leave_if_idle)
    workspace.changed.connect(offer_preparation)
    tabs.currentChanged.connect(offer_preparation)
    offer_preparation()
    return tabs
