"""Which components are kept, and how. Changing a Cut does not run the solver."""

from dataclasses import dataclass, fields

from pcagui.core.solvers.spectrum import Keep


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
