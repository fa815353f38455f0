"""The Figure tab: several charts on one page, as they will be on paper."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from pcagui.charts.pages import figure_of
from pcagui.core.basics import Progress
from pcagui.gui.canvas.card import Sentence
from pcagui.gui.canvas.preview import Preview, Proof, draw_proof
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.forms.page_form import PageForm
from pcagui.gui.forms.slots_form import SlotsForm
from pcagui.gui.icons import icon
from pcagui.gui.panels.panel import WORKING, Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import button, column, holding, label, row
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Message, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph

HINT = message("To change a chart’s colours, names or axes, double-click them in its own tab.")


class FigurePanel(Panel):
    def __init__(self, workspace: Workspace, exporter: Exporter) -> None:
        super().__init__(workspace)
        self._exporter = exporter
        self._worker = workspace.new_worker()
        self._worker.busy_changed.connect(self._on_idle)
        self._asked_for: Plan | None = None
        self._is_answered = True
        self.preview, self._sentence = Preview(), Sentence()
        self._shown = QStackedLayout()
        self._remark = label(style="quiet", wrap=True)
        self._page_form = PageForm(workspace)
        self._save = button(tr("Save…"), self.save, id="save_page")
        self._save.setIcon(icon("save"))
        self._copy = button(tr("Copy"), self.copy, id="copy_page")
        self._copy.setIcon(icon("copy"))
        side = column(self._page_form, SlotsForm(workspace), row(self._copy, self._save))
        side.setStretch(1, 1)
        sheet = column(self._shown, self._remark)
        sheet.setStretch(0, 1)
        layout = row(sheet, holding(side), margin=8, spacing=14)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._shown.addWidget(self._sentence)
        self._shown.addWidget(self.preview)
        self._sentence.say(WORKING)
        workspace.fitted.connect(self._forget)

    def refresh(self, study: Study, plan: Plan) -> None:
        if study.plan is self._asked_for:
            return
        self._asked_for = study.plan
        self._is_answered = False

        def draw(progress: Progress) -> Proof | Message:
            try:
                return draw_proof(figure_of(study, study.view.open_page, progress), progress)
            except InputError as error:
                return error.message

        self._worker.start(draw, self._show)

    def save(self) -> None:
        if study := self.workspace.study:
            number = study.view.page + 1
            title = message("Page {number}", number=number)
            make = partial(figure_of, study, study.view.open_page)
            self._exporter.export_figure(make, f"figure-{number}", title)

    def copy(self) -> None:
        if study := self.workspace.study:
            self._exporter.copy_figure(partial(figure_of, study, study.view.open_page))

    def _show(self, proof: Proof | Message) -> None:
        self._is_answered = True
        for each in self._save, self._copy, self._remark:
            each.setEnabled(isinstance(proof, Proof))
        if isinstance(proof, Proof):
            self.preview.show_image(proof.image)
            self._page_form.show_height(proof.page.height)
            self._remark.setText(str(paragraph(proof.remark, HINT)))
            self._shown.setCurrentWidget(self.preview)
        else:
            self._remark.clear()
            self._sentence.say(proof)
            self._shown.setCurrentWidget(self._sentence)

    def _on_idle(self) -> None:
        """After a Cancel, an old picture must not pass for the present page."""
        if not (self._worker.busy or self._is_answered):
            self._sentence.say(message("Stopped before the answer was found."), self._retry)
            self._shown.setCurrentWidget(self._sentence)

    def _retry(self) -> None:
        self._forget()
        self._sentence.say(WORKING)
        self.sync()

    def _forget(self) -> None:
        self._asked_for = None
