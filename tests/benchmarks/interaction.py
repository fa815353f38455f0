"""How the window answers with a million rows in it. Each step includes its painting."""

import gc
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from driving import pixel_of
from measuring import csv_of, report
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from pcagui.charts.marks.palette import LIGHT
from pcagui.gui.application import show_data
from pcagui.gui.state.workspace import Tool

Kind, LEFT, NONE = QMouseEvent.Type, Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PAUSE = 0.1


def step_time(step, count=15):
    times = []
    for number in range(count):
        time.sleep(0.012)  # pyqtgraph drops mouse moves that come faster.
        start = time.perf_counter()
        step(number)
        for _ in range(3):
            QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return np.median(times)


def mouse(view, kind, place, button=NONE, held=NONE):
    point, port = pixel_of(view, *place), view.viewport()
    keys = Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(
        port, QMouseEvent(kind, QPointF(point), port.mapToGlobal(point), button, held, keys)
    )


def pan_and_zoom(box):
    def step(number):
        sign = 1 if number % 4 < 2 else -1
        if number % 2:
            box.scaleBy((1.05**sign, 1.05**sign))
        else:
            box.translateBy(x=0.02 * sign * box.viewRect().width())
        box.sigRangeChangedManually.emit([True, True])

    return step


def scatter_time(view):
    points = next(mark for mark in view.chart.marks if hasattr(mark, "codes"))
    plot = pg.PlotWidget()
    for code, colour in enumerate(LIGHT.groups[: len(points.markers)]):
        x, y = points.x[points.codes == code], points.y[points.codes == code]
        plot.addItem(pg.ScatterPlotItem(x, y, size=points.size, pen=None, brush=colour))
    plot.resize(view.size())
    plot.show()
    seconds = step_time(pan_and_zoom(plot.getViewBox()), 7)
    plot.close()
    return seconds


def longest_pause(window):
    """Until the workers are idle, and the result is painted."""
    loop, timer, beats = QEventLoop(), QTimer(interval=5), [time.perf_counter()]
    idle = []

    def beat():
        beats.append(time.perf_counter())
        idle.append(not any(worker.busy for worker in window.workers))
        if idle[-10:] == [True] * 10:
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(beats))


def save_as(window, start, path):
    start()
    dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
    path.unlink(missing_ok=True)
    dialog.selectFile(str(path))
    dialog.findChild(pg.QtWidgets.QLineEdit).setText(str(path))
    QApplication.processEvents()
    dialog.accept()


def run(folder):
    window = show_data(np.eye(3), None, block=False)
    window.resize(1280, 720)
    gc.freeze()  # As the program does.
    longest_pause(window)
    workspace, out = window.workspace, Path(folder, "out")
    for work, start in {
        "reading and fitting": lambda: window.importer.open_file(csv_of("tall", folder)),
        "exporting scores": lambda: save_as(
            window, lambda: window.exporter.export("scores"), out.with_suffix(".csv")
        ),
        "saving a project": lambda: save_as(
            window, window.saver.save_as, out.with_suffix(".pcagui")
        ),
        "writing a report": lambda: save_as(
            window, window.exporter.export_report, out.with_suffix(".html")
        ),
    }.items():
        start()
        report(f"longest pause, {work}", "100 ms", longest_pause(window), PAUSE, at_most=1)

    scores, scree = (
        window.findChild(pg.GraphicsView, f"{name}_view") for name in ("scores", "scree")
    )
    pan = step_time(pan_and_zoom(scores.box), 40)
    report("pan and zoom, tall", "`ScatterPlotItem`", pan, scatter_time(scores), faster=20)
    scores.reset_zoom()

    # Each move of the line changes the count.
    levels = 100 * workspace.study.fit.model.ratios.cumsum()[:8] - 0.2
    mouse(scree, Kind.MouseMove, (30, 95))
    mouse(scree, Kind.MouseButtonPress, (30, 95), LEFT, LEFT)
    counts = set()

    def drag(number):
        mouse(scree, Kind.MouseMove, (30, levels[number % 8]), held=LEFT)
        counts.add(workspace.study.analysis.count)

    steps = {"threshold drag": step_time(drag)}
    mouse(scree, Kind.MouseButtonRelease, (30, 95), LEFT)
    assert len(counts) > 5
    steps["flip"] = step_time(lambda _: window.sidebar.controls.flip.click())
    spread = workspace.study.fit.model.deviations[1]
    steps["hover"] = step_time(
        lambda number: mouse(scores, Kind.MouseMove, (0.1 * number * spread, 0))
    )
    assert workspace.hover is not None

    workspace.tool, ends = Tool.LASSO, []
    for size in np.linspace(0.5, 1.5, 7) * spread:
        path = [(size * np.cos(angle), size * np.sin(angle)) for angle in np.linspace(0, 6, 12)]
        mouse(scores, Kind.MouseMove, path[0])
        mouse(scores, Kind.MouseButtonPress, path[0], LEFT, LEFT)
        steps["lasso"] = step_time(
            lambda n, at=path: mouse(scores, Kind.MouseMove, at[n], held=LEFT), 12
        )
        ends.append(
            step_time(lambda _, at=path: mouse(scores, Kind.MouseButtonRelease, at[-1], LEFT), 1)
        )
    assert len(workspace.study.view.selection) > 100_000
    for work, seconds in steps.items():
        report(
            f"a step of a {work}",
            "a pan",
            seconds,
            pan,
            at_most=3 if work in ("hover", "lasso") else 2,
        )
    report("the end of a lasso", "a pan", np.median(ends), pan, at_most=2)
    window.close()
