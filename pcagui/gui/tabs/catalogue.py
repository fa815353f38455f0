"""The tabs, in their order."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.panels.panel import Deferred
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.figure_tab import FigurePanel
from pcagui.gui.tabs.groups_tab import groups_tab
from pcagui.gui.tabs.outliers_tab import outliers_tab
from pcagui.gui.tabs.overview import overview_tab
from pcagui.gui.tabs.prepare_tab import has_preparation, prepare_tab
from pcagui.gui.tabs.retention_tab import retention_tab
from pcagui.gui.tabs.table_tab import TablePanel
from pcagui.gui.tabs.three_d_tab import pairs_tab
from pcagui.gui.tabs.variables_tab import variables_tab
from pcagui.gui.theme import Theme
from pcagui.text.message import tr


def make_tabs(workspace: Workspace, theme: Theme, exporter: Exporter) -> QTabWidget:
    tabs = QTabWidget(documentMode=True)

    def add(id: str, title: str, page: QWidget) -> None:
        page.setObjectName(f"{id}_tab")
        tabs.addTab(page, title)

    def later(build: Callable[[Workspace, Theme], QWidget]) -> QWidget:
        return Deferred(partial(build, workspace, theme))

    add("overview", tr("Overview"), overview_tab(workspace, theme))
    add("variables", tr("Variables"), Deferred(partial(variables_tab, workspace, theme, exporter)))
    add("pairs", tr("Pairs and 3-D"), later(pairs_tab))
    add("groups", tr("Groups"), Deferred(partial(groups_tab, workspace, theme, exporter)))
    add("outliers", tr("Outliers"), Deferred(partial(outliers_tab, workspace, theme, exporter)))
    add("retention", tr("How many?"), later(retention_tab))
    add("table", tr("Table"), Deferred(partial(TablePanel, workspace, exporter)))
    add("figure", tr("Figure"), Deferred(partial(FigurePanel, workspace, exporter)))
    add("prepare", tr("Prepare"), later(prepare_tab))

    def offer_preparation() -> None:
        """Most tables have no use for that tab, so it is hidden until one has."""
        last, study = tabs.count() - 1, workspace.study
        is_wanted = tabs.currentIndex() == last or bool(study and has_preparation(study))
        if is_wanted != tabs.isTabVisible(last):
            tabs.setTabVisible(last, is_wanted)

    def leave_if_idle() -> None:
        if tabs.currentIndex() == tabs.count() - 1 and not (
            workspace.study and has_preparation(workspace.study)
        ):
            tabs.setCurrentIndex(0)

    workspace.opened.connect(leave_if_idle)
    workspace.changed.connect(offer_preparation)
    tabs.currentChanged.connect(offer_preparation)
    offer_preparation()
    return tabs
