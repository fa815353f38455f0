"""Choose a chart and its size, see it as it will be on paper, and save or copy it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QSpinBox, QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.page import INCH, MILLIMETRES, RESOLUTIONS, Page
from pcagui.core.basics import Progress
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.worker import Worker
from pcagui.gui.widgets import STRETCH, Choice, button, column, explained, label, row
from pcagui.text.message import Message, message, tr
from pcagui.text.wording import paragraph

PREVIEW = QSize(620, 465)


class FigureDialog(QDialog):
    def __init__(
        self, window: QWidget, charts: Sequence[Chart], exporter: Exporter, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Export a figure"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._charts = charts
        self._exporter = exporter
        self._preferences = preferences
        self._worker = Worker(self)
        self._remark = label(style="quiet", wrap=True)
        self._worker.failed.connect(lambda error: self._remark.setText(str(error.message)))
        self.preview = label(tr("Drawing…"), "card")
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setFixedSize(PREVIEW + QSize(16, 16))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._which = Choice(lambda _: self._redraw(), characters=14)
        self._which.offer(range(len(charts)), 0, lambda index: charts[index].title)
        self._form = QFormLayout()
        page = preferences.page
        self._form.addRow(
            tr("Chart"),
            explained(self._which, tr("Chart"), tr("One of the plots on show"), id="chart"),
        )
        self._width = self._add_number("width", tr("Width"), page.width, MILLIMETRES, tr("mm"))
        self._height = self._add_number("height", tr("Height"), page.height, MILLIMETRES, tr("mm"))
        self._dpi = self._add_number("dpi", tr("Resolution"), page.dpi, RESOLUTIONS, tr("dpi"))
        self._titled = QCheckBox(tr("Title"))
        self._titled.setObjectName("titled")
        self._titled.setChecked(page.titled)
        self._titled.toggled.connect(self._redraw)
        self._form.addRow("", self._titled)
        save = button(tr("Save…"), lambda: self._finish(exporter.export_figure), id="save")
        copy = button(tr("Copy"), lambda: self._finish(exporter.copy_figure), id="copy")
        cancel = button(tr("Cancel"), self.reject, id="cancel")
        side = column(self._form, self._remark, STRETCH, row(cancel, copy, save))
        self.setLayout(row(self.preview, side, margin=12, spacing=12))
        self.finished.connect(self._worker.cancel)
        self._redraw()

    def _add_number(
        self, id: str, name: str, value: float, bounds: tuple[int, int], unit: str
    ) -> QSpinBox:
        low, high = bounds
        box = QSpinBox(minimum=low, maximum=high, singleStep=5, suffix=f" {unit}")
        box.setValue(round(value))
        box.setKeyboardTracking(False)
        box.setCorrectionMode(box.CorrectionMode.CorrectToNearestValue)
        box.valueChanged.connect(self._redraw)
        tip = tr("From {low} to {high} {unit}", low=low, high=high, unit=unit)
        self._form.addRow(name, explained(box, name, tip, id=id))
        return box

    def _chosen(self) -> tuple[Chart, Page]:
        sizes = self._width.value(), self._height.value(), self._dpi.value()
        return self._charts[self._which.currentIndex()], Page(*sizes, self._titled.isChecked())

    def _redraw(self) -> None:
        chart, page = self._chosen()
        sharpness = self.devicePixelRatio()
        pixels_per_mm = min(PREVIEW.width() / page.width, PREVIEW.height() / page.height)
        dpi = sharpness * INCH * pixels_per_mm
        width = int(page.width * page.dpi / INCH)
        height = int(page.height * page.dpi / INCH)
        figure = self._exporter.figure(chart, Page(page.width, page.height, dpi, page.titled))

        def draw(progress: Progress) -> tuple[bytes, list[Message]]:
            from pcagui.files.export.figures.rendering import render

            picture = render(figure, "png", progress)
            return picture.data, [note.message for note in picture.notes]

        def show(drawn: tuple[bytes, list[Message]]) -> None:
            png, notes = drawn
            image = QImage.fromData(png)
            image.setDevicePixelRatio(sharpness)
            self.preview.setPixmap(QPixmap.fromImage(image))
            size = message(
                "PDF and SVG are sharp at any size. A PNG has {width:,} × {height:,} pixels.",
                width=width,
                height=height,
            )
            self._remark.setText(str(paragraph(size, *notes)))

        self._worker.start(draw, show)

    def _finish(self, export: Callable[[Chart, Page], None]) -> None:
        chart, page = self._chosen()
        self._preferences.page = page
        self.accept()
        export(chart, page)
