"""The scores that plots draw, kept so that a new Cut costs no projection."""

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.model import Model

MOST_CELLS_IN_FULL = 2**23
"""A larger table keeps only the components that plots reach, in single precision."""
FEWEST_KEPT = 8


class Whitened:
    """Unflipped, and of unit variance. Exports never use them."""

    def __init__(self, model: Model, values: Floats) -> None:
        self._model, self._values = model, values
        self.is_large = values.size > MOST_CELLS_IN_FULL
        self.leading: Floats = np.empty((len(values), 0))

    def reaches(self, count: int) -> bool:
        reached: int = self.leading.shape[1]
        return reached >= min(count, len(self._model))

    def reach(self, count: int, progress: Progress = silent) -> None:
        """It takes a pass over the table, which a worker should make if that is large."""
        if self.reaches(count):
            return
        model = self._model.leading(max(FEWEST_KEPT, 2 * count)) if self.is_large else self._model
        dtype = np.float32 if self.is_large else np.float64
        with np.errstate(over="ignore"):
            self.leading = model.scores(self._values, whiten=True, dtype=dtype, progress=progress)

    def on(self, component: int) -> Floats:
        self.reach(component + 1)
        return self.leading[:, component]

    def of_rows(self, positions: Indices, count: int) -> Floats:
        """Of a few rows, on the first `count` components."""
        if self.reaches(count):
            return self.leading[positions, :count]
        with np.errstate(over="ignore"):
            return self._model.leading(count).scores(self._values[positions], whiten=True)
