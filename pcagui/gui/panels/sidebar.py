"""The column beside the plots: the table's name, the controls, and the notes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QSizePolicy, QWidget

from pcagui.gui.forms.controls import Controls
from pcagui.gui.forms.gamma_slider import GammaSlider
from pcagui.gui.forms.prepare_list import PrepareList
from pcagui.gui.panels.panel import Panel
from pcagui.gui.remedy_links import can_apply, link_id
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    explained,
    holding,
    label,
    menu_text,
    row,
)
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import message, plural, tr
from pcagui.text.notes import Note

WIDTH_IN_CHARACTERS = 35


class Sidebar(Panel):
    remedy_chosen = Signal(object)
    columns_wanted = Signal()
    labels_wanted = Signal()

    def __init__(self, workspace: Workspace, selection: QWidget) -> None:
        super().__init__(workspace)
        self._fit_to_font()
        self._name = ElidedLabel("heading")
        self._size = ElidedLabel("quiet")
        columns = button(tr("Columns…"), self.columns_wanted.emit, "link", id="edit_roles")
        tip = tr("Choose which columns are analysed, and which are labels")
        explained(columns, tr("Columns"), tip)
        self._join = button(tr("+ Join labels…"), self.labels_wanted.emit, "link", id="add_labels")
        tip = tr("Add groups and other labels from a second file, matched by row name")
        explained(self._join, tr("Join labels"), tip)
        self.prepare = PrepareList(workspace)
        self.controls = Controls(workspace)
        self._notes_title = label(tr("Notes"), "heading")
        self._notes = QScrollArea(widgetResizable=True)
        self._notes.setAccessibleName(tr("Notes"))
        self._notes.setFrameShape(QFrame.Shape.NoFrame)
        self._notes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: Sequence[Note] | None = None
        tip = tr("Save a figure, a report or a table of results")
        self.export = explained(QPushButton(tr("Export")), tr("Export"), tip, id="export")
        size = row(self._size, STRETCH, columns)
        choices = _ScrollingIfCramped(
            holding(column(self.prepare, GammaSlider(workspace), self.controls))
        )
        self._changing = columns, self._join, choices, self.export
        parts = self._name, size, self._join, choices, self._notes_title, self._notes
        layout = column(*parts, selection, self.export)
        layout.setStretchFactor(self._notes, 1)
        self.setLayout(layout)

    def refresh(self, study: Study, plan: Plan) -> None:
        rows = plural("{count:,} row", "{count:,} rows", study.fit.analysed_rows)
        columns = plural("{count:,} column", "{count:,} columns", len(study.fit.columns))
        for part in self._changing:
            part.setEnabled(not self.workspace.is_provisional)
        has_only_names = study.dataset.carried == [study.dataset.row_name]
        self._join.setVisible(has_only_names and plan.origin is not None)
        self._name.setText(study.dataset.title)
        self._size.setText(message("{rows}, {columns}", rows=rows, columns=columns))
        notes = study.analysis.notes
        if notes != self._shown:
            self._shown = notes
            self._notes_title.setVisible(bool(notes))
            page = QWidget()
            doubts_first = sorted(notes, key=lambda note: not note.doubt)
            page.setLayout(column(*map(self._card, doubts_first), STRETCH))
            # The old page may hold the very button whose click is being handled.
            if old := self._notes.takeWidget():
                old.deleteLater()
            self._notes.setWidget(page)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()

    def _fit_to_font(self) -> None:
        digit = QFontMetricsF(self.font()).horizontalAdvance("0")
        self.setFixedWidth(round(WIDTH_IN_CHARACTERS * digit))

    def _card(self, note: Note) -> QFrame:
        card = QFrame()
        card.setObjectName("doubt" if note.doubt else "note")
        layout = column(label(note.message, wrap=True), margin=6)
        layout.setSpacing(2)
        remedy = note.remedy
        if remedy and can_apply(remedy):
            choose = partial(self.remedy_chosen.emit, remedy)
            layout.addWidget(button(menu_text(remedy.title), choose, "link", id=link_id(remedy)))
        card.setLayout(layout)
        return card


class _ScrollingIfCramped(QScrollArea):
    """As tall as its content, unless large text or a low window leaves no room for that."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._content = content
        self.setWidget(content)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)
