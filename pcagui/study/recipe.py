"""What is fitted. Changing a Recipe runs the solver again."""

from dataclasses import dataclass
from enum import StrEnum

from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.data.row_set import Rows


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"
    ITERATIVE = "iterative"


@dataclass(frozen=True)
class Recipe:
    scale: Scale = Scale.NONE
    missing: Missing = Missing.MEAN
    log: Log = Log.NONE
    normalise: Normalise = Normalise.NONE
    solver: Solver = Solver.AUTO
    seed: int = 0
    excluded: Rows = Rows()
    """Projected into the model, but no part of it."""

    @property
    def transform(self) -> str:
        """What was done to the values before scaling, in a few words; empty if nothing."""
        steps = [
            "row shares" if self.normalise is Normalise.SUM else "",
            {Log.NONE: "", Log.LOG10: "log10", Log.ONE_PLUS: "log10(1 + x)"}[self.log],
            "SNV" if self.normalise is Normalise.SNV else "",
        ]
        return ", ".join(filter(None, steps))
