"""All the labels of a chart, so that they make room for one another."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath

from pcagui.charts.marks.chart import Chart, Labels
from pcagui.charts.marks.label_layout import Placed, lay_out
from pcagui.charts.marks.palette import Palette
from pcagui.charts.marks.short_names import distinctly_cut
from pcagui.gui.canvas.painting import CENTRED
from pcagui.gui.canvas.surface import Surface, colour
from pcagui.text.wording import shortened

MOST_CHARACTERS = 28


class ChartLabels:
    def __init__(self, chart: Chart, palette: Palette, font: QFont) -> None:
        self._chart, self._palette, self._font = chart, palette, font
        self._laid_out_for: Surface | None = None
        self.placed: list[Placed] = []

    def follow(self, before: "ChartLabels", surface: Surface) -> bool:
        """Keep each label where it was beside its mark: quicker than a layout, and steadier.

        It gives False, and does nothing, unless they are the same labels on as large a surface.
        """
        old_marks, marks = _label_marks(before._chart), _label_marks(self._chart)
        same = list(map(_identity, old_marks)) == list(map(_identity, marks))
        old = before._laid_out_for
        if not (same and old and (old.width, old.height) == (surface.width, surface.height)):
            return False
        successors = dict(zip(old_marks, marks, strict=True))
        self.placed = []
        for each in before.placed:
            mark = successors[each.labels]
            anchor = surface.pixels(mark.x[each.index], mark.y[each.index])[0]
            step = anchor - each.anchor
            leader = None if each.leader is None else each.leader + step
            moved = replace(each, anchor=anchor, centre=each.centre + step, leader=leader)
            text = mark.texts[each.index]
            words = each.text if text == each.labels.texts[each.index] else str(text)
            self.placed.append(replace(moved, labels=mark, text=words))
        self._laid_out_for = surface
        return True

    def fit_to(self, surface: Surface) -> None:
        if surface != self._laid_out_for:
            self._laid_out_for = surface
            metrics = QFontMetricsF(self._font)
            self.placed = lay_out(
                self._chart,
                surface.pixels,
                lambda text: (metrics.horizontalAdvance(text) + 4, metrics.height() - 1),
                np.array([[0, 0], [surface.width, surface.height]]),
                words=partial(distinctly_cut, cut=partial(shortened, length=MOST_CHARACTERS)),
            )

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in self.placed:
            rect = QRectF(*(each.centre - each.size / 2), *each.size)
            if each.leader is not None:
                painter.setPen(colour(self._palette.lettering(each.labels.ink), 0.6))
                painter.drawLine(QPointF(*each.anchor), QPointF(*each.leader))
            if each.over_ink:
                backing = QPainterPath()
                backing.addRoundedRect(rect.adjusted(0, 1, 0, -1), 3, 3)
                painter.fillPath(backing, colour(self._palette.paper, 0.7))
            painter.setPen(colour(self._palette.lettering(each.labels.ink)))
            font = QFont(self._font)
            font.setPointSizeF(each.labels.scale * font.pointSizeF())
            font.setItalic(each.labels.italic)
            painter.setFont(font)
            painter.drawText(rect, CENTRED, each.text)


def _identity(labels: Labels) -> object:
    """The texts may differ, as those of changing values do."""
    return len(labels.x), labels.ids, labels.pins


def _label_marks(chart: Chart) -> list[Labels]:
    return [mark for mark in chart.marks if isinstance(mark, Labels)]
