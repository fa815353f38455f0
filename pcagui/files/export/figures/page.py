"""The size of a figure, and the formats that it can have."""

from dataclasses import dataclass
from pathlib import Path

from pcagui.text.notes import InputError

FORMATS = ("pdf", "svg", "png")
MILLIMETRES = (50, 1000)
RESOLUTIONS = (50, 1200)
MOST_PIXELS = 10**8
INCH = 25.4


@dataclass(frozen=True)
class Page:
    width: float = 160
    height: float = 120
    """In millimetres."""
    dpi: float = 300
    titled: bool = True

    def check(self) -> None:
        for value, (low, high), what in (
            (self.width, MILLIMETRES, "width in millimetres"),
            (self.height, MILLIMETRES, "height in millimetres"),
            (self.dpi, RESOLUTIONS, "resolution"),
        ):
            if not low <= value <= high:
                raise InputError(f"A figure’s {what} is from {low} to {high}, not {value:g}.")
        if self.width * self.height * (self.dpi / INCH) ** 2 > MOST_PIXELS:
            raise InputError(f"A figure has at most {MOST_PIXELS:,} pixels. Lower its resolution.")


def format_of(path: Path) -> str:
    if (suffix := path.suffix[1:].lower()) not in FORMATS:
        raise InputError(f"A figure’s name ends in .pdf, .svg or .png, unlike {path.name}.")
    return suffix
