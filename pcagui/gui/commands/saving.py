"""Save a study as a project, and never over another's save without asking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from pcagui.core.basics import Progress
from pcagui.data.origin import PROJECT_SUFFIX
from pcagui.files.atomic import check_target
from pcagui.files.checksum import project_checksum
from pcagui.gui.commands.writing import free_name, start_writing
from pcagui.gui.dialogs.choice import Answer, ask_to_choose
from pcagui.gui.dialogs.file_dialogs import FileKind, ask_to_save
from pcagui.gui.panels.status import Banner
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.study.fit import run_fit
from pcagui.study.history import Document, UndoStep
from pcagui.study.study import Study
from pcagui.text.message import message

PROJECT = FileKind("project", message("pcagui project"), (PROJECT_SUFFIX,))
Then = Callable[[], object]


class Saver(QObject):
    saved = Signal(object)

    def __init__(
        self, window: QWidget, workspace: Workspace, preferences: Preferences, banner: Banner
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._preferences = preferences
        self._banner = banner
        self._waiting: list[Then] = []
        self.worker = workspace.new_worker()
        for worker in workspace.worker, self.worker:
            worker.busy_changed.connect(self._resume)

    def save(self) -> None:
        if work := self._workspace.present:
            self.save_work(work)

    def save_as(self) -> None:
        if work := self._workspace.present:
            self._ask_for_name(work, None, work.document.path)

    def save_work(self, work: UndoStep, then: Then | None = None) -> None:
        """It need not be on show. `then` is called only if it gets saved."""
        if work.document.path:
            self._write(work, then, work.document.path)
        else:
            self._ask_for_name(work, then, None)

    def _ask_for_name(self, work: UndoStep, then: Then | None, suggestion: Path | None) -> None:
        name = Path(work.plan.dataset.name).stem + PROJECT_SUFFIX
        ask_to_save(
            self._window,
            message("Save the project"),
            suggestion or self._preferences.folder / name,
            [PROJECT],
            lambda path, _: self._write(work, then, path),
        )

    def _write(
        self, work: UndoStep, then: Then | None, path: Path, agreed: int | None = None
    ) -> None:
        """It waits for a fit that is under way, since the controls already show that fit's plan.

        `agreed` is the checksum of a changed file that the user has chosen to overwrite.
        """
        workspace, document = self._workspace, work.document
        if workspace.present and workspace.document is document:
            work = workspace.present
        if self.worker.busy or (workspace.worker.busy and not workspace.opening):
            self._waiting.append(partial(self._write, work, then, path, agreed))
            return
        found = project_checksum(path) if _is_file_of(document, path) else None
        if found is None or found in (document.checksum, agreed):
            self._start(work, then, path)
        else:
            self._ask_to_overwrite(work, then, path, found)

    def _ask_to_overwrite(self, work: UndoStep, then: Then | None, path: Path, found: int) -> None:
        if work.document.checksum is None:
            question = message(
                "This work was restored after a crash, and {file} may have been changed "
                "since. Overwriting it would lose any such changes.",
                file=path.name,
            )
        else:
            question = message(
                "{file} has changed on disk since this window opened or saved it. "
                "Overwriting it would lose those changes.",
                file=path.name,
            )
        rename = partial(self._ask_for_name, work, then, free_name(path))
        overwrite = partial(self._write, work, then, path, agreed=found)
        answers = [
            Answer("rename", message("&Save under another name…"), rename),
            Answer("overwrite", message("&Overwrite"), overwrite, loses_work=True),
        ]
        title = message("Overwrite the project?")
        ask_to_choose(self._window, "overwrite_project", title, question, answers)

    def _start(self, work: UndoStep, then: Then | None, path: Path) -> None:
        plan, document, history = work.plan, work.document, self._workspace.history

        def job(progress: Progress) -> int | None:
            from pcagui.files.projects.project import save_project

            check_target(path, plan.sources)
            # Work that was left behind may have given up its fit, to spare memory.
            fit = work.fit or run_fit(plan.dataset, plan.recipe, plan.goals, progress)
            save_project(Study(plan, fit), path, progress)
            return project_checksum(path)

        def done(checksum: int | None) -> None:
            document.saved = plan
            document.path = path
            document.checksum = checksum
            self._preferences.add_recent(path)
            self.saved.emit(message("Saved {file}.", file=path.name))
            if then:
                then()

        def write_elsewhere(other: Path) -> None:
            # Someone who has gone back to work no longer means to quit.
            self._write(work, then if self._workspace.history is history else None, other)

        start_writing(self.worker, self._banner, job, done, write_elsewhere)

    def _resume(self) -> None:
        waiting = self._waiting
        self._waiting = []
        for write in waiting:
            write()


def _is_file_of(document: Document, path: Path) -> bool:
    """The file dialog has already asked about replacing any other file."""
    return document.path is not None and document.path.resolve() == path.resolve()
