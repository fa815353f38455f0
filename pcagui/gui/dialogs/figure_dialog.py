"""Choose a chart and its size, see it as it will be on paper, and save or copy it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QSpinBox, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import MILLIMETRES, RESOLUTIONS, Page
from pcagui.gui.canvas.preview import Preview, Proof, draw_proof
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.forms.page_form import number_box
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.worker import Worker
from pcagui.gui.widgets import STRETCH, Choice, button, column, explained, label, row
from pcagui.study.style import Style
from pcagui.text.message import Text, tr

PREVIEW = QSize(636, 480)


class FigureDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        charts: Sequence[tuple[Text, Chart]],
        style: Style,
        exporter: Exporter,
        preferences: Preferences,
    ) -> None:
        """Each chart comes with a name, since the user may have removed its title."""
        super().__init__(window)
        self.setWindowTitle(tr("Export a figure"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._charts = charts
        self._look = style
        self._exporter = exporter
        self._preferences = preferences
        self._worker = Worker(self)
        self._remark = label(style="quiet", wrap=True)
        self._worker.failed.connect(lambda error: self._remark.setText(str(error.message)))
        self.preview = Preview()
        self.preview.setMinimumSize(PREVIEW)
        self._which = Choice(lambda _: self._redraw(), characters=14)
        self._which.offer(range(len(charts)), 0, lambda index: charts[index][0])
        self._form = QFormLayout()
        page = preferences.page
        self._form.addRow(
            tr("Chart"),
            explained(self._which, tr("Chart"), tr("One of the plots on show"), id="chart"),
        )
        self._width = self._add_number("width", tr("Width"), page.width, MILLIMETRES, tr("mm"))
        self._height = self._add_number("height", tr("Height"), page.height, MILLIMETRES, tr("mm"))
        self._dpi = self._add_number("dpi", tr("Resolution"), page.dpi, RESOLUTIONS, tr("dpi"))
        self._titled = self._add_check_box("titled", tr("Title"), page.titled)
        self._captioned = self._add_check_box("captioned", tr("Caption"), page.captioned)
        save = button(tr("Save…"), self._save, id="save")
        copy = button(tr("Copy"), self._copy, id="copy")
        cancel = button(tr("Cancel"), self.reject, id="cancel")
        side = column(self._form, self._remark, STRETCH, row(cancel, copy, save))
        layout = row(self.preview, side, margin=12, spacing=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.finished.connect(self._worker.cancel)
        self._redraw()

    def _add_number(
        self, id: str, name: str, value: float, bounds: tuple[int, int], unit: str
    ) -> QSpinBox:
        box = number_box(id, name, bounds, unit)
        box.setValue(round(value))
        box.valueChanged.connect(self._redraw)
        self._form.addRow(name, box)
        return box

    def _add_check_box(self, id: str, name: str, checked: bool) -> QCheckBox:
        box = explained(QCheckBox(name), name, "", id=id)
        box.setChecked(checked)
        box.toggled.connect(self._redraw)
        self._form.addRow("", box)
        return box

    def _figure(self) -> Figure:
        sizes = self._width.value(), self._height.value(), self._dpi.value()
        page = Page(*sizes, self._titled.isChecked(), self._captioned.isChecked())
        return Figure.of(self._charts[self._which.currentIndex()][1], page, self._look)

    def _redraw(self) -> None:
        self._remark.setText(tr("Drawing…"))
        self._worker.start(partial(draw_proof, self._figure()), self._show)

    def _show(self, proof: Proof) -> None:
        self.preview.show_proof(proof)
        self._remark.setText(str(proof.remark))

    def _save(self) -> None:
        name, chart = self._charts[self._which.currentIndex()]
        figure = self._finish()
        self._exporter.export_figure(lambda progress: figure, chart.id, name)

    def _copy(self) -> None:
        figure = self._finish()
        self._exporter.copy_figure(lambda progress: figure)

    def _finish(self) -> Figure:
        figure = self._figure()
        self._preferences.page = figure.page
        self.accept()
        return figure
