"""A page of charts that the user has put together."""

from dataclasses import dataclass

from pcagui.text.message import message
from pcagui.text.notes import InputError

MOST_CHARTS = 6


@dataclass(frozen=True)
class Slot:
    """One chart of a page. What is None follows the window."""

    chart: str
    components: tuple[int, int] | None = None
    """A chart of one component shows the first."""
    colour: str | None = None


@dataclass(frozen=True)
class Composition:
    slots: tuple[Slot, ...] = ()
    width: float = 170
    height: float | None = None
    """In millimetres. None suits it to the charts."""
    columns: int | None = None
    dpi: float = 600
    titled: bool = False
    captioned: bool = True

    def __post_init__(self) -> None:
        if len(self.slots) > MOST_CHARTS:
            raise InputError(message("A page holds at most {most} charts.", most=MOST_CHARTS))
        numbers = [number for slot in self.slots for number in slot.components or ()]
        if not all(0 <= number < 2**32 for number in numbers):
            raise InputError(message("Components count from 1."))
        if not 1 <= (1 if self.columns is None else self.columns) <= MOST_CHARTS:
            raise InputError(message("A page has from 1 to {most} columns.", most=MOST_CHARTS))


FIRST_PAGE = Composition((Slot("scores"), Slot("loadings")))
"""What the Figure tab shows until the user has made a page."""
