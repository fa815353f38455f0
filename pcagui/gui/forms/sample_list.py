"""For a transposed file, a tick for each of its own columns that is a sample."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pcagui.data.dataset import Role
from pcagui.gui.widgets import explained
from pcagui.text.message import tr


class SampleList(QListWidget):
    chosen = Signal(object)
    """The new role of the changed column, by name."""

    def __init__(self) -> None:
        super().__init__()
        tip = tr("Untick a column of the file that is no sample")
        explained(self, tr("Samples"), tip, id="samples")
        self.setUniformItemSizes(True)
        self._names: list[str] = []
        self.itemChanged.connect(self._choose)

    def show_columns(self, file_columns: Mapping[str, bool]) -> None:
        with QSignalBlocker(self):
            if list(file_columns) != self._names:
                self._names = list(file_columns)
                self.clear()
                self.addItems(self._names)
            for row, is_sample in enumerate(file_columns.values()):
                state = Qt.CheckState.Checked if is_sample else Qt.CheckState.Unchecked
                self.item(row).setCheckState(state)

    def _choose(self, item: QListWidgetItem) -> None:
        is_sample = item.checkState() is Qt.CheckState.Checked
        self.chosen.emit({item.text(): Role.ANALYSED if is_sample else Role.IGNORED})
