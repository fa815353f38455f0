"""Export what is on show, in a worker of its own so that a refit cannot cancel it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.chart import Chart
from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import Page
from pcagui.core.basics import Progress
from pcagui.files.atomic import check_target
from pcagui.files.export.figures.formats import FORMATS
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.gui.commands.writing import start_writing
from pcagui.gui.dialogs.file_dialogs import ask_to_save, suffix_of
from pcagui.gui.panels.status import Banner
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.results.tables import TABLES
from pcagui.study.study import Study
from pcagui.text.notes import InputError, Note

PLAIN = "CSV with commas and decimal points (*.csv)"
EUROPEAN = "CSV with semicolons and decimal commas (*.csv)"
Write = Callable[[Path, str, Progress], Sequence[Note]]
"""Told the file, and which kind of file was chosen."""


class Exporter(QObject):
    """Its writers are imported in the worker, and only when they are wanted."""

    finished = Signal(str)

    def __init__(
        self, window: QWidget, workspace: Workspace, preferences: Preferences, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._preferences, self._banner = preferences, banner
        self.worker = workspace.new_worker()

    def export(self, name: str) -> None:
        if not (study := self._workspace.study):
            return

        def write(path: Path, kind: str, progress: Progress) -> list[Note]:
            from pcagui.files.export.csv_export import write_csv

            table = TABLES[name].make(study, progress)
            return write_csv(table, path, european=kind == EUROPEAN, progress=progress)

        self._ask(str(TABLES[name].title), [PLAIN, EUROPEAN], write)

    def export_report(self) -> None:
        if not (study := self._workspace.study):
            return

        def write(path: Path, kind: str, progress: Progress) -> list[Note]:
            from pcagui.files.export.report import save_report

            save_report(study, path, progress)
            return []

        self._ask("Report", ["Web page (*.html)"], write)

    def export_figure(self, chart: Chart, page: Page) -> None:
        def write(path: Path, kind: str, progress: Progress) -> list[Note]:
            from pcagui.files.export.figures.rendering import save_figure

            return save_figure(Figure.of(chart, page), path, progress)

        kinds = [f"{kind.upper()} (*.{kind})" for kind in FORMATS]
        self._ask(str(chart.title), kinds, write, chart.id)

    def copy_figure(self, chart: Chart, page: Page) -> None:
        def draw(progress: Progress) -> QImage:
            from pcagui.files.export.figures.rendering import render

            page.check()
            return QImage.fromData(render(Figure.of(chart, page), "png", progress).data)

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.finished.emit("Copied the figure.")

        if self._is_free():
            self.worker.start(draw, copy)

    def copy_script(self) -> None:
        self._copy_text(python_script, "a Python script")

    def copy_command(self) -> None:
        self._copy_text(fit_command, "a command")

    def _copy_text(self, make: Callable[[Study], str], what: str) -> None:
        if not (study := self._workspace.study):
            return
        try:
            QGuiApplication.clipboard().setText(make(study))
        except InputError as error:
            self.worker.failed.emit(str(error))
            return
        gone = [path.name for path in study.plan.sources if not path.exists()]
        warning = f" It reads {gone[0]}, which is no longer there." if gone else ""
        self.finished.emit(f"Copied {what} that gives these scores.{warning}")

    def _is_free(self) -> bool:
        if self.worker.busy:
            self.worker.failed.emit("Another export is still being written. Wait, or cancel it.")
        return not self.worker.busy

    def _ask(self, title: str, kinds: list[str], write: Write, file_id: str = "") -> None:
        """The kind of file that was chosen last time comes first."""
        if not self._is_free():
            return
        study, document = self._workspace.study, self._workspace.document
        sources = study.plan.sources if study else []
        sources += [document.path] if document and document.path else []
        setting = f"kind/{kinds[0][:3]}"

        def start(path: Path, kind: str) -> None:
            def job(progress: Progress) -> str:
                check_target(path, sources)
                notes = write(path, kind, progress)
                return " ".join([f"Saved {path.name}.", *(note.text for note in notes)])

            def write_elsewhere(other: Path) -> None:
                if self._is_free():
                    start(other, kind)

            self._preferences.folder = path.parent
            self._preferences.setValue(setting, kind)
            start_writing(self.worker, self._banner, job, self.finished.emit, write_elsewhere)

        kinds = sorted(kinds, key=lambda kind: kind != self._preferences.value(setting))
        stem = [Path(study.dataset.name).stem] if study else []
        words = re.findall("[a-z0-9]+", (file_id or title).lower().replace("²", "2"))
        name = "-".join([*stem, *words]) + suffix_of(kinds[0])
        ask_to_save(self._window, f"Export: {title}", self._preferences.folder / name, kinds, start)
