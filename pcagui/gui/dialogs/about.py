"""The About box."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from pcagui.text.message import tr
from pcagui.version import __version__


def show_about(parent: QWidget) -> None:
    paragraphs = [
        f"pcagui {__version__}",
        tr("See and understand principal component analysis."),
        tr(
            "Example data: iris by R. A. Fisher, wine by M. Forina and others, "
            "digits by E. Alpaydin and C. Kaynak, penguins by K. Gorman and Palmer Station LTER."
        ),
    ]
    text = "\n\n".join(paragraphs)
    box = QMessageBox(QMessageBox.Icon.NoIcon, tr("About pcagui"), text, parent=parent)
    box.setObjectName("about")
    ok = box.addButton(QMessageBox.StandardButton.Ok)
    ok.setText(tr("OK"))
    ok.setObjectName("ok")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
