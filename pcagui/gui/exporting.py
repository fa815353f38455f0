"""Export what is on show, as CSV, in a worker of its own so that a refit cannot cancel it."""

import re
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from pcagui.core.basics import Progress
from pcagui.files.atomic import check_target
from pcagui.gui.dialogs.files import ask_to_save
from pcagui.gui.preferences import Preferences
from pcagui.gui.workspace import Workspace
from pcagui.study.tables import TABLES

PLAIN = "CSV with commas and decimal points (*.csv)"
EUROPEAN = "CSV with semicolons and decimal commas (*.csv)"


class Exporter(QObject):
    finished = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._workspace, self._preferences = window, workspace, preferences
        self.worker = workspace.new_worker()

    def export(self, title: str) -> None:
        study = self._workspace.study
        if study is None:
            return
        if self.worker.busy:
            self.worker.failed.emit("Another export is still being written. Wait, or cancel it.")
            return
        sources = study.plan.origin.files if study.plan.origin else []

        def write(path: Path, kind: str) -> None:
            def job(progress: Progress) -> str:
                from pcagui.files.csv_export import write_csv

                check_target(path, sources)
                table = TABLES[title].make(study, progress)
                notes = write_csv(table, path, european=kind == EUROPEAN, progress=progress)
                return " ".join([f"Saved {path.name}.", *(note.text for note in notes)])

            self._preferences.folder = path.parent
            self._preferences.setValue("european", kind == EUROPEAN)
            self.worker.start(job, self.finished.emit)

        european = self._preferences.value("european", False, bool)
        kinds = [EUROPEAN, PLAIN] if european else [PLAIN, EUROPEAN]
        words = re.findall("[a-z0-9]+", title.lower().replace("²", "2"))
        name = f"{'-'.join([Path(study.dataset.name).stem, *words])}.csv"
        ask_to_save(self._window, f"Export: {title}", self._preferences.folder / name, kinds, write)
