"""The Figure tab: several charts on one page, as they will be on paper."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QStackedLayout

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.pages import figure_of, plain_chart_of
from pcagui.core.basics import Progress
from pcagui.gui.canvas.card import Sentence
from pcagui.gui.canvas.preview import Preview, Proof, draw_proof
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.editors.chart_editing import ChartEditing
from pcagui.gui.editors.editor import Editor
from pcagui.gui.forms.page_form import PageForm
from pcagui.gui.forms.slots_form import SlotsForm
from pcagui.gui.icons import icon
from pcagui.gui.panels.panel import WORKING, Panel
from pcagui.gui.state.background_result import STOPPED
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import button, column, holding, label, row
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Message, message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph

HINT = message("Double-click a chart to change its colours, names or axes.")


class FigurePanel(Panel):
    def __init__(self, workspace: Workspace, exporter: Exporter) -> None:
        super().__init__(workspace)
        self._exporter = exporter
        self._worker = workspace.new_worker()
        self._worker.busy_changed.connect(self._on_idle)
        self._asked_for: Plan | None = None
        self._is_answered = True
        self._edited = 0
        self.preview, self._sentence = Preview(), Sentence()
        self._shown = QStackedLayout()
        self._remark = label(style="quiet", wrap=True)
        self._page_form = PageForm(workspace)
        self._save = button(tr("Save…"), self.save, id="save_page")
        self._save.setIcon(icon("save"))
        self._copy = button(tr("Copy"), self.copy, id="copy_page")
        self._copy.setIcon(icon("copy"))
        self._slots = SlotsForm(workspace)
        self._editing = ChartEditing(self.preview, workspace)
        self.preview.pointed_at.connect(self._offer_edits)
        self._slots.edit_wanted.connect(self._offer_edits)
        side = column(self._page_form, self._slots, row(self._copy, self._save))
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
        if self.preview.findChild(Editor):
            self._take_chart(study)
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

    def _offer_edits(self, index: int) -> None:
        study = self.workspace.study
        if study is None or index >= len(study.view.open_page.slots):
            return
        self._slots.choose(index)
        self._editing.forget_chart()
        self._edited = index
        self._take_chart(study)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editing.fill_menu(menu)
        if self._editing.chart is None:
            menu.addAction(tr("Change this chart in its own tab")).setEnabled(False)
        menu.popup(QCursor.pos())

    def _take_chart(self, study: Study) -> None:
        """A slow chart is left to its own tab, which makes it in a worker."""
        slots = study.view.open_page.slots[self._edited : self._edited + 1]
        self._editing.chart = None
        if slots and not (kind := CHARTS[slots[0].chart]).slow:
            self._editing.has_rows = kind.has_rows
            with suppress(InputError):
                self._editing.chart = plain_chart_of(study, slots[0])

    def _show(self, proof: Proof | Message) -> None:
        self._is_answered = True
        for each in self._save, self._copy, self._remark:
            each.setEnabled(isinstance(proof, Proof))
        if isinstance(proof, Proof):
            self.preview.show_proof(proof)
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
            self._sentence.say(STOPPED, self._retry)
            self._shown.setCurrentWidget(self._sentence)

    def _retry(self) -> None:
        self._forget()
        self._sentence.say(WORKING)
        self.sync()

    def _forget(self) -> None:
        self._asked_for = None
