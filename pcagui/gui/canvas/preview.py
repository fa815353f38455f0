"""A figure as it will be on paper, drawn by the code that saves it."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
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
    return Proof(QImage.fromData(picture.data), page, remark)


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("preview")
        self.setAccessibleName(tr("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        room = self.rect().adjusted(1, 1, -1, -1)
        size = self.image.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        centre = Qt.AlignmentFlag.AlignCenter
        sheet: QRect = QStyle.alignedRect(self.layoutDirection(), centre, size, room)
        # Scaling as it paints would skip pixels, and so roughen small text.
        smooth = Qt.TransformationMode.SmoothTransformation
        scaled = self.image.scaled(size * self.devicePixelRatio(), mode=smooth)
        with QPainter(self) as painter:
            painter.drawImage(sheet, scaled)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(sheet.adjusted(-1, -1, 0, 0))
