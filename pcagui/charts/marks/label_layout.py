"""What both renderers measure in pixels: labels that do not overlap, and the heads of arrows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks.chart import Chart, Labels, Points
from pcagui.core.basics import Floats

GAPS = (5, 16, 30)
_ANGLES = np.radians([0, 45, -45, 90, -90, 135, -135, 180])
HEAD_PIXELS = 9
MOST_TRIED = 150
MOST_AVOIDED = 300


@dataclass(frozen=True, eq=False)
class Placed:
    text: str
    labels: Labels
    anchor: Floats
    centre: Floats
    size: Floats

    @property
    def leader(self) -> Floats | None:
        """Where a line to the anchor starts, if the label is far enough off to need one."""
        nearest = np.clip(self.anchor, self.centre - self.size / 2, self.centre + self.size / 2)
        return nearest if np.abs(nearest - self.anchor).sum() > 2 * GAPS[0] else None


def lay_out(
    chart: Chart,
    to_pixels: Callable[[Floats, Floats], Floats],
    measure: Callable[[str], tuple[float, float]],
    frame: Floats,
) -> list[Placed]:
    """The labels that find room. The topmost mark chooses first."""
    wanted: list[tuple[str, Labels, Floats, float]] = []
    for labels in (mark for mark in reversed(chart.marks) if isinstance(mark, Labels)):
        anchors = to_pixels(labels.x, labels.y)
        leanings = np.zeros(len(anchors))
        if labels.away_from:
            across, along = (anchors - to_pixels(*np.array([labels.away_from]).T)).T
            leanings = np.arctan2(along, across)
        seen = np.flatnonzero(np.all((anchors >= frame[0]) & (anchors <= frame[1]), axis=1))
        for index in seen[:MOST_TRIED]:
            wanted.append((str(labels.texts[index]), labels, anchors[index], leanings[index]))
    if not wanted:
        return []
    clouds = (mark for mark in chart.marks if isinstance(mark, Points))
    dots = [to_pixels(each.x, each.y) for each in clouds if len(each.x) <= MOST_AVOIDED]
    texts, marks, places, angles = zip(*wanted, strict=True)
    sizes = np.array(list(map(measure, texts))) * [[mark.scale] for mark in marks]
    centres = place_labels(
        np.array(places), sizes, np.array(angles), frame, np.vstack([places, *dots])
    )
    placed = map(Placed, texts, marks, places, centres, sizes)
    return [each for each in placed if not np.isnan(each.centre[0])]


def place_labels(
    anchors: Floats, sizes: Floats, leanings: Floats, frame: Floats, dots: Floats
) -> Floats:
    """The centre of each label, or NaN where it has no room; earlier labels choose first.

    A label tries the direction it leans in (an angle), then turns, then moves further out.
    `frame` holds the plot's lowest and highest corners. `dots` are covered only if need be.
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
            covers = np.all(np.abs(options[:, None] - dots) < halves[index] + 2, axis=2)
            clear = free & ~covers.any(axis=1)
            centres[index] = options[np.argmax(clear if clear.any() else free)]
            placed.append(int(index))
    return centres


def arrow_head(start: Floats, tip: Floats, width: float) -> Floats | None:
    """The tip and the other two corners; None for an arrow too short or too long to draw."""
    length = float(np.hypot(*(tip - start)))
    if not 1 < length < 1e6:
        return None
    back = (start - tip) * min(HEAD_PIXELS + width, length) / length
    side = 0.38 * np.array([-back[1], back[0]])
    return np.array([tip, tip + back + side, tip + back - side])
