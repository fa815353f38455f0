"""Save the study as a project, and ask about unsaved work before the window closes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from pcagui.core.basics import Progress
from pcagui.files.atomic import check_target
from pcagui.gui.dialogs.files import ask_to_save
from pcagui.gui.preferences import Preferences
from pcagui.gui.workspace import Workspace
from pcagui.study.history import Document
from pcagui.study.origin import PROJECT_SUFFIX
from pcagui.study.study import Study

Then = Callable[[], object]
Answer = QMessageBox.StandardButton


class Saver(QObject):
    saved = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._workspace, self._preferences = window, workspace, preferences
        self._waiting: list[Then] = []
        self.worker = workspace.new_worker()
        for worker in workspace.worker, self.worker:
            worker.busy_changed.connect(self._resume)

    def save(self, then: Then | None = None, *, rename: bool = False) -> None:
        study, document = self._workspace.study, self._workspace.document
        if not (study and document):
            return
        write = partial(self._write, study, document, then)
        if document.path and not rename:
            write(document.path)
            return
        name = Path(study.dataset.name).stem + PROJECT_SUFFIX
        suggestion = document.path or self._preferences.folder / name
        kinds = [f"pcagui project (*{PROJECT_SUFFIX})"]
        ask_to_save(
            self._window, "Save the project", suggestion, kinds, lambda path, _: write(path)
        )

    def save_as(self) -> None:
        self.save(rename=True)

    def ask_before(self, leave: Then) -> None:
        assert self._workspace.study is not None
        text = f"Save the analysis of {self._workspace.study.dataset.name} as a project?"
        answers = Answer.Save | Answer.Discard | Answer.Cancel
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Unsaved work", text, answers, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(Answer.Save)
        box.button(Answer.Discard).setText("&Don’t save")
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        actions: dict[int, Then] = {Answer.Save: partial(self.save, leave), Answer.Discard: leave}
        box.finished.connect(lambda answer: answer in actions and actions[answer]())
        box.open()

    def _write(self, study: Study, document: Document, then: Then | None, path: Path) -> None:
        """After the fit that is under way, since that is what the controls show."""
        workspace = self._workspace
        if workspace.study and workspace.document is document:
            study = workspace.study
        if self.worker.busy or (workspace.worker.busy and not workspace.opening):
            self._waiting.append(partial(self._write, study, document, then, path))
            return
        sources = study.plan.sources

        def job(progress: Progress) -> None:
            from pcagui.files.projects.project import save_project

            check_target(path, sources)
            save_project(study, path, progress)

        def done(_: None) -> None:
            document.saved, document.path = study.plan, path
            self._preferences.add_recent(path)
            self.saved.emit(f"Saved {path.name}.")
            if then:
                then()

        self.worker.start(job, done)

    def _resume(self) -> None:
        waiting, self._waiting = self._waiting, []
        for write in waiting:
            write()
