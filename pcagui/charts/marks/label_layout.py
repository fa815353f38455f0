"""Where the labels of a chart go, in pixels, for both renderers.

A label is clearly nearer its own mark than any other labelled mark or arrow, or has a leader. It
covers no other label, and keeps off points, arrows and lines where there is room.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcagui.charts.marks.chart import Arrows, Chart, Labels
from pcagui.charts.marks.label_geometry import clipped, inside, leader_starts
from pcagui.charts.marks.label_obstacles import Obstacles, ToPixels
from pcagui.charts.marks.label_search import choose
from pcagui.charts.marks.label_spots import Spots, Wanted
from pcagui.core.basics import Floats

MOST_TRIED = 150
"""Of one mark's names of points, besides those that are pinned."""


@dataclass(frozen=True, eq=False)
class Placed:
    text: str
    """It may have several lines."""
    labels: Labels
    anchor: Floats
    centre: Floats
    size: Floats
    leader: Floats | None = None
    """Where a line to the anchor starts, if the label could be misread without one."""
    id: str = ""
    pin_unit: tuple[float, float] = (1, 1)
    """The pixels in one line's height rightward, and upward."""
    over_ink: bool = False
    """Whether something is drawn under it."""
    index: int = 0
    """Which of its mark's texts it is."""
    cost: float = 0
    """How poor the best spot was that was left for it. It is 0 if the user chose the spot."""

    def pin_at(self, centre: Floats) -> tuple[float, float]:
        """The pin that would put its centre there."""
        right, up = ((centre - self.anchor) / self.pin_unit).tolist()
        return right, up


class _Label(NamedTuple):
    mark: Labels
    text: str
    id: str
    anchor: Floats
    leaning: float
    place_in_mark: int

    @property
    def is_optional(self) -> bool:
        first = self.mark.optional_from
        return first is not None and self.place_in_mark >= first


def lay_out(
    chart: Chart,
    to_pixels: ToPixels,
    measure: Callable[[str], tuple[float, float]],
    frame: Floats,
    *,
    words: Callable[[list[str]], Sequence[str]] = list,
    barred: Sequence[Floats] = (),
    room: Floats | None = None,
    tries: int = 1,
) -> list[Placed]:
    """The labels that find room, those of the topmost mark first.

    `measure` sizes one line, and `words` turns the texts into those shown. `frame`, each box that
    is `barred` to labels, and the `room` that they have if it is more than the frame, are each a
    lowest and a highest corner. More `tries` untangle the names of arrows better.
    """
    labels = list(_in_view(chart, to_pixels, frame))
    if not labels:
        return []
    texts = words([label.text for label in labels])
    scales = np.array([[label.mark.scale] for label in labels])
    measures = np.array([_measured(text, measure) for text in texts]) * scales
    sizes, lines = measures[:, :2], measures[:, 2]
    anchors = np.array([label.anchor for label in labels])
    bottom, top = to_pixels(np.array(chart.x.extent), np.array(chart.y.extent))[:, 1]
    pin_units = np.outer(lines, [1, 1 if top > bottom else -1])
    pins = {
        index: label.anchor + pin_units[index] * label.mark.pins[label.id]
        for index, label in enumerate(labels)
        if label.id in label.mark.pins
    }
    leanings = np.array([label.leaning for label in labels])
    insistent = np.array([label.mark.away_from is not None for label in labels])
    optional = np.array([label.is_optional for label in labels])
    obstacles = Obstacles(chart, to_pixels, frame)
    wanted = Wanted(anchors, sizes / 2, lines, leanings, insistent, optional)
    chosen = choose(Spots(wanted, obstacles, frame if room is None else room), pins, barred, tries)
    found = sorted(chosen)
    centres = np.array([chosen[index].box[:2] for index in found]).reshape(-1, 2)
    starts = leader_starts(anchors[found], centres, sizes[found] / 2)
    inks = obstacles.under(centres, sizes[found] / 2).tolist()
    return [
        Placed(
            texts[index],
            labels[index].mark,
            anchors[index],
            centre,
            sizes[index],
            start if chosen[index].led else None,
            labels[index].id,
            tuple(pin_units[index].tolist()),
            ink > 1e-6,
            labels[index].place_in_mark,
            0 if index in pins else chosen[index].cost,
        )
        for index, centre, start, ink in zip(found, centres, starts, inks, strict=True)
    ]


def _measured(
    text: str, measure: Callable[[str], tuple[float, float]]
) -> tuple[float, float, float]:
    """Its width, its height, and the height of a line."""
    widths, heights = zip(*map(measure, text.split("\n")), strict=True)
    return max(widths), sum(heights), heights[0]


def _in_view(chart: Chart, to_pixels: ToPixels, frame: Floats) -> Iterator[_Label]:
    for mark in reversed(chart.marks):
        if not isinstance(mark, Labels):
            continue
        anchors = to_pixels(mark.x, mark.y)
        leanings = np.zeros(len(anchors))
        if mark.away_from is not None:
            start = to_pixels(*np.array([mark.away_from], float).T)
            leanings = np.arctan2(*(anchors - start).T[::-1])
            # An arrow that runs out of the frame is named where it leaves.
            cut = ~inside(anchors, frame)
            if cut.any() and _names_arrows(mark, chart):
                anchors[cut] = np.clip(clipped(start, anchors[cut], frame)[1], *frame)
        seen = np.flatnonzero(inside(anchors, frame)).tolist()
        if mark.away_from is None:
            pinned = [i for i in seen[MOST_TRIED:] if mark.ids and mark.ids[i] in mark.pins]
            seen = seen[:MOST_TRIED] + pinned
        for index in seen:
            id = mark.ids[index] if mark.ids else ""
            yield _Label(mark, str(mark.texts[index]), id, anchors[index], leanings[index], index)


def _names_arrows(labels: Labels, chart: Chart) -> bool:
    return any(
        isinstance(mark, Arrows)
        and mark.start == labels.away_from
        and np.isin(mark.x, labels.x).any()
        for mark in chart.marks
    )
