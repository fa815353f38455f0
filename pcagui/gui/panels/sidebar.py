"""The column beside the plots: the table's name, the controls, and the notes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from pcagui.gui.forms.controls import Controls
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    explained,
    label,
    menu_text,
    row,
)
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.notes import Note
from pcagui.text.old_wording import counted

WIDTH_IN_CHARACTERS = 36


class Sidebar(Panel):
    remedy_chosen = Signal(object)

    def __init__(self, workspace: Workspace, selection: QWidget) -> None:
        super().__init__(workspace)
        self.setFixedWidth(WIDTH_IN_CHARACTERS * self.fontMetrics().horizontalAdvance("0") - 20)
        self._name, self._size = ElidedLabel("heading"), ElidedLabel("quiet")
        self.columns = QPushButton("Columns…")
        self.columns.setObjectName("link")
        explained(
            self.columns, "Columns", "Choose which columns are analysed, and which are labels"
        )
        self.controls = Controls(workspace)
        self._notes_title = label("Notes", "heading")
        self._notes = QScrollArea(widgetResizable=True)
        self._notes.setAccessibleName("Notes")
        self._notes.setFrameShape(QFrame.Shape.NoFrame)
        self._notes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: Sequence[Note] | None = None
        self.export = explained(
            QPushButton("Export"), "Export", "Save a figure, a report or a table of results"
        )
        size = row(self._size, STRETCH, self.columns)
        parts = self._name, size, self.controls, self._notes_title, self._notes
        self.setLayout(column(*parts, selection, self.export))

    def refresh(self, study: Study, plan: Plan) -> None:
        rows, columns = study.fit.model.n_samples, len(study.dataset.analysed)
        self._name.setText(study.dataset.name)
        self._size.setText(f"{counted(rows, 'row')}, {counted(columns, 'column')}")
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

    def _card(self, note: Note) -> QFrame:
        card = QFrame()
        card.setObjectName("doubt" if note.doubt else "note")
        layout = column(label(note.text, wrap=True), margin=6)
        layout.setSpacing(2)
        if remedy := note.remedy:
            choose = partial(self.remedy_chosen.emit, remedy)
            layout.addWidget(button(menu_text(str(remedy.title)), choose, "link"))
        card.setLayout(layout)
        return card
