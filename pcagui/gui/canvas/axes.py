"""An axis of numbers or of names, whose texts neither overlap nor turn into markup."""

import html
import re
from collections.abc import Mapping, Sequence
from math import ceil, floor, log10

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QApplication, QGraphicsGridLayout

from pcagui.charts.marks.palette import Palette
from pcagui.charts.marks.short_names import distinctly_cut
from pcagui.text.message import Text
from pcagui.text.wording import shortened

NARROWEST_NAME = 56
WIDEST_NAME = 170
FEW_NAMES = 12
SMALLEST_TYPE = 0.7
LEGIBLE_DIGITS = 6
"""Names along the bottom get smaller type before they are cut to less than this width."""


class ChartAxis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, tickLength=4, hideOverlappingLabels=False)
        # At a fixed aspect its width changes its ticks, so it could narrow and widen for ever.
        self.setStyle(tickTextOffset=3, autoReduceTextSpace=False)
        self.setZValue(1)
        self._horizontal = side == "bottom"
        self._names: dict[float, Text] | None = None
        self._room = WIDEST_NAME
        self._shown: object = None
        self._title = ""
        self._font = QApplication.font()
        self._metrics = QFontMetrics(self._font)

    def use_font(self, font: QFont) -> None:
        if font != self._font:
            self._font, self._metrics = font, QFontMetrics(font)
            self._shown = None
            self.label.setFont(font)

    def show_axis(
        self, title: Text, ticks: Sequence[tuple[float, Text]] | None, palette: Palette
    ) -> None:
        if (title, ticks, palette) == self._shown:
            return
        self._shown = title, ticks, palette
        self._title = shortened(str(title), 200)
        self._names = None if ticks is None else dict(ticks)
        self._shrink(1)
        self.textWidth = self._metrics.horizontalAdvance("−0")
        self.textHeight = self._metrics.height()
        self.setPen(palette.faint)
        self.setTextPen(palette.muted)
        self.labelStyle = {"color": palette.text}
        self._fit_title()
        shown = ticks is None or len(ticks) > 0
        self.setVisible(shown)
        thickness = None if shown else 0  # None leaves it to pyqtgraph.
        if self._horizontal:
            self.setHeight(thickness)
        else:
            self.setWidth(thickness)

    def resizeEvent(self, event: object = None) -> None:
        # pyqtgraph's constructor resizes the axis before it has a title.
        if getattr(self, "_title", ""):
            self._fit_title()
        super().resizeEvent(event)

    def _fit_title(self) -> None:
        length = self.size().width() if self._horizontal else self.size().height()
        title = self._metrics.elidedText(
            self._title, Qt.TextElideMode.ElideMiddle, int(length) - 10
        )
        text = html.escape(title or self._title[:1])
        if text != self.labelText or self.label.toHtml().find(self.labelStyle["color"]) < 0:
            self.setLabel(text or None, **self.labelStyle)

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        if self._names is None:
            return self._round_values(low, high, pixels)
        places = [place for place in self._names if low <= place <= high]
        if not places:
            return []
        apart = pixels
        if len(places) > 1:
            apart *= abs(places[-1] - places[0]) / (len(places) - 1) / (high - low)
        if self._horizontal:
            return [(1.0, self._side_by_side(places, apart, (low, high), pixels))]
        return [(1.0, self._stacked(places, apart))]

    def _stacked(self, places: list[float], apart: float) -> list[float]:
        """The places that get their name. Each bar should, in smaller type if need be."""
        height = self._metrics.height()
        shrink = min(1, max(apart / height * 1.12, SMALLEST_TYPE))
        self._shrink(shrink)
        needed = int(height * shrink / 1.12)
        from_the_top = places[::-1]
        return from_the_top[:: ceil(needed / max(apart, 1e-9))]

    def _side_by_side(
        self, places: list[float], apart: float, extent: tuple[float, float], pixels: float
    ) -> list[float]:
        """The places that get their name. `apart` is the pixels from one to the next."""
        some = places[:: ceil(len(places) / 50)] + places[-1:]
        names = self._names or {}
        widest = max(self._metrics.horizontalAdvance(str(names[place])) for place in some)
        needed = min(widest, NARROWEST_NAME if apart > NARROWEST_NAME / 3 else 90) + 10
        step = ceil(needed / max(apart, 1e-9))
        if len(places) <= FEW_NAMES and apart > NARROWEST_NAME / 1.5:
            step = 1
        self._room = int(step * apart) - 6
        legible = min(widest, LEGIBLE_DIGITS * self._metrics.horizontalAdvance("0"))
        self._shrink(min(1, max(self._room / max(legible, 1), SMALLEST_TYPE)))
        if step == 1:
            return places
        # The first and last names must stay inside the plot too.
        low, high = extent
        margin = min(self._room, needed) / 2 * (high - low) / max(pixels, 1)
        inside = [place for place in places if low + margin / 2 <= place <= high - margin]
        return inside[::step]

    def _shrink(self, factor: float) -> None:
        font = QFont(self._font)
        font.setPointSizeF(factor * font.pointSizeF())
        self.style["tickFont"] = font

    def _round_values(
        self, low: float, high: float, pixels: float
    ) -> list[tuple[float, list[float]]]:
        low, high = low * self.scale, high * self.scale
        if not high > low:
            return []
        apart = 2.1 * self._metrics.height()
        if self._horizontal:
            rough = self.tickStrings([low, high], 1, (high - low) / 3)
            apart = max(50, *(self._metrics.horizontalAdvance(text) + 18 for text in rough))
        least = (high - low) / max(2.5, pixels / apart)
        unit = 10.0 ** floor(log10(least))
        step = next(unit * digit for digit in (1, 2, 5, 10) if unit * digit >= least)
        multiples = range(ceil(low / step), floor(high / step) + 1)[:50]
        return [(step / self.scale, [multiple * step / self.scale for multiple in multiples])]

    def name_at(self, scene_point: QPointF) -> str | None:
        """The name nearest to the point, if the axis has names and no title."""
        if not self._names or self._title:
            return None
        x, y = self.linkedView().mapSceneToView(scene_point).toTuple()
        place = min(self._names, key=lambda place: abs(place - (x if self._horizontal else y)))
        return str(self._names[place])

    def _fitted(self, name: str) -> str:
        """Along the bottom, a name may take a second line before it is cut."""
        metrics = QFontMetrics(self.style["tickFont"])
        first = ""
        if self._horizontal and metrics.horizontalAdvance(name) > self._room:
            for gap in re.finditer("[ _.-]", name):
                if metrics.horizontalAdvance(name[: gap.end()].rstrip()) <= self._room:
                    first = name[: gap.end()]
        rest = metrics.elidedText(name[len(first) :], Qt.TextElideMode.ElideRight, self._room)
        return f"{first.rstrip()}\n{rest}" if first else rest

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._names is not None:
            names = [shortened(str(self._names.get(value, "")), 200) for value in values]
            texts = distinctly_cut(names, self._fitted)
            two_lines = 2 * self._metrics.height()
            if self.textHeight < two_lines and any("\n" in text for text in texts):
                self.textHeight = two_lines  # pyqtgraph would leave too little room.
                self.setHeight(None)
            return texts
        largest = max((abs(value) for value in values), default=0) * scale or 1
        # The powers of ten of the first digit and of the last that matters.
        first, last = floor(log10(largest)), floor(log10(spacing * scale) + 1e-9)
        if first < 7 and last > -6:
            form = f".{max(0, -last)}f"
        else:
            form = f".{min(17, max(first - last, 0) + 1)}g"
        # Adding zero turns −0 into 0.
        return [format(value * scale + 0.0, form).replace("-", "−") for value in values]


def framed(box: pg.ViewBox, axes: Mapping[str, ChartAxis]) -> pg.GraphicsWidget:
    """In place of a PlotItem, which builds a large menu and four more axes that we never show."""
    frame, grid = pg.GraphicsWidget(), QGraphicsGridLayout()
    grid.setSpacing(0)
    grid.addItem(box, 0, 1)
    for side, cell in {"left": (0, 0), "right": (0, 2), "bottom": (1, 1)}.items():
        axes[side].linkToView(box)
        grid.addItem(axes[side], *cell)
    grid.setRowStretchFactor(0, 1)
    grid.setColumnStretchFactor(1, 1)
    frame.setLayout(grid)
    return frame
