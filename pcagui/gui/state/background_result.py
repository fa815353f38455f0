"""A slow result of the study, worked out in a worker when a panel first needs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from pcagui.core.basics import Progress
from pcagui.gui.state.workspace import Workspace
from pcagui.study.cache import Cache
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError

Answer = TypeVar("Answer")
STOPPED = message("Stopped before the answer was found.")


class PendingError(Exception):
    """The answer is on its way."""


class CancelledError(InputError):
    pass


@dataclass
class _Job(Generic[Answer]):
    """Both are None while it runs."""

    answer: Answer | None = None
    error: InputError | None = None


class BackgroundResult(QObject, Generic[Answer]):
    """It is worked out again when something that `compute` read of the study has changed."""

    changed = Signal()

    def __init__(self, workspace: Workspace, compute: Callable[[Study, Progress], Answer]) -> None:
        super().__init__(workspace)
        self._compute = compute
        self._cache: Cache[_Job[Answer]] = Cache()
        self._running: _Job[Answer] | None = None
        self._worker = workspace.new_worker()
        self._worker.busy_changed.connect(self._on_busy_changed)
        workspace.fitted.connect(self.forget)  # An old answer would keep the old data alive.

    def answer(self, study: Study) -> Answer:
        """Raises PendingError, or the InputError that says why there is no answer."""
        job = self._cache.get(study, self._start)
        if job.error:  # A copy, since a raised error holds on to its callers' frames.
            kind = CancelledError if isinstance(job.error, CancelledError) else InputError
            raise kind(job.error.message, *job.error.remedies)
        if job.answer is None:
            raise PendingError
        return job.answer

    def forget(self) -> None:
        self._cache.clear()
        self._running = None
        self._worker.cancel()

    def retry(self) -> None:
        self.forget()
        self.changed.emit()

    def _start(self, study: Study) -> _Job[Answer]:
        def run(progress: Progress) -> _Job[Answer]:
            try:
                return _Job(answer=self._compute(study, progress))
            except InputError as error:
                return _Job(error=InputError(error.message, *error.remedies))

        job: _Job[Answer] = _Job()
        self._running = job
        self._worker.start(run, self._finish)
        return job

    def _finish(self, outcome: _Job[Answer]) -> None:
        if job := self._running:
            job.answer = outcome.answer
            job.error = outcome.error
            self._running = None
            self.changed.emit()

    def _on_busy_changed(self) -> None:
        if not self._worker.busy:
            self._finish(_Job(error=CancelledError(STOPPED)))
