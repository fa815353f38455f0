"""The colours behind each Ink, for a light and a dark background."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Floats


class Tone(Enum):
    TEXT = auto()
    MUTED = auto()
    FAINT = auto()
    MAIN = auto()
    """The data, and what is kept."""
    CONTRAST = auto()
    """What is laid over the data: an axis, a limit."""


Ink = Tone | int | float
"""A tone, the number of a group, or a place from 0 to 1 on the ramp for numbers."""

# Petroff's ten colours, which stay apart under the common kinds of colour blindness.
GROUPS = (
    *("#3f90da", "#ffa90e", "#bd1f01", "#94a4a2", "#832db6"),
    *("#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd"),
)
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

    def colour(self, ink: Ink) -> str:
        if isinstance(ink, Tone):
            return {
                Tone.TEXT: self.text,
                Tone.MUTED: self.muted,
                Tone.FAINT: self.faint,
                Tone.MAIN: self.main,
                Tone.CONTRAST: self.contrast,
            }[ink]
        if isinstance(ink, int):
            return GROUPS[ink % len(GROUPS)]
        return "#" + _blend(RAMP, np.array(ink)).tobytes().hex()

    def shades(self, values: Floats, levels: tuple[float, float]) -> NDArray[np.uint8]:
        """The red, green and blue of an image. Levels from −a to a get a hue for each sign."""
        low, high = levels
        stops = (
            (self.contrast, self.window, self.main) if low == -high else (self.window, self.text)
        )
        return _blend(stops, (values - low) / (high - low))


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
