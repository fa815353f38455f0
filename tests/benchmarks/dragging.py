"""Whether each kind of drag keeps 30 frames a second with 10,000 points, painting included."""

import gc

import numpy as np
import pyqtgraph as pg
from interaction import LEFT, Kind, longest_pause, mouse, step_time
from measuring import report

from pcagui.data.row_set import Rows
from pcagui.gui.application import show_data
from pcagui.gui.state.workspace import Tool


def run(folder):
    generator = np.random.default_rng(0)
    groups = generator.integers(0, 5, 10_000)
    values = generator.normal(size=(10_000, 8)) * np.linspace(3, 1, 8) + groups[:, None]
    window = show_data(values, [f"group {each}" for each in groups], block=False)
    window.resize(1280, 720)
    longest_pause(window)
    gc.freeze()  # As the program does.
    workspace = window.workspace

    def frames(work, name, place):
        view = window.findChild(pg.GraphicsView, f"{name}_view")
        view.reset_zoom()
        mouse(view, Kind.MouseMove, place(0))
        mouse(view, Kind.MouseButtonPress, place(0), LEFT, LEFT)
        before = window.grab().toImage()
        seconds = step_time(lambda n: mouse(view, Kind.MouseMove, place(n + 1), held=LEFT), 40)
        assert window.grab().toImage() != before
        mouse(view, Kind.MouseButtonRelease, place(41), LEFT)
        report(f"a step of {work}, 10,000 points", "30 a second", seconds, 1 / 30, at_most=1)

    def circling(radius):
        return lambda number: (radius * np.cos(number / 3), radius * np.sin(number / 3))

    levels = 100 * workspace.study.fit.model.ratios.cumsum()[:6] - 0.5
    frames("the threshold", "scree", lambda n: (5, levels[n % 6] if n else 95))
    for tool in Tool.PAN, Tool.LASSO:
        workspace.tool = tool
        frames(f"a {tool}", "scores", circling(1.5))
        workspace.select(Rows())
    window.findChild(pg.QtWidgets.QAbstractButton, "probe").click()
    frames("the probe", "scores", circling(1.5))
    window.tabs.setCurrentWidget(window.findChild(pg.QtWidgets.QWidget, "pairs_tab"))
    longest_pause(window)
    frames("turning the 3-D view", "3d", circling(0.4))
    window.close()
