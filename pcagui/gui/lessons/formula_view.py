"""Paint a formula at the size of the lesson's text."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pcagui.gui.theme import Theme
from pcagui.lessons.formula import Glyph
from pcagui.text.message import tr

MOVE, LINE, QUADRATIC, CUBIC = 1, 2, 3, 4
"""matplotlib's codes. Each point of a curve has its curve's code."""
TYPE_SIZE = 1.3
"""Times the height of a line of text."""


class FormulaView(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("formula")
        self.setAccessibleName(tr("Formula"))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._theme = theme
        self._glyphs: list[tuple[QPainterPath, Glyph]] = []
        self._bounds = QRectF()

    def show_formula(self, glyphs: Sequence[Glyph], source: str) -> None:
        self._glyphs = [(_outline(glyph), glyph) for glyph in glyphs]
        self._bounds = QRectF()
        for outline, _ in self._glyphs:
            self._bounds |= outline.boundingRect()
        self.setAccessibleDescription(source)
        self.setVisible(bool(glyphs))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        size = self._bounds.size() * TYPE_SIZE * self.fontMetrics().height()
        return size.toSize() + QSize(4, 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        """It shrinks if it has too little room."""
        room = QRectF(self.rect()).adjusted(2, 2, -2, -2)
        scale = min(room.width() / self._bounds.width(), room.height() / self._bounds.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(room.center())
            painter.scale(scale, scale)
            painter.translate(-self._bounds.center())
            for outline, glyph in self._glyphs:
                painter.fillPath(outline, QColor(self._theme.palette.lettering(glyph.ink)))


def _outline(glyph: Glyph) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    points = (QPointF(x, -y) for x, y in glyph.points.tolist())
    codes = iter(glyph.codes.tolist())
    for code, point in zip(codes, points, strict=False):
        if code == MOVE:
            path.moveTo(point)
        elif code == LINE:
            path.lineTo(point)
        elif code == QUADRATIC:
            next(codes)
            path.quadTo(point, next(points))
        elif code == CUBIC:
            next(codes), next(codes)
            path.cubicTo(point, next(points), next(points))
        else:
            path.closeSubpath()
    return path
