"""A chart on a card: a title with controls, the plot or a sentence in its place, and a legend."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from pcagui.charts.marks import Chart
from pcagui.charts.palette import Palette
from pcagui.gui.plots.chart_view import ChartView
from pcagui.gui.plots.legend import Legend
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, label, row


class Sentence(QWidget):
    """Stands in for an answer that there is not, perhaps with a way to try again."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(style="quiet", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._on_retry: Callable[[], None] | None = None
        self._retry = button("Try again", lambda: self._on_retry and self._on_retry())
        self.setLayout(column(STRETCH, self.text, row(STRETCH, self._retry, STRETCH), STRETCH))

    def say(self, text: str, retry: Callable[[], None] | None = None) -> None:
        self.text.setText(text)
        self._on_retry = retry
        self._retry.setVisible(retry is not None)


class ChartCard(QFrame):
    def __init__(self, name: str, title: str = "", *, zoomable: bool = True) -> None:
        super().__init__()
        self.setObjectName("card")
        self.view = ChartView(zoomable=zoomable)
        self.view.setObjectName(name)
        self.title, self.legend, self.sentence = ElidedLabel("heading"), Legend(), Sentence()
        self.title.setText(title)
        self.legend.hide()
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

    @property
    def chart(self) -> Chart | None:
        """The one on show."""
        return self.view.chart if self._pages.currentWidget() is self.view else None

    def show_chart(self, chart: Chart, palette: Palette) -> None:
        self.title.setText(chart.title)
        self.legend.show_keys(chart.legend, palette)
        self.view.setAccessibleName(f"{chart.title} plot")
        self.view.show_chart(chart, palette)
        self._pages.setCurrentWidget(self.view)

    def show_sentence(self, text: str, retry: Callable[[], None] | None = None) -> None:
        self.sentence.say(text, retry)
        self.legend.hide()
        self._pages.setCurrentWidget(self.sentence)
