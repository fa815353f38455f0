"""The colours and weights that marks have on paper."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb

from pcagui.charts.marks.chart import Marker, Symbol
from pcagui.charts.marks.palette import Ink, Palette, Tone, lightness_of

Colour = tuple[float, float, float, float]
BLACK: Colour = (0, 0, 0, 1)
THINNEST = 0.35
"""In points: what journals accept."""
LIGHTEST_TEXT = 0.36
EQUAL_WEIGHT = {
    Symbol.TRIANGLE: 1.2,
    Symbol.WEDGE: 1.2,
    Symbol.SQUARE: 0.886,
    Symbol.DIAMOND: 0.886,
    Symbol.CROSS: 1.16,
    Symbol.STAR: 1.6,
    Symbol.HEXAGON: 1.1,
}
"""The size at which each has about a circle's area. Spiky ones look larger, so get a bit less."""


@dataclass(frozen=True)
class Pen:
    palette: Palette
    pixel: float
    """In points: marks give their sizes in pixels of the screen."""
    opaque: bool = False
    """Whether the file has no transparency, so that a translucent ink is mixed with the paper."""

    def colour(self, ink: Ink, opacity: float = 1) -> Colour:
        red, green, blue = to_rgb(self.palette.colour(ink))
        if self.opaque:
            return over((red, green, blue, opacity), (1, 1, 1, 1))
        return red, green, blue, opacity

    def text_colour(self, ink: Ink) -> Colour:
        """Black, or a hue that is dark enough to read in small type."""
        if isinstance(ink, Tone) and ink not in (Tone.MAIN, Tone.CONTRAST):
            return BLACK if ink is Tone.TEXT else (0.15, 0.15, 0.15, 1)
        red, green, blue, _ = self.colour(ink)
        share = LIGHTEST_TEXT / max(lightness_of(red, green, blue), LIGHTEST_TEXT)
        return share * red, share * green, share * blue, 1

    def line(
        self, ink: Ink, width: float, dashed: bool = False, opacity: float = 1
    ) -> dict[str, Any]:
        points = max(THINNEST, self.pixel * width)
        # matplotlib counts dashes in widths of the line.
        unit = max(0.8, points) / points
        return {
            "color": self.colour(ink, opacity),
            "linewidth": points,
            "linestyle": (0, (3.5 * unit, 2 * unit)) if dashed else "-",
            "solid_capstyle": "butt",
        }

    def marker(self, marker: Marker, size: float, opacity: float = 1) -> dict[str, Any]:
        """`size` is in points."""
        colour = self.colour(marker.ink, opacity)
        return {
            "linestyle": "none",
            "marker": marker.symbol.value,
            "markersize": size * EQUAL_WEIGHT.get(marker.symbol, 1),
            "markerfacecolor": "none" if marker.hollow else colour,
            "markeredgecolor": colour if marker.hollow else "none",
            "markeredgewidth": float(np.clip(size / 6, THINNEST, 0.8)) if marker.hollow else 0,
        }


def over(top: Colour, under: Colour) -> Colour:
    """What a translucent colour looks like on an opaque one."""
    red, green, blue = (
        top[3] * a + (1 - top[3]) * b for a, b in zip(top[:3], under[:3], strict=True)
    )
    return red, green, blue, 1


def pixel_for(width: float, height: float) -> float:
    """Marks shrink with the frame, but less than it does."""
    return float(np.clip(0.62 * ((width * height) ** 0.5 / 260) ** 0.6, 0.3, 0.8))
