"""The Variables tab: what the components mean."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.plots.variables import LOADING_NAMES, loadings_chart, varimax_chart
from pcagui.data.settings import settings_of
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.forms.fields import described, field_for
from pcagui.gui.panels.panel import ChartPanel
from pcagui.gui.panels.rows_panel import PairPanel
from pcagui.gui.panels.switch import Page, Switch
from pcagui.gui.state.background_result import BackgroundResult
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.factors.pages import adequacy_page, ranking_page, rotation_page
from pcagui.gui.tabs.factors.rotation_choice import RotationChoice
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import Choice, ComponentBox, explained, label, split
from pcagui.results.factors.tables import ADEQUACY, RANKING, ROTATION
from pcagui.results.rotation import rotated_loadings
from pcagui.results.supplementary import supplementary_columns
from pcagui.study.analysis import Loadings
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import LoadingStyle, View
from pcagui.text.message import Text, message, tr

WIDE = 1.7
EVEN_SHARE = 5000
"""More than any panel's least size, or Qt would not keep to the proportions."""
VARIMAX = message("Varimax")
STYLE_TITLES = {
    LoadingStyle.BARS: message("Bars"),
    LoadingStyle.CURVES: message("Curves"),
    LoadingStyle.IMAGES: message("Images"),
}


def variables_tab(workspace: Workspace, theme: Theme, exporter: Exporter) -> QWidget:
    plots = Page(
        "plots_page",
        message("Plots"),
        message("The biplot, the correlation circle and the loadings"),
        partial(_plots, workspace, theme),
    )
    adequacy = Page(
        "adequacy_page",
        ADEQUACY,
        message("Do the columns correlate enough to be summed up?"),
        partial(adequacy_page, workspace, theme, exporter),
        ("adequacy", "communalities"),
    )
    rotation = Page(
        "rotation_page",
        ROTATION,
        message("Turn the kept components until each goes with a few variables"),
        partial(rotation_page, workspace, theme, exporter),
    )
    ranking = Page(
        "ranking_page",
        RANKING,
        message("Rank the rows by one score, made from the kept components"),
        partial(ranking_page, workspace, theme, exporter),
        ("composite",),
    )
    choice = RotationChoice(workspace)
    switch = Switch(workspace, [plots, adequacy, rotation, ranking], choice)
    switch.turned.connect(choice.follow)
    return switch


def _plots(workspace: Workspace, theme: Theme) -> QWidget:
    sides = CirclePanel(workspace, theme), LoadingsPanel(workspace, theme)
    others = split(*sides, stacked=True)
    biplot = BiplotPanel(workspace, theme)
    whole = split(biplot, others)

    def arrange(is_wide: bool) -> None:
        """A flat cloud gets the whole width, where a tall card would be mostly empty."""
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        whole.setOrientation(down if is_wide else across)
        others.setOrientation(across if is_wide else down)
        for splitter in whole, others:
            splitter.setSizes([EVEN_SHARE] * 2)

    biplot.shape_changed.connect(arrange)
    return whole


class BiplotPanel(PairPanel):
    shape_changed = Signal(bool)
    """Whether it is now wide. Only a new fit is heeded, so that no control moves while in use."""

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "biplot")
        setting = settings_of(View)["arrows"]
        self.arrows = field_for(setting, lambda count: workspace.change_view(arrows=count))
        tip = tr("How many of the strongest variables get an arrow or a bar")
        title = label(tr("Variables"), "quiet")
        self.controls.add(title, described(self.arrows, setting, tip), first=True)
        self._is_wide = False
        self._has_new_fit = True
        workspace.fitted.connect(self._note_new_fit)

    def refresh(self, study: Study, plan: Plan) -> None:
        super().refresh(study, plan)
        if self._has_new_fit and (chart := self.view.chart):
            self._has_new_fit = False
            is_wide = bool(np.ptp(chart.x.extent) > WIDE * np.ptp(chart.y.extent))
            if is_wide != self._is_wide:
                self._is_wide = is_wide
                self.shape_changed.emit(is_wide)

    def _note_new_fit(self) -> None:
        self._has_new_fit = True

    def show_controls(self, study: Study, plan: Plan) -> None:
        super().show_controls(study, plan)
        self.arrows.show_value(plan.view.arrows)


class CirclePanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__(workspace, theme, "circle")
        setting = settings_of(View)["supplementary"]
        self.others = field_for(setting, lambda on: workspace.change_view(supplementary=on))
        tip = tr("Also show the columns of numbers that were not analysed")
        self.controls.add(described(self.others, setting, tip))

    def show_controls(self, study: Study, plan: Plan) -> None:
        self.others.show_value(plan.view.supplementary)
        self.others.setVisible(bool(supplementary_columns(study.fit)))


class LoadingsPanel(ChartPanel):
    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        self._varimax = BackgroundResult(
            workspace,
            lambda study, progress: rotated_loadings(
                study.fit, study.analysis.count, progress=progress
            ),
        )
        super().__init__(workspace, theme, "loadings", background=self._varimax)
        self.kind = Choice(lambda kind: workspace.change_view(loadings=kind), characters=13)
        self.form = Choice(lambda style: workspace.change_view(loading_style=style), characters=5)
        self.first = ComponentBox(lambda index: workspace.change_view(current=index))
        tip = tr("Varimax turns the kept loadings, and nothing else")
        explained(self.kind, tr("Kind of loading"), tip, id="loadings")
        tip = tr("Curves suit spectra, and images suit pixels")
        explained(self.form, tr("Draw as"), tip, id="loading_style")
        tip = tr("The component shown, or the first of several")
        explained(self.first, tr("First component shown"), tip, id="first_component")
        for control in self.kind, self.form, self.first:
            self.controls.add(control)

    def chart(self, study: Study) -> Chart:
        if kind := study.view.loadings:
            return loadings_chart(study, kind)
        return varimax_chart(study, self._varimax.answer(study))

    def show_controls(self, study: Study, plan: Plan) -> None:
        kind = plan.view.loadings
        self.kind.offer([*LOADING_NAMES, None], kind, _loading_title)
        styles = list(LoadingStyle)
        if not plan.view.image_shape:
            styles.remove(LoadingStyle.IMAGES)
        self.form.offer(styles, study.loading_style, STYLE_TITLES.__getitem__)
        self.first.setPrefix("PC" if kind else "RC")
        most = study.fit.model.most_components if kind else study.analysis.count
        self.first.offer(most, plan.view.current)


def _loading_title(kind: Loadings | None) -> Text:
    return LOADING_NAMES[kind] if kind else VARIMAX
