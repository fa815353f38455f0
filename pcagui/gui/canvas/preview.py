"""A figure as it will be on paper, drawn by the code that saves it."""

from dataclasses import dataclass, replace
from math import dist

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStyle, QWidget

from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import INCH, Page
from pcagui.core.basics import Progress
from pcagui.text.message import Message, message, tr
from pcagui.text.wording import paragraph

LONGER_SIDE = 1800
"""In pixels: enough for a large screen, so that a resize needs no new drawing."""


@dataclass(frozen=True)
class Proof:
    image: QImage
    page: Page
    remark: Message
    middles: list[tuple[float, float]]
    """Of each chart, as shares of the page's width and height from its top left corner."""


def draw_proof(figure: Figure, progress: Progress) -> Proof:
    from pcagui.files.export.figures.rendering import render

    page = figure.page
    dpi = INCH * LONGER_SIDE / max(page.width, page.height)
    picture = render(replace(figure, page=replace(page, dpi=dpi)), "png", progress)
    size = message(
        "{width:.0f} × {height:.0f} mm. PDF, SVG and EPS are sharp at any size; a PNG or TIFF has "
        "{across:,} × {down:,} pixels.",
        width=page.width,
        height=page.height,
        across=int(page.width * page.dpi / INCH),
        down=int(page.height * page.dpi / INCH),
    )
    remark = paragraph(size, *(note.message for note in picture.notes))
    return Proof(QImage.fromData(picture.data), page, remark, picture.middles)


class Preview(QWidget):
    pointed_at = Signal(int)
    """The chart that got a double click, or one with the right button."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("preview")
        self.setAccessibleName(tr("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()
        self._middles: list[tuple[float, float]] = []

    def show_proof(self, proof: Proof) -> None:
        self.image, self._middles = proof.image, proof.middles
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._point_at(event.pos())

    def _point_at(self, where: QPoint) -> None:
        if self._middles and (sheet := self._sheet()).contains(where):
            offset = where - sheet.topLeft()
            place = offset.x() / sheet.width(), offset.y() / sheet.height()
            distances = [dist(place, middle) for middle in self._middles]
            self.pointed_at.emit(distances.index(min(distances)))

    def _sheet(self) -> QRect:
        room = self.rect().adjusted(1, 1, -1, -1)
        size = self.image.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QStyle.alignedRect(self.layoutDirection(), Qt.AlignmentFlag.AlignCenter, size, room)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        sheet = self._sheet()
        # Scaling as it paints would skip pixels, and so roughen small text.
        smooth = Qt.TransformationMode.SmoothTransformation
        scaled = self.image.scaled(sheet.size() * self.devicePixelRatio(), mode=smooth)
        with QPainter(self) as painter:
            painter.drawImage(sheet, scaled)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(sheet.adjusted(-1, -1, 0, 0))
