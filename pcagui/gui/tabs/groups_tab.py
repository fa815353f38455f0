"""The Groups tab: how the components go with the labels, clusters, and regression."""

from PySide6.QtWidgets import QWidget

from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme


def groups_tab(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    return QWidget()
