"""A slow question about the study, answered in a worker when a panel first needs it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from pcagui.core.basics import Progress
from pcagui.gui.state.workspace import Workspace
from pcagui.study.study import Study
from pcagui.text.notes import InputError

Answer = TypeVar("Answer")


class PendingError(Exception):
    """The answer is on its way."""


class CancelledError(InputError):
    pass


class BackgroundResult(QObject, Generic[Answer]):
    changed = Signal()

    def __init__(
        self,
        workspace: Workspace,
        depends_on: Callable[[Study], object],
        compute: Callable[[Study, Progress], Answer],
    ) -> None:
        """`depends_on` gives what, besides the fit, the answer is made from."""
        super().__init__(workspace)
        self._depends_on, self._compute = depends_on, compute
        self._asked: object = None
        self._outcome: list[Answer] | InputError | None = None
        self._worker = workspace.new_worker()
        self._worker.busy_changed.connect(self._on_busy_changed)
        workspace.changed.connect(lambda: self._drop_if_stale(workspace.study))

    def answer(self, study: Study) -> Answer:
        """Raises PendingError, or the InputError that says why there is no answer."""
        inputs = study.fit, self._depends_on(study)
        if inputs != self._asked:
            self._asked, self._outcome = inputs, None

            def job(progress: Progress) -> list[Answer] | InputError:
                try:
                    return [self._compute(study, progress)]
                except InputError as error:
                    return InputError(str(error))

            self._worker.start(job, self._settle)
        if self._outcome is None:
            raise PendingError
        if isinstance(self._outcome, InputError):
            raise type(self._outcome)(*self._outcome.args)
        return self._outcome[0]

    def retry(self) -> None:
        self._asked = None
        self.changed.emit()

    def _settle(self, outcome: list[Answer] | InputError) -> None:
        self._outcome = outcome
        self.changed.emit()

    def _on_busy_changed(self) -> None:
        if self._asked and self._outcome is None and not self._worker.busy:
            self._settle(CancelledError("Stopped before the answer was found."))

    def _drop_if_stale(self, study: Study | None) -> None:
        """Work for an old fit is wasted, and its answer would keep the old data alive."""
        if isinstance(self._asked, tuple) and study and self._asked[0] is not study.fit:
            self._asked = self._outcome = None
            self._worker.cancel()
