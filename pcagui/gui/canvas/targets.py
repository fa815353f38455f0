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
    for reach in 1, REACH_PIXELS:  # In a dense cloud, the whole reach holds a great many points.
        frame = (x - reach * across, x + reach * across), (y - reach * up, y + reach * up)
        near = within(targets.x, targets.y, frame)
        distances = np.hypot((targets.x[near] - x) / across, (targets.y[near] - y) / up)
        if len(near) and distances.min() <= reach:
            return int(near[np.argmin(distances)])
    return None
