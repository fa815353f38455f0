"""Keep unsaved settings on disk, and offer back those of a window that never closed."""

import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from pcagui.core.basics import InputError, Progress
from pcagui.gui.importing import Importer
from pcagui.gui.panels.status import Banner
from pcagui.gui.worker import Worker
from pcagui.gui.workspace import Workspace

PAUSE_MILLISECONDS = 1000
SUFFIX = ".settings"


class Recovery(QObject):
    """Each window locks its own file. One that nobody locks was left by a crash."""

    def __init__(self, workspace: Workspace, folder: Path) -> None:
        super().__init__(workspace)
        self._workspace, self._folder = workspace, folder
        self._path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_on(self._path)
        self._worker = Worker(self)  # Its failures are not worth the user's attention.
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.keep)
        workspace.changed.connect(self._pause.start)

    def keep(self) -> None:
        study, document = self._workspace.study, self._workspace.document
        if self._worker.busy:
            self._pause.start()
            return
        with suppress(OSError):
            if not (study and document and self._workspace.unsaved):
                self._path.unlink(missing_ok=True)
            elif study.plan.origin or document.path:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)

                def write(progress: Progress) -> None:
                    from pcagui.files.projects.recovery import Settings

                    Settings.of(study.plan, document.path).write(self._path, progress)

                self._worker.start(write, lambda _: None)

    def end(self) -> None:
        """The window is closing properly, and its worker has stopped."""
        self._pause.stop()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
        self._lock.unlock()

    def offer(self, banner: Banner, importer: Importer) -> None:
        """The latest that was left. It is offered at each start until it is taken or dismissed."""
        with suppress(OSError):
            left = [path for path in self._folder.glob(f"*{SUFFIX}") if _lock_on(path).tryLock(0)]
            if left:
                path = max(left, key=lambda each: each.stat().st_mtime)
                self._offer(path, banner, importer)

    def _offer(self, path: Path, banner: Banner, importer: Importer) -> None:
        from pcagui.files.projects.recovery import Settings

        discard = partial(path.unlink, missing_ok=True)
        try:
            settings = Settings.read(path)
        except InputError:
            discard()
            return

        def restore() -> None:
            banner.hide()
            importer.recover(settings.restored, settings.project, discard)

        message = f"pcagui did not close properly, and your work on {settings.name} was not saved."
        banner.report(message, ("Restore it", restore), discard)


def _lock_on(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only the owner's death frees it.
    return lock
