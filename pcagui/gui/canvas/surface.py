"""What a chart's marks are painted on: a frame of the data, in so many pixels."""

from dataclasses import dataclass
from typing import Self, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from pcagui.core.basics import Floats
from pcagui.core.geometry import Frame


@dataclass(frozen=True)
class Surface:
    frame: Frame
    width: float
    height: float

    @classmethod
    def of(cls, box: pg.ViewBox) -> Self:
        return cls(cast(Frame, tuple(map(tuple, box.viewRange()))), box.width(), box.height())

    def pixels(self, x: Floats | float, y: Floats | float) -> Floats:
        """Places in the data as places in the view box, one row each."""
        (left, right), (bottom, top) = self.frame
        places = np.empty((np.size(x), 2))
        places[:, 0] = (x - left) * (self.width / (right - left))
        places[:, 1] = (top - y) * (self.height / (top - bottom))
        return places


def colour(name: str, opacity: float = 1) -> QColor:
    result = QColor(name)
    result.setAlphaF(opacity)
    return result
