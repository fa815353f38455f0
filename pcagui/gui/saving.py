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
from pcagui.study.origin import PROJECT_SUFFIX

Then = Callable[[], object]
Answer = QMessageBox.StandardButton


class Saver(QObject):
    saved = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._workspace, self._preferences = window, workspace, preferences
        self._waiting: Then | None = None
        self.worker = workspace.new_worker()
        for worker in workspace.worker, self.worker:
            worker.busy_changed.connect(self._resume)

    def save(self, then: Then | None = None) -> None:
        document = self._workspace.document
        if document and document.path:
            self._write(document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        study, document = self._workspace.study, self._workspace.document
        if study and document:
            name = Path(study.dataset.name).stem + PROJECT_SUFFIX
            suggestion, kinds = (
                document.path or self._preferences.folder / name,
                [f"pcagui project (*{PROJECT_SUFFIX})"],
            )
            ask_to_save(
                self._window,
                "Save the project",
                suggestion,
                kinds,
                lambda path, _: self._write(path, then),
            )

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

    def _write(self, path: Path, then: Then | None) -> None:
        """After the fit that is under way, since that is what the controls show."""
        workspace = self._workspace
        if self.worker.busy or (workspace.worker.busy and not workspace.opening):
            self._waiting = partial(self._write, path, then)
            return
        study, document, sources = workspace.study, workspace.document, workspace.sources
        assert study is not None and document is not None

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
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting()
