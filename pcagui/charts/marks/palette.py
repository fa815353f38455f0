"""The colours behind each Ink, for a light and a dark background."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Floats
from pcagui.study.style import Scheme, Style


class Tone(Enum):
    TEXT = auto()
    MUTED = auto()
    FAINT = auto()
    MAIN = auto()
    """The data, and what is kept."""
    CONTRAST = auto()
    """What is laid over the data: an axis, a limit."""


Ink = Tone | int | float | str
"""A tone, the number of a group, a place from 0 to 1 on the ramp for numbers, or "#rrggbb"."""

GROUP_COLOURS = {
    # The first three are Petroff's. Every pair of the ten is far apart in CIELAB.
    Scheme.STANDARD: (
        *("#3f90da", "#ffa90e", "#bd1f01", "#1b9e77", "#832db6"),
        *("#8c5f3c", "#f58cc4", "#aebf2f", "#717581", "#6fd6e4"),
    ),
    # Okabe and Ito's, less the yellow and the black, which vanish on one background or the other.
    # The last four are Paul Tol's.
    Scheme.COLOUR_BLIND: (
        *("#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7"),
        *("#ddcc77", "#332288", "#882255", "#bbbbbb"),
    ),
    # Paul Tol's.
    Scheme.MUTED: (
        *("#cc6677", "#332288", "#ddcc77", "#117733", "#88ccee"),
        *("#882255", "#44aa99", "#999933", "#aa4499"),
    ),
    Scheme.GREY: ("#111111", "#a6a6a6", "#5e5e5e"),
}
LIGHTER_ON_DARK = {
    "#bd1f01": "#e8432a",
    "#832db6": "#a660e0",
    "#8c5f3c": "#a5754e",
    "#332288": "#6c5fd0",
    "#882255": "#9e2a60",
    "#117733": "#1f9447",
}
LIGHTEST_LETTERS = 0.52
GREYS_ON_DARK = ("#f2f2f2", "#787878", "#b4b4b4")
# Stops along viridis, less its two ends, which vanish on one background or the other.
RAMP = ("#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#e2e418")


@dataclass(frozen=True)
class Palette:
    paper: str
    window: str
    field: str
    border: str
    text: str
    muted: str
    faint: str
    main: str
    contrast: str
    groups: tuple[str, ...] = GROUP_COLOURS[Scheme.STANDARD]
    ramp: tuple[str, ...] = RAMP
    signed: tuple[str, ...] = ()
    """From negative to positive, where there are no hues to tell them by."""

    def in_style(self, style: Style) -> Self:
        usual = self.in_scheme(style.palette)
        main, contrast = style.main_colour or usual.main, style.accent_colour or usual.contrast
        return replace(usual, main=main, contrast=contrast)

    def in_scheme(self, scheme: Scheme) -> Self:
        on_dark = self.paper == DARK.paper
        if scheme is not Scheme.GREY:
            colours = GROUP_COLOURS[scheme]
            if on_dark:
                colours = tuple(LIGHTER_ON_DARK.get(colour, colour) for colour in colours)
            return replace(self, groups=colours)
        strong, weak, middle = greys = GREYS_ON_DARK if on_dark else GROUP_COLOURS[scheme]
        return replace(
            self,
            window="#2a2a2a" if on_dark else "#f3f3f3",
            text=strong,
            muted=middle,
            faint="#575757" if on_dark else "#cfcfcf",
            main=weak if on_dark else "#8c8c8c",
            contrast=strong,
            groups=greys,
            signed=("#000000", "#909090", "#ffffff"),
            ramp=("#575757" if on_dark else "#cfcfcf", strong),
        )

    def colour(self, ink: Ink) -> str:
        if isinstance(ink, Tone):
            return {
                Tone.TEXT: self.text,
                Tone.MUTED: self.muted,
                Tone.FAINT: self.faint,
                Tone.MAIN: self.main,
                Tone.CONTRAST: self.contrast,
            }[ink]
        if isinstance(ink, str):
            return ink
        if isinstance(ink, int):
            return self.groups[ink % len(self.groups)]
        return "#" + _blend(self.ramp, np.array(ink)).tobytes().hex()

    def lettering(self, ink: Ink) -> str:
        """A pale colour is darkened, to be read on white."""
        colour = self.colour(ink)
        channels = bytes.fromhex(colour[1:])
        lightness = lightness_of(*channels) / 255
        if self.paper != LIGHT.paper or isinstance(ink, Tone) or lightness <= LIGHTEST_LETTERS:
            return colour
        return "#" + bytes(round(each * LIGHTEST_LETTERS / lightness) for each in channels).hex()

    def shades(self, values: Floats, levels: tuple[float, float]) -> NDArray[np.uint8]:
        """The red, green and blue of an image. Levels from −a to a get a hue for each sign."""
        low, high = levels
        stops: tuple[str, ...] = self.window, self.text
        if low == -high:
            stops = self.signed or (self.contrast, self.window, self.main)
        return _blend(stops, (values - low) / (high - low))


def lightness_of(red: float, green: float, blue: float) -> float:
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _blend(stops: Sequence[str], places: Floats) -> NDArray[np.uint8]:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    mixed = [np.interp(places, np.linspace(0, 1, len(stops)), channel) for channel in channels]
    return np.rint(np.stack(mixed, axis=-1)).astype(np.uint8)


LIGHT = Palette(
    paper="#ffffff",
    window="#f2f4f7",
    field="#ffffff",
    border="#d9dde3",
    text="#1d2430",
    muted="#626b7a",
    faint="#c3c9d2",
    main="#2f7fcb",
    contrast="#d0267d",
)
DARK = Palette(
    paper="#1b1e24",
    window="#262a32",
    field="#363c47",
    border="#3b414c",
    text="#e6e9ee",
    muted="#9fa8b6",
    faint="#515967",
    main="#5aa7ee",
    contrast="#ff74b5",
)
