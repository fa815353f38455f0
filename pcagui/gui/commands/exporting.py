"""Export what is on show, in a worker of its own so that a refit cannot cancel it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage, QImageReader
from PySide6.QtWidgets import QWidget

from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import MOST_PIXELS
from pcagui.core.basics import Progress
from pcagui.data.origin import STYLE_SUFFIX
from pcagui.files.atomic import check_target
from pcagui.files.export.figures.formats import FORMATS
from pcagui.gui.commands.writing import start_writing
from pcagui.gui.dialogs.file_dialogs import FileKind, ask_to_save
from pcagui.gui.panels.status import Banner
from pcagui.gui.state.giving_way import GivingWay
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.results.result_table import Sorting
from pcagui.results.tables import TABLES
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError, Note
from pcagui.text.shell import needs_powershell
from pcagui.text.wording import paragraph

PLAIN = FileKind("csv", message("CSV with commas and decimal points"), (".csv",))
EUROPEAN = FileKind("european", message("CSV with semicolons and decimal commas"), (".csv",))
STYLE = FileKind("style", message("Style"), (STYLE_SUFFIX,))
EXCEL = FileKind("xlsx", message("Excel workbook"), (".xlsx",))
FILE_KINDS = {
    "table": [PLAIN, EUROPEAN, EXCEL],
    "workbook": [EXCEL],
    "report": [FileKind("html", message("Web page"), (".html",))],
    "style": [STYLE],
    "figure": [FileKind(id, id.upper(), (f".{id}",)) for id in FORMATS],
}
"""For each sort of export."""
Write = Callable[[Path, FileKind, Progress], Sequence[Note]]
MakeFigure = Callable[[Progress], Figure]


class Exporter(QObject):
    """Its writers are imported in the worker, and only when they are wanted."""

    finished = Signal(object)

    def __init__(
        self, window: QWidget, workspace: Workspace, preferences: Preferences, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._preferences = preferences
        self._banner = banner
        self.worker = workspace.new_worker()
        self._giving_way = GivingWay(self).at_each_step
        self.sortings: list[Callable[[str], Sorting | None]] = []
        """Each panel of tables says how it has one sorted, if it is showing it."""

    def export(self, name: str) -> None:
        if not (study := self._workspace.study):
            return
        sorting = next(filter(None, (sorting_of(name) for sorting_of in self.sortings)), None)

        def write(path: Path, kind: FileKind, progress: Progress) -> list[Note]:
            from pcagui.files.export.csv_export import has_misleading_name, write_csv
            from pcagui.files.export.sort_and_copy import sorted_table
            from pcagui.files.export.xlsx import write_xlsx

            is_for_excel = _is_for_excel(path, kind)
            if not is_for_excel and has_misleading_name(path.name):
                raise InputError(message("Tables are saved as .csv or .xlsx. Choose one of these."))
            table = TABLES[name].make(study, progress)
            table = sorted_table(table, sorting, study.dataset, progress)
            notes = [Note(table.remark)] if table.remark else []
            if is_for_excel:
                write_xlsx(table, path, name, study.view, self._giving_way(progress))
                return notes
            return notes + write_csv(table, path, european=kind == EUROPEAN, progress=progress)

        def note_its_use() -> None:
            if TABLES[name].on_demand:
                self._workspace.ask_for(name)

        self._ask("table", name, TABLES[name].title, write, note_its_use)

    def export_workbook(self) -> None:
        if not (study := self._workspace.study):
            return

        def write(path: Path, kind: FileKind, progress: Progress) -> list[Note]:
            from pcagui.files.export.workbook import save_workbook

            return save_workbook(study, path, self._giving_way(progress))

        self._ask("workbook", "workbook", message("Workbook"), write)

    def export_report(self) -> None:
        if not (study := self._workspace.study):
            return

        def write(path: Path, kind: FileKind, progress: Progress) -> list[Note]:
            from pcagui.files.export.report import save_report

            save_report(study, path, progress)
            return []

        self._ask("report", "report", message("Report"), write)

    def export_figure(self, make: MakeFigure, id: str, title: Text) -> None:
        def write(path: Path, kind: FileKind, progress: Progress) -> list[Note]:
            from pcagui.files.export.figures.rendering import save_figure

            return save_figure(make(progress), path, progress)

        self._ask("figure", id, title, write)

    def export_style(self) -> None:
        if not (plan := self._workspace.plan):
            return

        def write(path: Path, kind: FileKind, progress: Progress) -> list[Note]:
            from pcagui.files.projects.style_file import SavedStyle, save_style

            save_style(SavedStyle.of(plan.style, plan.view, plan.dataset.name), path)
            return []

        self._ask("style", "style", message("Style"), write)

    def copy_figure(self, make: MakeFigure) -> None:
        def draw(progress: Progress) -> QImage:
            from pcagui.files.export.figures.rendering import render

            figure = make(progress)
            figure.page.check()
            QImageReader.setAllocationLimit(4 * MOST_PIXELS // 10**6)  # Qt's own is lower.
            return QImage.fromData(render(figure, "png", progress).data)

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.finished.emit(message("Copied the figure."))

        if self._is_free():
            self.worker.start(draw, copy)

    def copy_script(self) -> None:
        from pcagui.files.export.scripts import python_script

        self._copy_text(python_script, message("Copied a Python script that gives these scores."))

    def copy_command(self) -> None:
        from pcagui.files.export.figure_command import style_file_needed
        from pcagui.files.export.scripts import fit_command

        news = message("Copied a command that gives these scores.")
        if (study := self._workspace.study) and study.view.pages:
            news = message("Copied a command that gives these scores, and the page in Figure.")
        if study and (file := style_file_needed(study)):
            advice = message("Save your style beside it, as {file}.", file=file)
            news = paragraph(news, advice)
        self._copy_text(fit_command, news, is_for_a_shell=True)

    def _copy_text(
        self, make: Callable[[Study], str], news: Message, *, is_for_a_shell: bool = False
    ) -> None:
        if not (study := self._workspace.study):
            return
        try:
            text = make(study)
        except InputError as error:
            self.worker.failed.emit(error)
            return
        QGuiApplication.clipboard().setText(text)
        if is_for_a_shell and needs_powershell(text):
            advice = message("Run it in PowerShell: the Command Prompt would misread it.")
            news = paragraph(news, advice)
        gone = [path.name for path in study.plan.sources if not path.exists()]
        if gone:
            news = paragraph(
                news, message("It reads {file}, which is no longer there.", file=gone[0])
            )
        self.finished.emit(news)

    def _is_free(self) -> bool:
        if self.worker.busy:
            self._banner.report(
                message("Another export is still being written. Wait, or cancel it.")
            )
        return not self.worker.busy

    def _ask(
        self,
        export: str,
        id: str,
        title: Text,
        write: Write,
        on_start: Callable[[], None] = lambda: None,
    ) -> None:
        """The file is named after the table and `id`. The kind chosen last time comes first."""
        if not self._is_free():
            return
        protected = self._files_in_use()

        def start(path: Path, kind: FileKind) -> None:
            def job(progress: Progress) -> Message:
                check_target(path, protected)
                notes = write(path, kind, progress)
                saved = message("Saved {file}.", file=path.name)
                return paragraph(saved, *(note.message for note in notes))

            def write_elsewhere(other: Path) -> None:
                if self._is_free():
                    start(other, kind)

            on_start()
            self._preferences.folder = path.parent
            self._preferences.set_file_kind(export, kind.id)
            start_writing(self.worker, self._banner, job, self.finished.emit, write_elsewhere)

        last_kind = self._preferences.file_kind(export)
        kinds = sorted(FILE_KINDS[export], key=lambda kind: kind.id != last_kind)
        study = self._workspace.study
        stem = f"{Path(study.dataset.name).stem}-{id}" if study else id
        suggestion = self._preferences.folder / f"{stem}{kinds[0].suffixes[0]}"
        ask_to_save(self._window, message("Export: {title}", title=title), suggestion, kinds, start)

    def _files_in_use(self) -> list[Path]:
        study, document = self._workspace.study, self._workspace.document
        files = study.plan.sources if study else []
        if document and document.path:
            files.append(document.path)
        return files


def _is_for_excel(path: Path, kind: FileKind) -> bool:
    """A suffix that was typed wins over the dialog's file type."""
    suffix = path.suffix.lower()
    return suffix in EXCEL.suffixes or (kind == EXCEL and suffix not in PLAIN.suffixes)
