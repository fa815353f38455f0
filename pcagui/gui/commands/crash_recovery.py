"""Keep unsaved settings on disk, and offer back those of a window that never closed."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLockFile, QObject, QTimer

from pcagui.core.basics import Progress, silent
from pcagui.data.dataset import table_title
from pcagui.gui.commands.opening import Importer
from pcagui.gui.panels.status import Banner, Offer
from pcagui.gui.state.worker import Worker
from pcagui.gui.state.workspace import Workspace
from pcagui.study.history import Document
from pcagui.study.plan import Plan
from pcagui.text.message import message
from pcagui.text.notes import InputError

PAUSE_MILLISECONDS = 1000
WRITE_PATIENCE = 5
"""Seconds to wait for a write that is under way, so that it cannot replace a newer one."""
SUFFIX = ".settings"


class KeptFile:
    """The settings of one table. A file that nobody locks was left by a crash."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_on(self._path)
        self._lock.tryLock(0)

    def write(self, plan: Plan, project: Path | None, progress: Progress) -> None:
        from pcagui.files.projects.recovery import Settings

        with suppress(InputError):  # A failure here is not worth the user's attention.
            Settings.of(plan, project).write(self._path, progress)

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
        self._lock.unlock()


class Recovery(QObject):
    """It keeps a file for each table that has unsaved work."""

    def __init__(self, workspace: Workspace, folder: Path) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._folder = folder
        self._files: dict[Document, KeptFile] = {}
        self._worker = Worker(self)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.keep)
        workspace.changed.connect(self._pause.start)
        application = QCoreApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self._keep_if_due)

    def keep(self) -> None:
        if self._worker.busy:
            self._pause.start()
        elif writes := self._pending_writes():
            self._worker.start(lambda progress: [each(progress) for each in writes], lambda _: None)

    def keep_now(self) -> None:
        """With no pause and no worker, since the program may be about to be ended."""
        self._pause.stop()
        self._worker.stop(WRITE_PATIENCE)
        for write in self._pending_writes():
            write(silent)

    def end(self) -> None:
        """The window is closing properly, and its worker has stopped."""
        self._pause.stop()
        while self._files:
            self._files.popitem()[1].remove()

    def _keep_if_due(self) -> None:
        if self._pause.isActive() or self._worker.busy:
            self.keep_now()

    def _pending_writes(self) -> list[Callable[[Progress], None]]:
        """Remove the files that are needed no more, and give a write for each of the others."""
        # Data that a script handed over cannot be read again, unless a project holds them.
        unsaved = [
            work for work in self._workspace.unsaved_work if work.plan.origin or work.document.path
        ]
        for document in self._files.keys() - {work.document for work in unsaved}:
            self._files.pop(document).remove()
        writes: list[Callable[[Progress], None]] = []
        with suppress(OSError):
            for work in reversed(unsaved):  # The file written last is the first to be offered.
                if work.document not in self._files:
                    self._files[work.document] = KeptFile(self._folder)
                file = self._files[work.document]
                writes.append(partial(file.write, work.plan, work.document.path))
        return writes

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

        def take_over() -> None:
            self.keep_now()
            discard()

        def restore() -> None:
            banner.hide()
            importer.recover(settings.restored, settings.project, take_over)

        news = message(
            "pcagui did not close properly, and your work on {table} was not saved.",
            table=table_title(settings.name),
        )
        banner.report(news, Offer("recover", message("Restore it"), restore), on_dismiss=discard)


def _lock_on(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only the owner's death frees it.
    return lock
