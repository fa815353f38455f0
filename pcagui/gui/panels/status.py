"""The strips above and below the plots: what went wrong, and what is going on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QStatusBar, QWidget

from pcagui.gui.state.worker import Worker
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import ElidedLabel, button, explained, label, row
from pcagui.text.wording import shortened

MESSAGE_MILLISECONDS = 10_000
QUIET_MILLISECONDS = 150
"""A job shorter than this shows no progress bar, which would only flicker."""


class Banner(QFrame):
    """A problem, shown without stopping the user."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self._on_offer: Callable[[], None] = self.hide
        self._on_dismiss: Callable[[], None] | None = None
        self.offer = button("", lambda: self._on_offer())
        layout = row(self.message, self.offer, button("Dismiss", self._dismiss), margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def report(
        self,
        message: str,
        offer: tuple[str, Callable[[], None]] | None = None,
        on_dismiss: Callable[[], None] | None = None,
    ) -> None:
        self.message.setText(message)
        self.offer.setVisible(offer is not None)
        self._on_dismiss = on_dismiss
        if offer:
            self.offer.setText(offer[0])
            self._on_offer = offer[1]
        self.show()

    def expire(self) -> None:
        """Something else has succeeded. A question stays until it is answered."""
        if self._on_dismiss is None:
            self.hide()

    def _dismiss(self) -> None:
        self.hide()
        if self._on_dismiss:
            self._on_dismiss()


class JobStatus(QWidget):
    """The progress of the first worker that is busy."""

    def __init__(self) -> None:
        super().__init__()
        self._workers: list[Worker] = []
        self._stage = label(style="quiet")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(140, 12)
        self._bar.setAccessibleName("Progress")
        self.cancel = explained(button("Cancel", self._cancel, "link"), "Cancel", "Stop (Esc)")
        self.setLayout(row(self._stage, self._bar, self.cancel))
        self._delay = QTimer(self, singleShot=True, interval=QUIET_MILLISECONDS)
        self._delay.timeout.connect(self.show)

    def watch(self, worker: Worker) -> None:
        self._workers.append(worker)
        worker.progressed.connect(partial(self._on_progress, worker))
        worker.busy_changed.connect(self._on_busy_changed)

    def _busy(self) -> Worker | None:
        return next((worker for worker in self._workers if worker.busy), None)

    def _cancel(self) -> None:
        if worker := self._busy():
            worker.cancel()

    def _on_progress(self, worker: Worker, stage: str, fraction: float) -> None:
        if worker is self._busy():
            self._stage.setText(f"{shortened(stage, 50)}…")
            self._bar.setMaximum(100 if fraction > 0 else 0)
            self._bar.setValue(round(100 * fraction))

    def _on_busy_changed(self) -> None:
        if self._busy():
            self._delay.start()
        else:
            self._delay.stop()
            self.hide()


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.summary, self.news = ElidedLabel(), ElidedLabel("quiet")
        self.setContentsMargins(8, 0, 4, 2)
        self.addWidget(self.summary)
        self.addWidget(self.news, 1)
        self.job = JobStatus()
        self.addPermanentWidget(self.job)
        self.job.hide()
        self.job.watch(workspace.worker)
        workspace.worker_added.connect(self.job.watch)
        self._expiry = QTimer(self, singleShot=True, interval=MESSAGE_MILLISECONDS)
        self._expiry.timeout.connect(self.news.clear)
        workspace.changed.connect(self._summarise)

    def announce(self, news: str) -> None:
        self.news.setText(f"  {news}")
        self._expiry.start()

    def _summarise(self) -> None:
        if study := self._workspace.study:
            model, count = study.fit.model, study.analysis.count
            error = f"RMS error {model.reconstruction_error(count):.3g}"
            self.summary.setText(f"{study.analysis.summary}  ·  {error}  ·  solver: {model.solver}")
