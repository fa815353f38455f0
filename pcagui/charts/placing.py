"""Place labels beside their points so that none overlaps another. Units are pixels."""

import numpy as np

from pcagui.core.basics import Floats

GAPS = (5, 16, 30)
_ANGLES = np.radians([0, 45, -45, 90, -90, 135, -135, 180])


def place_labels(anchors: Floats, sizes: Floats, leanings: Floats, frame: Floats) -> Floats:
    """The centre of each label, or NaN where it has no room; earlier labels choose first.

    A label tries the direction it leans in (an angle), then turns, then moves further out.
    `frame` holds the plot's lowest and highest corners.
    """
    centres = np.full_like(anchors, np.nan)
    inside = np.all((anchors >= frame[0]) & (anchors <= frame[1]), axis=1)
    halves = sizes / 2
    placed: list[int] = []
    for index in np.flatnonzero(inside):
        angles = leanings[index] + _ANGLES
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        edge = ways / np.abs(ways).max(axis=1, keepdims=True) * halves[index]
        options = np.vstack([anchors[index] + edge + gap * ways for gap in GAPS])
        free = np.all(
            (options - halves[index] >= frame[0]) & (options + halves[index] <= frame[1]), 1
        )
        distances = np.abs(options[:, None] - centres[placed])
        free &= ~np.all(distances < halves[index] + halves[placed], axis=2).any(axis=1)
        if free.any():
            covers = np.all(np.abs(options[:, None] - anchors[inside]) < halves[index], axis=2)
            centres[index] = options[np.argmin(np.where(free, covers.any(axis=1), 2))]
            placed.append(int(index))
    return centres
