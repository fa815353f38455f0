"""The user's choices. Changing a Recipe runs the solver again; changing a Cut does not."""

from dataclasses import dataclass
from enum import StrEnum

from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.core.solvers.spectrum import Keep


class Missing(StrEnum):
    MEAN = "mean"
    DROP = "drop"


@dataclass(frozen=True)
class Recipe:
    scale: Scale = Scale.NONE
    missing: Missing = Missing.MEAN
    solver: Solver = Solver.AUTO
    seed: int = 0


@dataclass(frozen=True)
class Cut:
    keep: Keep = 0.95
    """A count or a share, whichever the user chose; the other is derived."""
    flips: frozenset[int] = frozenset()
    whiten: bool = False
