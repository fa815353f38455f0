"""Which of a chart's targets the pointer is on."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from pcagui.charts.marks.chart import Targets
from pcagui.core.geometry import within

REACH_PIXELS = 12


def target_near(targets: Targets, box: pg.ViewBox, pixel: QPointF) -> int | None:
    x, y = box.mapToView(pixel).toTuple()
    if targets.x is None:
        assert targets.y is not None
        return int(np.argmin(np.abs(targets.y - y)))
    if targets.y is None:
        return int(np.argmin(np.abs(targets.x - x)))
    (left, right), (bottom, top) = box.viewRange()
    across, up = (right - left) / box.width(), (top - bottom) / box.height()
    reach_x, reach_y = REACH_PIXELS * across, REACH_PIXELS * up
    near = within(targets.x, targets.y, ((x - reach_x, x + reach_x), (y - reach_y, y + reach_y)))
    distances = np.hypot((targets.x[near] - x) / across, (targets.y[near] - y) / up)
    if len(near) == 0 or distances.min() > REACH_PIXELS:
        return None
    return int(near[np.argmin(distances)])
