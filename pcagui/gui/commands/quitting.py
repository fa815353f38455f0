"""Mind the unsaved work when the user, Qt or the desktop wants the window gone."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QSessionManager
from PySide6.QtWidgets import QMessageBox, QWidget

from pcagui.gui.commands.crash_recovery import Recovery
from pcagui.gui.commands.saving import Saver
from pcagui.gui.dialogs.choice import Answer, ask_to_choose
from pcagui.gui.state.workspace import Workspace
from pcagui.study.history import Document
from pcagui.text.message import message

QUESTION_ID = "unsaved_work"


class Quitter(QObject):
    """It only asks and saves, so a Cancel at any point finds the workspace as it was."""

    def __init__(
        self, window: QWidget, workspace: Workspace, saver: Saver, recovery: Recovery
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._saver = saver
        self._recovery = recovery
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.commitDataRequest.connect(self.before_logout)

    def quit(self) -> None:
        boxes = self._window.findChildren(QMessageBox, QUESTION_ID)
        if not any(box.isVisible() for box in boxes):
            self._ask_or_close(given_up=frozenset())

    def before_logout(self, session: QSessionManager) -> None:
        """The answer will come after this has returned, so the logout has to be called off."""
        if not (self._window.isVisible() and self._workspace.unsaved_work):
            return
        self._recovery.keep_now()
        if session.allowsInteraction():
            session.cancel()
            self.quit()

    def _ask_or_close(self, given_up: frozenset[Document]) -> None:
        unsaved = [work for work in self._workspace.unsaved_work if work.document not in given_up]
        if not unsaved:
            self._window.close()
            return
        self._recovery.keep_now()  # The desktop may not wait for the answer.
        work = unsaved[0]
        name = work.plan.dataset.title
        if work.document is self._workspace.document:
            question = message("Save the analysis of {table} as a project?", table=name)
        else:
            question = message(
                "Save the analysis of {table}, which was open earlier, as a project?", table=name
            )
        save = partial(self._saver.save_work, work, then=partial(self._ask_or_close, given_up))
        give_up = partial(self._ask_or_close, given_up | {work.document})
        answers = [
            Answer("save", message("Save"), save),
            Answer("discard", message("&Don’t save"), give_up, loses_work=True),
        ]
        ask_to_choose(self._window, QUESTION_ID, message("Unsaved work"), question, answers)
