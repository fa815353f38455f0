"""Which components are kept, and how. Changing a Cut does not run the solver."""

from dataclasses import dataclass, fields
from enum import StrEnum

from pcagui.core.solvers.spectrum import Keep
from pcagui.data.settings import Section, Words, setting
from pcagui.text.message import message


class Rotation(StrEnum):
    VARIMAX = "varimax"
    OBLIMIN = "oblimin"
    PROMAX = "promax"


ROTATIONS = {
    Rotation.VARIMAX: message("Varimax"),
    Rotation.OBLIMIN: message("Oblimin"),
    Rotation.PROMAX: message("Promax"),
}


@dataclass(frozen=True, eq=False)
class Cut:
    keep: Keep = setting(0.95, Words(message("Components kept")))
    """A count or a share, whichever the user chose; the other is derived."""
    flips: frozenset[int] = setting(frozenset(), Words(message("Flip")))
    whiten: bool = setting(
        False,
        Words(
            message("Whiten"),
            message("Give every component's scores a variance of 1"),
            section=Section.MORE,
            option="whiten",
            keyword="whiten",
            label=message("Scores"),
            methods=lambda on: message("Scores were whitened to unit variance.") if on else None,
        ),
    )
    rule: str = setting("", Words(message("Components kept")))
    """The id of the rule that the count was adopted from."""
    rotation: Rotation | None = setting(
        None,
        Words(
            message("Rotation"),
            message("Turn the kept components until each goes with a few variables"),
            choices=ROTATIONS,
            option="rotate",
        ),
    )
    rotated_flips: frozenset[int] = setting(frozenset(), Words(message("Flip")))
    clusters: str | None = setting(
        None,
        Words(
            message("Clusters"),
            message("Sort the rows into so many clusters, by their kept scores"),
            option="clusters",
            metavar="ward:K|kmeans:K",
        ),
    )
    regressed: str | None = setting(
        None,
        Words(
            message("Regression"),
            message("Predict this column of numbers from the components"),
            option="regress",
            metavar="COLUMN",
        ),
    )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cut) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        # To Python 1 == 1.0, but one component is not all of the variance.
        is_share = isinstance(self.keep, float)
        return is_share, *(getattr(self, each.name) for each in fields(self))
