"""A chart on a card: a title with controls, the plot or a sentence in its place, and a legend."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QMenu, QStackedLayout, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.palette import Palette
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.canvas.legend import Legend
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, label, row
from pcagui.text.message import Text, tr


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
    def __init__(self, name: str, title: Text = "", *, zoomable: bool = True) -> None:
        super().__init__()
        self.setObjectName("card")
        self.view = ChartView(zoomable=zoomable)
        self.view.setObjectName(name)
        self.title = ElidedLabel("heading")
        self.legend = Legend()
        self.sentence = Sentence()
        self._plain_title = title
        self.title.setText(str(title))
        self.legend.hide()
        self.shows_legend = True
        self.header, self.footer = row(self.title, STRETCH), row(self.legend)
        self.header.setSpacing(6)
        self._pages = QStackedLayout()
        layout = self.body = column(self.header, self._pages, self.footer)
        layout.setContentsMargins(10, 6, 8, 4)
        layout.setSpacing(2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.sentence)
        self.view.menu_wanted.connect(self._show_menu)

    @property
    def figure(self) -> Chart | None:
        """The chart on show, as far as the user has zoomed it."""
        chart = self.view.chart
        if chart is None or not self.view.zoomed:
            return chart
        x, y = map(tuple, self.view.box.viewRange())
        return replace(chart, x=replace(chart.x, extent=x), y=replace(chart.y, extent=y))

    def show_chart(self, chart: Chart, palette: Palette) -> None:
        self.title.setText(str(chart.title))
        self.legend.show_keys(chart.legend if self.shows_legend else (), palette)
        self.view.setAccessibleName(tr("{title} plot", title=chart.title))
        self.view.show_chart(chart, palette)
        self._pages.setCurrentWidget(self.view)

    def _show_menu(self) -> None:
        """The window's own actions are those that apply to the plot with the focus."""
        self.view.setFocus()
        menu = QMenu(self)
        menu.addActions(self.window().actions())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(QCursor.pos())

    def show_sentence(self, text: Text, retry: Callable[[], None] | None = None) -> None:
        self.title.setText(str(self._plain_title) or self.title.text())
        self.sentence.say(text, retry)
        self.legend.hide()
        self.view.clear()
        self._pages.setCurrentWidget(self.sentence)
