"""Run slow work on a thread, so that the window never waits. The newest job wins."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from pcagui.core.basics import Progress
from pcagui.core.memory_limit import TooLargeError
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError

Result = TypeVar("Result")
REPORT_SECONDS = 0.05
THREADS = ThreadPoolExecutor(256)
"""Each starts when no other is idle, and then lasts as long as the program. It must: mimalloc,
which polars has on Windows, crashes once the thread that first imported it has ended."""


class _SupersededError(Exception):
    pass


class Worker(QObject):
    """A job that is replaced or cancelled stops at its next progress call; its result is lost."""

    progressed = Signal(object, float)
    busy_changed = Signal()
    failed = Signal(object)
    """With an InputError."""
    _reported = Signal(int, object, float)
    _ended = Signal(int, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._generation = 0
        self._on_done: Callable[[Any], object] | None = None
        self._jobs: list[Future[None]] = []
        # One slot for a stale job that is stuck in LAPACK, and one for the job that matters.
        self._slots = threading.Semaphore(2)
        self._reported.connect(self._report)
        self._ended.connect(self._finish)

    @property
    def busy(self) -> bool:
        return self._on_done is not None

    def start(self, job: Callable[[Progress], Result], on_done: Callable[[Result], object]) -> None:
        self._generation += 1
        self._on_done = on_done
        self._jobs = [each for each in self._jobs if not each.done()]
        self._jobs.append(THREADS.submit(self._run, job, self._generation))
        self.busy_changed.emit()

    def cancel(self) -> None:
        if self.busy:
            self._generation += 1
            self._on_done = None
            self.busy_changed.emit()

    def stop(self, patience: float) -> None:
        """Cancel, and give the jobs some seconds to tidy up."""
        self.cancel()
        wait(self._jobs, patience)

    def _run(self, job: Callable[[Progress], object], generation: int) -> None:
        last_stage: Text = ""
        last_time = 0.0

        def progress(stage: Text, fraction: float) -> None:
            nonlocal last_stage, last_time
            if generation != self._generation:
                raise _SupersededError
            if stage != last_stage or time.monotonic() - last_time > REPORT_SECONDS:
                last_stage = stage
                last_time = time.monotonic()
                self._reported.emit(generation, stage, fraction)

        result, problem = None, None
        with self._slots:
            try:
                progress(message("Working"), 0)
                result = job(progress)
            except _SupersededError:
                return
            except BaseException as error:  # A panic in polars is no Exception.
                problem = error
        with suppress(RuntimeError):  # The window may be gone by now.
            self._ended.emit(generation, [result], problem)

    def _report(self, generation: int, stage: Text, fraction: float) -> None:
        if generation == self._generation:
            self.progressed.emit(stage, fraction)

    def _finish(self, generation: int, result: list[object], problem: BaseException | None) -> None:
        if generation != self._generation or self._on_done is None:
            return
        on_done = self._on_done
        self._on_done = None
        try:
            if problem is None:
                on_done(result[0])
            elif isinstance(problem, InputError):
                self.failed.emit(problem)
            elif isinstance(problem, MemoryError):
                self.failed.emit(
                    TooLargeError(message("There is not enough free memory for this."))
                )
            else:
                raise problem
        finally:
            self.busy_changed.emit()
