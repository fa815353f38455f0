"""The user's choices. Changing a Recipe runs the solver again; changing a Cut does not."""

from dataclasses import dataclass, fields
from enum import StrEnum

from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.core.solvers.spectrum import Keep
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


@dataclass(frozen=True, eq=False)
class Cut:
    keep: Keep = 0.95
    """A count or a share, whichever the user chose; the other is derived."""
    flips: frozenset[int] = frozenset()
    whiten: bool = False
    rule: str = ""
    """The name of the rule that the count was adopted from."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cut) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        # To Python 1 == 1.0, but one component is not all of the variance.
        is_share = isinstance(self.keep, float)
        return is_share, *(getattr(self, each.name) for each in fields(self))
