"""The commands that act on the plots on show, in a tab or in a lesson."""

from dataclasses import replace

from PySide6.QtWidgets import QTabWidget, QWidget

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.figure import Figure
from pcagui.charts.pages import components_in
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.chart_view import ChartView
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.dialogs.figure_dialog import FigureDialog
from pcagui.gui.panels.status import Banner
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.figure_tab import FigurePanel
from pcagui.study.composition import MOST_CHARTS, Composition, Slot
from pcagui.study.style import Style
from pcagui.text.message import message


class Figures:
    def __init__(
        self,
        tabs: QTabWidget,
        workspace: Workspace,
        exporter: Exporter,
        preferences: Preferences,
        banner: Banner,
    ) -> None:
        self._tabs = tabs
        self._workspace = workspace
        self._exporter = exporter
        self._preferences = preferences
        self._banner = banner

    def save(self) -> None:
        if page := self._page_on_show():
            page.save()
        elif cards := self._on_show():
            charts = [(card.name, chart) for card in cards if (chart := card.figure)]
            window, style = self._tabs.window(), self._style()
            FigureDialog(window, charts, style, self._exporter, self._preferences).open()

    def copy(self) -> None:
        if page := self._page_on_show():
            page.copy()
        elif (cards := self._on_show()) and (chart := cards[0].figure):
            figure = Figure.of(chart, self._preferences.page, self._style())
            self._exporter.copy_figure(lambda progress: figure)

    def add_to_page(self) -> None:
        """It keeps the components that it has now. A full page is followed by a new one."""
        cards, plan, study = self._on_show(), self._workspace.plan, self._workspace.study
        if not (cards and (chart := cards[0].figure)):
            return
        if not (plan and study) or not self._tabs.isVisible() or chart.id not in CHARTS:
            self._banner.report(message("A lesson’s plot cannot go on a page. Save it by itself."))
            return
        view, slot = plan.view, Slot(chart.id)
        if CHARTS[chart.id].components and len(study.fit.model) > 1:
            slot = replace(slot, components=components_in(slot, view))
        if not view.pages or len(view.open_page.slots) == MOST_CHARTS:
            view = replace(view, pages=(*view.pages, Composition()), page=len(view.pages))
        page = replace(view.open_page, slots=(*view.open_page.slots, slot))
        self._workspace.request(replace(plan, view=view.with_open_page(page)))
        if tab := self._tabs.findChild(QWidget, "figure_tab"):
            self._tabs.setCurrentWidget(tab)

    def reset_zoom(self) -> None:
        for view in self._tabs.window().findChildren(ChartView):
            view.reset_zoom()

    def show_all_plots(self) -> bool:
        """Whether one was filling the window."""
        filling = [card for card in self._cards() if card.fill.isChecked()]
        for card in filling:
            card.fill.setChecked(False)
        return bool(filling)

    def fill_window(self) -> None:
        if not self.show_all_plots() and (cards := self._on_show()):
            cards[0].fill.setChecked(True)

    def _style(self) -> Style:
        """A lesson's plots are not in the user's style."""
        study = self._workspace.study
        return study.plan.style if study and self._tabs.isVisible() else Style()

    def _page_on_show(self) -> FigurePanel | None:
        panel = self._tabs.findChild(FigurePanel)
        return panel if panel and panel.isVisible() else None

    def _cards(self) -> list[ChartCard]:
        return [card for card in self._tabs.window().findChildren(ChartCard) if card.isVisible()]

    def _on_show(self) -> list[ChartCard]:
        """First the chart with the focus, and then the scores."""

        def precedence(card: ChartCard) -> tuple[bool, bool]:
            has_focus = card.view is self._tabs.window().focusWidget()
            return has_focus, card.view.objectName() == "scores_view"

        cards = sorted(self._cards(), key=precedence, reverse=True)
        cards = [card for card in cards if card.view.chart]
        if not cards:
            self._banner.report(message("No plot is on show. Go to a tab that has one."))
        return cards
