"""The items that stand for a chart's marks in a view box, at rest or gliding."""

from collections import defaultdict
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEasingCurve, QObject, QPointF, QVariantAnimation
from PySide6.QtGui import QFont

from pcagui.charts.marks.chart import Chart, Labels, Mark, Threshold, rough_key, same_mark
from pcagui.charts.marks.gliding import Glide
from pcagui.charts.marks.label_layout import Placed
from pcagui.charts.marks.palette import Palette
from pcagui.gui.canvas.items import make_item
from pcagui.gui.canvas.label_items import LabelsItem, Overlay

GLIDE_MILLISECONDS = 250
LABELS_DEPTH = 800


class MarkLayer(QObject):
    def __init__(self, box: pg.ViewBox) -> None:
        super().__init__(box)
        self._box = box
        self._items: dict[pg.GraphicsObject, Mark] = {}
        self._look: tuple[Palette, QFont] | None = None
        self.labels: LabelsItem | None = None
        self._glide: Glide | None = None
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setDuration(GLIDE_MILLISECONDS)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._animation.valueChanged.connect(self._show_step)

    @property
    def items(self) -> list[pg.GraphicsObject]:
        return [*self._items, self.labels] if self.labels else list(self._items)

    @property
    def marks(self) -> list[Mark]:
        """As they are drawn at this moment."""
        return list(self._items.values())

    @property
    def is_gliding(self) -> bool:
        return self._glide is not None

    def show(self, chart: Chart, palette: Palette, font: QFont, glide: Glide | None) -> None:
        if (palette, font) != self._look:
            self.clear()
        self._look = palette, font
        self._animation.stop()
        self._glide = None
        self.show_labels(chart)
        if glide and glide.moves:
            self._glide = glide
            self._show_step(0)
            self._animation.start()
        else:
            self._show_marks(chart.marks)

    def show_labels(self, chart: Chart) -> None:
        assert self._look is not None
        self._remove_labels()
        if any(isinstance(mark, Labels) for mark in chart.marks):
            self.labels = LabelsItem(chart, self._box, *self._look)
            self.labels.setZValue(LABELS_DEPTH)
            self.labels.setParentItem(self._box)

    def label_at(self, pixel: QPointF) -> Placed | None:
        for each in self.labels.placed if self.labels else ():
            if (abs(each.centre - pixel.toTuple()) <= each.size / 2).all():
                return each
        return None

    def clear(self) -> None:
        self._animation.stop()
        self._glide = None
        self._remove_labels()
        for item in self._items:
            self._box.removeItem(item)
        self._items = {}

    def fit(self) -> None:
        for item in self.items:
            if hasattr(item, "fit_to"):
                item.fit_to(self._box)

    def _remove_labels(self) -> None:
        if self.labels:
            self._box.removeItem(self.labels)
        self.labels = None

    def _show_step(self, progress: float) -> None:
        if self._glide is None:
            return
        self._show_marks(self._glide.at(progress))
        if self.labels:  # They stand at the end, and appear as their marks arrive.
            self.labels.setOpacity(progress**4)
        if progress == 1:
            self._glide = None

    def _show_marks(self, marks: Sequence[Mark]) -> None:
        """An item whose mark is unchanged stays, with all that it has worked out."""
        assert self._look is not None
        spare, self._items = self._items, {}
        alike = defaultdict(list)
        for item, mark in spare.items():
            alike[rough_key(mark)].append(item)
        for depth, mark in enumerate(marks, 1):
            if isinstance(mark, Threshold | Labels):
                continue
            unused = (item for item in alike[rough_key(mark)] if item in spare)
            item = next((item for item in unused if same_mark(spare[item], mark)), None)
            if item is None:
                item = make_item(mark, self._box, *self._look)
                if isinstance(item, Overlay):
                    item.setParentItem(self._box)
                else:
                    self._box.addItem(item, ignoreBounds=True)
            spare.pop(item, None)
            item.setZValue(depth)
            self._items[item] = mark
        for item in spare:
            self._box.removeItem(item)
