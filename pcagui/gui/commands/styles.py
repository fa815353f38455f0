"""The commands that change a style as a whole."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pcagui.gui.commands.exporting import STYLE
from pcagui.gui.dialogs.file_dialogs import ask_to_open
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.study.plan import Plan
from pcagui.text.message import message


class Styles:
    def __init__(self, window: QWidget, workspace: Workspace, preferences: Preferences) -> None:
        self._window = window
        self._workspace = workspace
        self._preferences = preferences
        self._worker = workspace.new_worker()

    def choose_file(self) -> None:
        title, folder = message("Apply a saved style"), self._preferences.folder
        ask_to_open(self._window, title, folder, self._read, [STYLE])

    def reset(self) -> None:
        from pcagui.files.projects.style_file import SavedStyle

        self._apply(SavedStyle().applied_to)

    def _read(self, path: Path) -> None:
        from pcagui.files.projects.style_file import read_style

        self._worker.start(lambda progress: read_style(path).applied_to, self._apply)

    def _apply(self, restyled: Callable[[Plan], Plan]) -> None:
        if plan := self._workspace.plan:
            self._workspace.request(restyled(plan))
