"""The About box, and the licences that it leads to."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from pcagui.files.licences import all_licences
from pcagui.gui.widgets import STRETCH, button, column, label, row, split
from pcagui.text.message import tr
from pcagui.version import __version__


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About pcagui"))
        self.setObjectName("about")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        paragraphs = [
            f"pcagui {__version__}",
            tr("See and understand principal component analysis."),
            tr(
                "Example data: iris by R. A. Fisher, wine by M. Forina and others, "
                "digits by E. Alpaydin and C. Kaynak, "
                "penguins by K. Gorman and Palmer Station LTER."
            ),
            tr("pcagui uses Qt, under the GNU Lesser General Public License, version 3."),
        ]
        words = label("\n\n".join(paragraphs), wrap=True)
        words.setMinimumWidth(60 * self.fontMetrics().averageCharWidth())
        licences = button(tr("Licences…"), lambda: LicencesDialog(self).open(), id="licences")
        ok = button(tr("OK"), self.accept, id="ok")
        ok.setDefault(True)
        self.setLayout(column(words, row(licences, STRETCH, ok), margin=16, spacing=16))
        ok.setFocus()


class LicencesDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Licences"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        licences = all_licences()
        self.names = QListWidget()
        self.names.setAccessibleName(tr("Data and libraries"))
        self.names.addItems([tr("Example data"), *(licence.name for licence in licences[1:])])
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(tr("Licence"))
        self.names.currentRowChanged.connect(lambda at: self.text.setPlainText(str(licences[at])))
        self.names.setCurrentRow(0)
        panes = split(self.names, self.text, shares=(1, 4))
        close = button(tr("Close"), self.accept, id="close")
        self.setLayout(column(panes, row(STRETCH, close), margin=12))
        self.resize(900, 560)


def show_about(parent: QWidget) -> None:
    AboutDialog(parent).open()
