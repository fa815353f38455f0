"""Keep the window quick while a worker runs plain Python, which seldom lets go of the GIL."""

from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from pcagui.core.basics import Progress
from pcagui.text.message import Message

LONGEST_WAIT_SECONDS = 0.1
PAINTING_MILLISECONDS = 20
"""Long enough for the paints that a change asks for to have begun."""


class GivingWay(QObject):
    """A paint calls Python thousands of times, and each call would queue for the GIL."""

    _asked = Signal(object)
    _asked_for_paints = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._answer)
        self._asked_for_paints.connect(self._answer_after_paints)

    def at_each_step(self, progress: Progress) -> Progress:
        """The job then waits, at each report, until the window has done what it was doing."""

        def report(stage: Message, fraction: float) -> None:
            progress(stage, fraction)
            is_idle = Event()
            self._asked.emit(is_idle)
            is_idle.wait(LONGEST_WAIT_SECONDS)

        return report

    def until_painted(self) -> None:
        """In a job that has sent the window something to show, and next needs every core."""
        is_painted = Event()
        self._asked_for_paints.emit(is_painted)
        is_painted.wait(3 * LONGEST_WAIT_SECONDS)

    def _answer(self, is_idle: Event) -> None:
        is_idle.set()

    def _answer_after_paints(self, is_painted: Event) -> None:
        QTimer.singleShot(PAINTING_MILLISECONDS, self, is_painted.set)
