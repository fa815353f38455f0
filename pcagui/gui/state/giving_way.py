"""Keep the window quick while a worker runs plain Python, which seldom lets go of the GIL."""

from threading import Event

from PySide6.QtCore import QObject, Signal

from pcagui.core.basics import Progress
from pcagui.text.message import Message

LONGEST_WAIT_SECONDS = 0.1


class GivingWay(QObject):
    """A paint calls Python thousands of times, and each call would queue for the GIL."""

    _asked = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._answer)

    def at_each_step(self, progress: Progress) -> Progress:
        """The job then waits, at each report, until the window has done what it was doing."""

        def report(stage: Message, fraction: float) -> None:
            progress(stage, fraction)
            is_idle = Event()
            self._asked.emit(is_idle)
            is_idle.wait(LONGEST_WAIT_SECONDS)

        return report

    def _answer(self, is_idle: Event) -> None:
        is_idle.set()
