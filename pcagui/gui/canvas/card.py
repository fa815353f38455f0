"""A chart on a card: a title with controls, the plot or a sentence in its place, and a legend."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor, QFont, QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu, QStackedLayout, QStyle, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.palette import Palette
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.canvas.filling import FillButton
from pcagui.gui.canvas.legend import Legend
from pcagui.gui.canvas.parts import Part
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, label, row
from pcagui.study.style import LegendPlace, Style
from pcagui.text.message import Text, tr

USUAL_POINTS = 9
FONT_SCALES = 0.8, 1.8
"""Past these, the screen could not be read, or would have no room for the plot."""
Align = Qt.AlignmentFlag
CORNERS = {
    LegendPlace.TOP_LEFT: Align.AlignTop | Align.AlignLeft,
    LegendPlace.TOP_RIGHT: Align.AlignTop | Align.AlignRight,
    LegendPlace.BOTTOM_LEFT: Align.AlignBottom | Align.AlignLeft,
    LegendPlace.BOTTOM_RIGHT: Align.AlignBottom | Align.AlignRight,
}


class Sentence(QWidget):
    """Stands in for an answer that there is not, perhaps with a way to try again."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(style="quiet", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._on_retry: Callable[[], None] | None = None
        self._retry = button(tr("Try again"), lambda: self._on_retry and self._on_retry())
        self.setLayout(column(STRETCH, self.text, row(STRETCH, self._retry, STRETCH), STRETCH))

    def say(self, text: Text, retry: Callable[[], None] | None = None) -> None:
        self.text.setText(str(text))
        self._on_retry = retry
        self._retry.setVisible(retry is not None)


class ChartCard(QFrame):
    edit_wanted = Signal(object, str)
    """A Part, and the name that was pointed at if it has several."""

    def __init__(self, name: str, title: Text = "", *, zoomable: bool = True) -> None:
        super().__init__()
        self.setObjectName("card")
        self.view = ChartView(zoomable=zoomable)
        self.view.setObjectName(name)
        self.title = ElidedLabel("heading")
        self.legend = Legend()
        self.sentence = Sentence()
        self.fill = FillButton(self)
        self._plain_title = title
        self.title.setText(str(title))
        self.legend.hide()
        self.shows_legend = True
        self._legend_place = LegendPlace.BELOW
        self.extend_menu: Callable[[QMenu], None] = lambda menu: None
        self.header, self.footer = row(self.title, STRETCH), row(self.legend)
        self.header.setSpacing(6)
        self.corner = row(self.fill, spacing=0)
        self._pages = QStackedLayout()
        self._middle = row(self._pages)
        self._middle.setStretch(0, 1)
        top = row(self.header, self.corner, spacing=4)
        layout = self.body = column(top, self._middle, self.footer)
        layout.setContentsMargins(10, 4, 6, 4)
        layout.setSpacing(2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.sentence)
        self.view.menu_wanted.connect(self.show_menu)
        self.view.edit_wanted.connect(self.edit_wanted)
        self.view.box.sigResized.connect(self._keep_legend_in_corner)
        self.legend.edit_wanted.connect(partial(self.edit_wanted.emit, Part.LEGEND))

    @property
    def name(self) -> Text:
        """Its title, or the usual one if that has been removed."""
        return self.title.text() or self._plain_title

    @property
    def figure(self) -> Chart | None:
        """The chart on show, as far as the user has zoomed it."""
        chart = self.view.chart
        if chart is None or not self.view.zoomed:
            return chart
        x, y = self.view.frame
        return replace(chart, x=replace(chart.x, extent=x), y=replace(chart.y, extent=y))

    def show_chart(
        self,
        chart: Chart,
        palette: Palette,
        style: Style = Style(),
        *,
        glide: bool = False,
        boldness: float = 1,
    ) -> None:
        palette, font = palette.in_style(style), self._font_for(style)
        self.title.setText(str(chart.title))
        has_legend = self.shows_legend and chart.legend_place is not LegendPlace.NONE
        self._place_legend(chart.legend_place)
        self.legend.show_keys(chart.legend if has_legend else (), palette, font)
        self.view.setAccessibleName(tr("{title} plot", title=self.name))
        self.view.show_chart(chart, palette, font, glide, boldness)
        self._pages.setCurrentWidget(self.view)
        self._keep_legend_in_corner()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.title.geometry().contains(event.position().toPoint()):
            self.edit_wanted.emit(Part.TITLE, "")

    def show_menu(self) -> None:
        """The window's own actions are those that apply to the plot with the focus."""
        self.view.setFocus()
        menu = QMenu(self)
        menu.setObjectName("chart_menu")
        self.extend_menu(menu)
        menu.addActions(self.window().actions())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(QCursor.pos())

    def _font_for(self, style: Style) -> QFont:
        """The screen's usual size stands for the usual size on paper."""
        self.view.ensurePolished()
        font = QFont(self.view.font())
        if style.font:
            font.setFamily(style.font)
        if style.font_size:
            least, most = FONT_SCALES
            scale = min(max(style.font_size / USUAL_POINTS, least), most)
            font.setPointSizeF(scale * font.pointSizeF())
        return font

    def _place_legend(self, place: LegendPlace) -> None:
        if place is self._legend_place:
            return
        self._legend_place = place
        self.footer.removeWidget(self.legend)
        self._middle.removeWidget(self.legend)
        self.legend.set_upright(place is not LegendPlace.BELOW, floating=place in CORNERS)
        if place is LegendPlace.BELOW:
            self.footer.addWidget(self.legend)
        elif place in CORNERS:
            self.legend.setParent(self.view)
        else:
            self._middle.addWidget(self.legend)

    def _keep_legend_in_corner(self) -> None:
        if corner := CORNERS.get(self._legend_place):
            plot = self.view.mapFromScene(self.view.box.sceneBoundingRect()).boundingRect()
            plot.adjust(6, 2, -2, -4)
            size = self.legend.sizeHint().boundedTo(plot.size())
            direction = Qt.LayoutDirection.LeftToRight
            self.legend.setGeometry(QStyle.alignedRect(direction, corner, size, plot))

    def show_sentence(self, text: Text, retry: Callable[[], None] | None = None) -> None:
        self.title.setText(str(self._plain_title) or self.title.text())
        self.sentence.say(text, retry)
        self.legend.hide()
        self.view.clear()
        self._pages.setCurrentWidget(self.sentence)
