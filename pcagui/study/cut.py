"""Which components are kept, and how. Changing a Cut does not run the solver."""

from dataclasses import dataclass, fields

from pcagui.core.solvers.spectrum import Keep
from pcagui.data.settings import Section, Words, setting
from pcagui.text.message import message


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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cut) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        # To Python 1 == 1.0, but one component is not all of the variance.
        is_share = isinstance(self.keep, float)
        return is_share, *(getattr(self, each.name) for each in fields(self))
