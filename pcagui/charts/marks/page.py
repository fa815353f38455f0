"""The size of a figure on paper."""

from dataclasses import dataclass

from pcagui.text.message import message
from pcagui.text.notes import InputError

MILLIMETRES = (50, 1000)
RESOLUTIONS = (50, 1200)
MOST_PIXELS = 10**8
INCH = 25.4
POINTS_PER_INCH = 72


@dataclass(frozen=True)
class Page:
    width: float = 160
    height: float = 120
    """In millimetres."""
    dpi: float = 300
    titled: bool = True
    captioned: bool = True

    @property
    def size_in_points(self) -> tuple[float, float]:
        return self.width / INCH * POINTS_PER_INCH, self.height / INCH * POINTS_PER_INCH

    def check(self) -> None:
        low, high = MILLIMETRES
        if not low <= self.width <= high:
            raise InputError(
                message(
                    "A figure’s width in millimetres is from {low} to {high}, not {value:g}.",
                    low=low,
                    high=high,
                    value=self.width,
                )
            )
        if not low <= self.height <= high:
            raise InputError(
                message(
                    "A figure’s height in millimetres is from {low} to {high}, not {value:g}.",
                    low=low,
                    high=high,
                    value=self.height,
                )
            )
        low, high = RESOLUTIONS
        if not low <= self.dpi <= high:
            raise InputError(
                message(
                    "A figure’s resolution is from {low} to {high}, not {value:g}.",
                    low=low,
                    high=high,
                    value=self.dpi,
                )
            )
        if self.width * self.height * (self.dpi / INCH) ** 2 > MOST_PIXELS:
            raise InputError(
                message(
                    "A figure has at most {most:,} pixels. Lower its resolution.", most=MOST_PIXELS
                )
            )
