"""Import settings: the raw lines beside the parsed table, read again at every change."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QPalette
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from pcagui.core.basics import Progress
from pcagui.data.dataset import Dataset, Role
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.origin import Origin
from pcagui.gui.forms.reading_form import ReadingForm
from pcagui.gui.forms.roles_editor import RolesEditor
from pcagui.gui.forms.sample_list import SampleList
from pcagui.gui.grid import RIGHT, Grid
from pcagui.gui.state.worker import Worker
from pcagui.gui.widgets import button, column, label, row, split, titled
from pcagui.text.message import Message, Text, plural, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import shortened

if TYPE_CHECKING:
    from pcagui.files.reading.opening import Preview


class ImportSettings(QDialog):
    def __init__(self, parent: QWidget, origin: Origin, then: Callable[[Origin], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import settings – {table}", table=origin.title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._origin = origin
        self._guessed: Dataset | None = None
        self._partial = False
        self._worker = Worker(self)
        self.form = ReadingForm(origin.options, origin.has_several_files)
        self.raw = QPlainTextEdit(
            readOnly=True, placeholderText=tr("This format has no lines of text.")
        )
        self.raw.setAccessibleName(tr("The file's lines"))
        self.raw.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.raw.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.grid = Grid("preview", tr("The table as read"))
        self.roles = RolesEditor()
        self.samples = SampleList()
        self._samples_pane = titled(tr("Samples"), self.samples)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName(tr("Notes"))
        self.outcome = label(wrap=True)
        self.ok = button(tr("Open"), self.accept, id="open")
        self.ok.setDefault(True)

        above = split(titled(tr("In the file"), self.raw), titled(tr("As read"), self.grid))
        notes = titled(tr("Notes"), self.notes)
        columns = titled(tr("Columns"), self.roles)
        below = split(notes, self._samples_pane, columns, shares=(40, 20, 40))
        self._samples_pane.hide()
        buttons = row(self.outcome, button(tr("Cancel"), self.reject, id="cancel"), self.ok)
        buttons.setStretch(0, 1)
        layout = column(self.form, split(above, below, stacked=True), buttons, margin=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(960, 640)

        self.form.changed.connect(self._read)
        self.roles.chosen.connect(self._change_roles)
        self.samples.chosen.connect(self._change_samples)
        self._worker.failed.connect(lambda error: self._show_problem(error.message))
        self.finished.connect(self._worker.cancel)
        self.accepted.connect(lambda: then(self._origin))
        self._read()

    def _read(self) -> None:
        try:
            options = self.form.applied_to(self._origin.options)
        except InputError as error:
            self._worker.cancel()
            self._show_problem(error.message)
            return
        self._origin = origin = replace(self._origin, options=options)

        def job(progress: Progress) -> "Preview":
            from pcagui.files.reading.opening import preview

            return preview(origin, progress)

        self.outcome.setText(tr("Reading…"))
        self._worker.start(job, self._show_preview)

    def _show_preview(self, preview: "Preview") -> None:
        if preview.raw != self.raw.toPlainText():
            self.raw.setPlainText(preview.raw)
        self.form.show_sheets(preview.sheets)
        self.form.widening.show_columns(preview.columns)
        self._guessed = preview.dataset
        self._partial = preview.partial
        if preview.dataset is None:
            self._show_problem(str(preview.problem))
        else:
            self.samples.show_columns(preview.dataset.file_columns)
            self._samples_pane.setVisible(bool(preview.dataset.file_columns))
            self._change_roles({})

    def _change_samples(self, roles: Mapping[str, Role]) -> None:
        self._origin = replace(self._origin, options=self._origin.options.with_roles(roles))
        self._read()

    def _change_roles(self, roles: Mapping[str, Role]) -> None:
        if self._guessed is not None:
            options = self._origin.options.with_roles(roles).fitted_to(self._guessed)
            self._origin = replace(self._origin, options=options)
            self._show_dataset(self._guessed.with_roles(options.roles()))

    def _show_problem(self, problem: Text) -> None:
        self.outcome.setText(tr("The file cannot be read like this."))
        self.notes.setPlainText(str(problem))
        self.grid.empty()
        self.roles.show_columns(None)
        self.ok.setEnabled(False)

    def _show_dataset(self, dataset: Dataset) -> None:
        muted = self.palette().color(QPalette.ColorRole.PlaceholderText)

        def cell(row: int, index: int, role: int) -> Any:
            analysed = dataset.columns[index].role is Role.ANALYSED
            gap = analysed and bool(np.isnan(dataset.numbers[row, index]))
            match role:
                case Qt.ItemDataRole.DisplayRole if gap:
                    return tr("missing")
                case Qt.ItemDataRole.DisplayRole if analysed:
                    return f"{dataset.numbers[row, index]:.12g}"
                case Qt.ItemDataRole.DisplayRole:
                    return shortened(dataset.cell(row, index), 80)
                case Qt.ItemDataRole.ForegroundRole if gap or not analysed:
                    return muted
                case Qt.ItemDataRole.TextAlignmentRole if analysed:
                    return RIGHT
            return None

        names = [column.name for column in dataset.columns]
        self.grid.fill(names, len(dataset), cell, lambda row: str(dataset.line(row)))
        self.roles.show_columns(dataset)
        self.notes.setPlainText("\n".join(f"• {note.message}" for note in dataset_notes(dataset)))
        self.outcome.setText(str(_size(dataset, self._partial)))
        self.ok.setEnabled(bool(dataset.analysed))


def _size(dataset: Dataset, is_partial: bool) -> Message:
    rows = plural("{count:,} row", "{count:,} rows", len(dataset))
    if is_partial:
        rows = plural("The first {count:,} row", "The first {count:,} rows", len(dataset))
    return plural(
        "{rows}, {count:,} column to analyse",
        "{rows}, {count:,} columns to analyse",
        len(dataset.analysed),
        rows=rows,
    )
