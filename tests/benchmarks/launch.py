"""From starting the program to its first picture, and to its last."""

import time

import numpy as np
from measuring import SHAPES, csv_of, megabytes, python, report

from pcagui.files.examples import EXAMPLES

# The real entry point, told to leave once it is no longer busy. Its call to `gc.freeze` is the
# cue to start watching: importing Qt any sooner would change the order that is being timed.
PICTURE = """
import gc, os, time
from pcagui import cli
def once_the_window_is_up(freeze=gc.freeze):
    freeze()
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QApplication
    view = next(w for w in QApplication.allWidgets() if w.objectName() == "scores_view")
    window, painted = view.window(), []
    def note_the_time():
        painted.append(time.time())
        if not window.workspace.is_provisional:
            peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
            print(painted[0], painted[-1], 1024 * int(peak), flush=True)
            os._exit(0)
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint and view.chart:
                QTimer.singleShot(0, note_the_time)
            return False
    view.viewport().installEventFilter(Watcher(view))
gc.freeze = once_the_window_is_up
cli.run()
"""
LEAVE = "import os, time; print(time.time(), flush=True); os._exit(0)"
EMPTY = f"""
import PySide6, pyqtgraph
application = pyqtgraph.mkQApp()
window = pyqtgraph.PlotWidget()
window.resize(1280, 720)
window.show()
application.processEvents()
{LEAVE}
"""
READ = f"import sys, polars; table = polars.read_csv(sys.argv[1]); {LEAVE}"


def launches(*commands, rounds):
    """For each, the medians of what it prints: times since it was started, and then its memory."""
    results = [[] for _ in commands]
    for _ in range(rounds):
        for found, command in zip(results, commands, strict=True):
            time.sleep(0.2)
            start = time.time()
            printed = list(map(float, python("-c", *command).split()))
            found.append([each - start for each in printed[:2]] + printed[2:])
    return [np.median(found, axis=0) for found in results]


def run(folder):
    tall, iris = csv_of("tall", folder), EXAMPLES["iris"].path
    (first, _, _), (empty,) = launches([PICTURE, iris], [EMPTY], rounds=9)
    report("launch to the picture of iris", "an empty pyqtgraph window", first, empty, at_most=1.5)
    (first, last, peak), (read,) = launches([PICTURE, tall], [READ, tall], rounds=5)
    report("launch to a first picture of tall", "`polars.read_csv` alone", first, read, at_most=1)
    report("launch to its final picture", "the same", last, read, at_most=2)
    sizes = peak, 8 * np.prod(SHAPES["tall"])
    report("peak memory for that", "the float64 array", *sizes, at_most=2.5, unit=megabytes)
