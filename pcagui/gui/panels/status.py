"""The strips above and below the plots: what went wrong, and what is going on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QStatusBar, QWidget

from pcagui.core.model import LinearModel
from pcagui.gui.state.worker import Worker
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import ElidedLabel, button, explained, label, menu_text, row
from pcagui.text.message import Text, message, tr
from pcagui.text.wording import shortened

MESSAGE_MILLISECONDS = 10_000
QUIET_MILLISECONDS = 150
"""A job shorter than this shows no progress bar, which would only flicker."""


@dataclass(frozen=True)
class Offer:
    """A way out of a problem, as a button on the banner."""

    id: str
    text: Text
    accept: Callable[[], object]


class Banner(QFrame):
    """A problem, shown without stopping the user."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.offers: list[QPushButton] = []
        self._on_dismiss: Callable[[], None] | None = None
        self._layout = row(
            self.message, button(tr("Dismiss"), self._dismiss, id="dismiss"), margin=8
        )
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        self.hide()

    def report(
        self, problem: Text, *offers: Offer, on_dismiss: Callable[[], None] | None = None
    ) -> None:
        self.message.setText(str(problem))
        self._on_dismiss = on_dismiss
        for old in self.offers:
            self._layout.removeWidget(old)
            old.hide()
            old.deleteLater()  # It may be the very button whose click is being handled.
        self.offers = [button(menu_text(each.text), each.accept, id=each.id) for each in offers]
        for place, offer in enumerate(self.offers, 1):
            self._layout.insertWidget(place, offer)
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
        self._bar.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel, "link", id="cancel_job")
        explained(self.cancel, tr("Cancel"), tr("Stop (Esc)"))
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

    def _on_progress(self, worker: Worker, stage: Text, fraction: float) -> None:
        if worker is self._busy():
            self._stage.setText(tr("{stage}…", stage=shortened(str(stage), 50)))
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
        self.summary = ElidedLabel()
        self.news = ElidedLabel("quiet")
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

    def announce(self, news: Text) -> None:
        self.news.setText(f"  {news}")
        self._expiry.start()

    def _summarise(self) -> None:
        if self._workspace.is_provisional:
            self.summary.setText(message("Provisional"))
        elif not (study := self._workspace.study):
            self.summary.setText("")
        else:
            model = study.fit.model
            parts = [study.analysis.summary]
            if isinstance(model, LinearModel):
                error = model.reconstruction_error(study.analysis.count)
                parts.append(message("RMS error {error:.3g}", error=error))
            parts.append(message("solver: {solver}", solver=model.solver))
            self.summary.setText("  ·  ".join(map(str, parts)))
