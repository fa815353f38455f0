"""The SVD of two columns, with signs that make it a turn and never a mirror."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import angle_of, turning
from pcagui.lessons.dial import shorter_turn


@dataclass(frozen=True, eq=False)
class Factors:
    centred: Floats
    u: Floats
    sigma: Floats
    angle: float
    """Of PC1, which points rightward. Vᵀ is the turn by this angle."""

    @classmethod
    def of(cls, values: Floats) -> Self:
        centred = values - values.mean(axis=0)
        _, sigma, vt = np.linalg.svd(centred, full_matrices=False)
        angle = shorter_turn(angle_of(vt[0]))
        return cls(centred, centred @ turning(-angle) / sigma, sigma, angle)
