"""Show an unexpected exception, and let the window live on."""

import traceback

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from pcagui.gui.widgets import STRETCH, button, column, label, row
from pcagui.text.message import tr
from pcagui.version import __version__


class ProblemDialog(QDialog):
    def __init__(self, parent: QWidget, error: BaseException) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Something went wrong"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        report = f"pcagui {__version__}\n{''.join(traceback.format_exception(error))}"
        details = QPlainTextEdit(readOnly=True)
        details.setPlainText(report)
        details.setAccessibleName(tr("Details"))
        details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        apology = tr("This is a fault in pcagui, not in your data. Your analysis is still open.")
        self.copy = button(
            tr("Copy details"), lambda: QGuiApplication.clipboard().setText(report), id="copy"
        )
        buttons = row(STRETCH, self.copy, button(tr("Close"), self.close, id="close"))
        self.setLayout(column(label(apology, wrap=True), details, buttons, margin=12))
        self.resize(680, 380)


def show_problem(parent: QWidget, error: BaseException) -> None:
    """One dialog at a time: a fault in a paint would otherwise open them without end."""
    if not any(dialog.isVisible() for dialog in parent.findChildren(ProblemDialog)):
        ProblemDialog(parent, error).show()
