"""Start Qt, open the window, and run it."""

import gc
import os
import signal
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import Any

from pcagui.text.message import message
from pcagui.text.notes import InputError

try:
    from PySide6.QtCore import QEvent, QEventLoop, QObject, QThread
    from PySide6.QtWidgets import QApplication
except ImportError as error:
    raise InputError(
        message(
            "Qt could not be loaded: {reason}. "
            "In a checkout, “make system” installs what it needs.",
            reason=str(error),
        )
    ) from error

from pyqtgraph.util.garbage_collector import GarbageCollector

from pcagui.data.origin import one_or_several
from pcagui.files.head_start import HeadStart
from pcagui.gui.desktop_files import FileOpeningApplication
from pcagui.gui.dialogs.problem import show_problem
from pcagui.gui.language import speak
from pcagui.gui.window import MainWindow

COLLECT_AFTER = 2000, 5, 5
"""Python's thresholds, for a collector that looks once a second."""
_open_windows: set[MainWindow] = set()
"""A caller who drops the window must not thereby close it."""


def run_window(
    files: list[Path],
    example: str | None,
    lesson: str | None,
    language: str | None,
    head_start: HeadStart | None,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Otherwise Qt's loop would ignore Ctrl+C.
    window = _new_window(language)
    gc.freeze()  # These objects live to the end, so collections can skip them.
    window.importer.head_start = head_start
    if files:
        window.importer.open_file(one_or_several(files))
    elif example:
        window.importer.open_example(example)
    if lesson:
        window.start_lesson(lesson)
    window.recovery.offer(window.banner, window.importer)
    _run_until_closed(window)


def show_data(data: Any, labels: Any, block: bool) -> MainWindow:
    from pcagui.files.reading.in_memory import dataset_maker

    if isinstance(data, str | os.PathLike) and labels is None:
        window = _new_window()
        window.importer.open_file(Path(data))
    else:
        make, origin = dataset_maker(data, labels)
        window = _new_window()
        window.importer.open_dataset(make, origin)
    if block:
        _run_until_closed(window)
    else:
        _share_event_loop()
    return window


def _share_event_loop() -> None:
    """IPython and Jupyter run Qt's loop between commands, if they are asked to."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and not getattr(shell, "active_eventloop", None):
        with suppress(NotImplementedError):  # An embedded shell has no loop to share.
            shell.enable_gui("qt6")


def _new_window(language: str | None = None) -> MainWindow:
    if QApplication.instance() is None:
        _require_display()
        application = FileOpeningApplication(_open_windows)
        application.setStyle("Fusion")
    _start_collector()
    gc.disable()
    about_language = None if _open_windows else speak(language)
    window = MainWindow()
    if about_language:
        window.banner.report(about_language, on_dismiss=lambda: None)  # It stays until then.
    _open_windows.add(window)
    window.closed.connect(lambda: _forget(window))
    window.show()
    return window


@cache
def _start_collector() -> GarbageCollector:
    """It collects on a timer in this thread: freeing Qt objects in the worker would crash."""
    collector = GarbageCollector()
    collector.threshold = COLLECT_AFTER
    return collector


def _forget(window: MainWindow) -> None:
    _open_windows.discard(window)
    if not _open_windows:
        gc.enable()


def _require_display() -> None:
    """Qt would abort the process."""
    variables = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, variables)):
        raise InputError(
            message("There is no display to open a window on. “pcagui fit FILE” works without one.")
        )


def _run_until_closed(window: MainWindow) -> None:
    def on_exception(_: type, error: BaseException, trace: TracebackType | None) -> None:
        show_problem(window, error.with_traceback(trace))

    application = QApplication.instance()
    assert application is not None
    # Qt ignores `quit` outside the application's own loop, but that loop cannot be nested.
    loop = QEventLoop() if QThread.currentThread().loopLevel() else application
    on_closed = window.closed.connect(lambda: loop.exit(0))
    previous_hook = sys.excepthook
    sys.excepthook = on_exception
    try:
        loop.exec()
    finally:
        sys.excepthook = previous_hook
        QObject.disconnect(on_closed)
    if loop is application:
        # Qt posts one as the last window closes. It would close the next that a script shows.
        application.removePostedEvents(application, QEvent.Type.Quit)
