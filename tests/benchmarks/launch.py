"""From starting the program to its first full picture."""

import numpy as np
from measuring import SHAPES, csv_of, median_times, megabytes, python, report

from pcagui.files.examples import EXAMPLES

# The real entry point, told to leave once the scores are painted. Its call to `gc.freeze` is the
# cue to start watching: importing Qt any sooner would change the order that is being timed.
PICTURE = """
import gc, os
from pcagui import cli
def leave():
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)
def once_the_window_is_up(freeze=gc.freeze):
    freeze()
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QApplication
    view = next(w for w in QApplication.allWidgets() if w.objectName() == "scores_view")
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint and view.chart:
                QTimer.singleShot(0, leave)
            return False
    view.viewport().installEventFilter(Watcher(view))
gc.freeze = once_the_window_is_up
cli.run()
"""
EMPTY = """
import os, PySide6, pyqtgraph
application = pyqtgraph.mkQApp()
window = pyqtgraph.PlotWidget()
window.resize(1280, 720)
window.show()
application.processEvents()
os._exit(0)
"""
READ = "import os, sys, polars; table = polars.read_csv(sys.argv[1]); os._exit(0)"


def run(folder):
    tall, iris, peaks = csv_of("tall", folder), EXAMPLES["iris"].path, []
    times = median_times(lambda: python("-c", PICTURE, iris), lambda: python("-c", EMPTY), rounds=9)
    report("launch to the picture of iris", "an empty pyqtgraph window", *times, at_most=1.5)
    times = median_times(
        lambda: peaks.append(1024 * int(python("-c", PICTURE, tall))),
        lambda: python("-c", READ, tall),
    )
    report("launch to the picture of tall", "`polars.read_csv` alone", *times, at_most=2)
    sizes = max(peaks), 8 * np.prod(SHAPES["tall"])
    report("peak memory for that", "the float64 array", *sizes, at_most=2.5, unit=megabytes)
