"""Print the seconds of a pan and of a flip, with the given file in the window."""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))  # For the tests' `driving`.

import pyqtgraph as pg
from interaction import longest_pause, pan_and_zoom, step_time

from pcagui.gui.application import show_data

window = show_data(Path(sys.argv[1]), None, block=False)
window.resize(1280, 720)
longest_pause(window)
scores = window.findChild(pg.GraphicsView, "scores_view")
pan = step_time(pan_and_zoom(scores.box), 9)
scores.reset_zoom()
print(pan, step_time(lambda _: window.sidebar.controls.flip.click(), 9), flush=True)
os._exit(0)
