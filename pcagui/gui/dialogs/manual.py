"""The manual's own pages, in a window, with no network."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from pcagui.files.examples import RESOURCES
from pcagui.gui.widgets import STRETCH, button, column, row
from pcagui.text.message import tr

MANUAL = RESOURCES.parent / "docs"
SIZE = 900, 680
WIDEST_PICTURE = 820
CELL_PADDING = 4


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Guide"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = _Pages()
        back = button(tr("Previous page"), self.pages.backward, id="manual_back")
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        close = button(tr("Close"), self.close, id="manual_close")
        self.setLayout(column(self.pages, row(back, STRETCH, close), margin=8))
        self.resize(*SIZE)
        # Translators: the page that the manual opens on. Leave it, unless your language has one.
        self.pages.setSource(QUrl.fromLocalFile(MANUAL / tr("guide.md")))


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Guide"))
        self.document().setDocumentMargin(16)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._arrive)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        path = Path(self.source().resolved(QUrl(name)).toLocalFile())
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return _with_plain_bars(path.read_text("utf-8"))
        picture = QImage(path)
        width = min(picture.width(), WIDEST_PICTURE)
        return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            self.setSource(self.source().resolved(link))

    def _arrive(self, address: QUrl) -> None:
        """Qt gives the headings of Markdown no anchors, and its tables no padding."""
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(CELL_PADDING)
                table.setFormat(look)
        # Otherwise the paragraphs that Qt had yet to lay out would never be.
        self.document().markContentsDirty(0, self.document().characterCount())
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == address.fragment():
                self.moveCursor(QTextCursor.MoveOperation.End)  # So that it comes to the top.
                self.setTextCursor(QTextCursor(block))
                return
            block = block.next()


def _with_plain_bars(markdown: str) -> str:
    """Qt shows the backslash that keeps a bar inside a table's cell, if that bar is in code."""
    return markdown.replace("\\|", "\N{DIVIDES}")


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
