"""The commands that act on the plots on show, in a tab or in a lesson."""

from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.dialogs.figure_dialog import FigureDialog
from pcagui.gui.panels.status import Banner
from pcagui.gui.state.preferences import Preferences
from pcagui.text.message import message


class Figures:
    def __init__(
        self, window: QWidget, exporter: Exporter, preferences: Preferences, banner: Banner
    ) -> None:
        self._window = window
        self._exporter = exporter
        self._preferences = preferences
        self._banner = banner

    def save(self) -> None:
        if charts := self._on_show():
            FigureDialog(self._window, charts, self._exporter, self._preferences).open()

    def copy(self) -> None:
        if charts := self._on_show():
            self._exporter.copy_figure(charts[0], self._preferences.page)

    def reset_zoom(self) -> None:
        for view in self._window.findChildren(ChartView):
            view.reset_zoom()

    def _on_show(self) -> list[Chart]:
        """First the chart with the focus, and then the scores."""

        def precedence(card: ChartCard) -> tuple[bool, bool]:
            return card.view is self._window.focusWidget(), card.view.objectName() == "scores_view"

        cards = [card for card in self._window.findChildren(ChartCard) if card.isVisible()]
        cards.sort(key=precedence, reverse=True)
        charts = [chart for card in cards if (chart := card.figure)]
        if not charts:
            self._banner.report(message("No plot is on show. Go to a tab that has one."))
        return charts
