import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from driving import Driver
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from pcagui.gui.state.preferences import Preferences
from pcagui.gui.window import MainWindow


@pytest.fixture(scope="session")
def styled_app(qapp):
    qapp.setStyle("Fusion")
    if sys.platform == "win32":  # Offscreen, Qt would take the first font of the alphabet.
        qapp.setFont(QFont(["DejaVu Sans", "Verdana"], 9))


@pytest.fixture(autouse=True)
def isolated(styled_app, tmp_path, monkeypatch):
    """Each test has its own settings and folder, and must leave no thread or window behind."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "ini"))
    Preferences().setValue("motion", False)
    monkeypatch.chdir(tmp_path)
    threads = set(threading.enumerate())
    monkeypatch.setattr("pcagui.gui.state.worker.THREADS", pool := ThreadPoolExecutor(256))
    gc.disable()  # As in the program: a collection in the worker could free Qt objects.
    yield
    pool.shutdown(wait=False)
    for thread in set(threading.enumerate()) - threads:
        if not thread.name.startswith("Dummy"):  # polars' own pool, when it calls into Python
            thread.join(10)
            assert not thread.is_alive()
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()


@pytest.fixture
def app(qtbot, request):
    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        if "iris" in request.fixturenames:  # As at a launch, which spares the welcome screen.
            window.importer.open_example("iris")
    return Driver(qtbot, window)


@pytest.fixture
def iris(app):
    return app.wait()
