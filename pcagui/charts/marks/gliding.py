"""The marks on their way from one chart to the next, each point keeping its identity."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pcagui.charts.marks.chart import Area, Arrows, Line, Mark, Points, same_mark
from pcagui.core.geometry import Frame

MOST_GLIDING = 5000
"""Points in one mark. More could not be drawn at each frame without delaying input."""
Placed = Points | Line | Area | Arrows


class Glide:
    """A mark sets out from where the old chart had the one of its kind, length and turn."""

    def __init__(
        self, old: Sequence[Mark], old_frame: Frame, new: Sequence[Mark], frame: Frame
    ) -> None:
        waiting = defaultdict(list)
        for mark in old:
            if isinstance(mark, Placed):
                waiting[_kind(mark)].append(mark)
        self._ends = new
        self._starts: dict[int, Placed] = {}
        if any(isinstance(mark, Points) and len(mark.x) > MOST_GLIDING for mark in new):
            return
        for index, mark in enumerate(new):
            if isinstance(mark, Placed) and waiting[_kind(mark)]:
                start = waiting[_kind(mark)].pop(0)
                if old_frame != frame or not same_mark(start, mark):
                    self._starts[index] = _reframed(start, old_frame, frame)

    @property
    def moves(self) -> bool:
        return bool(self._starts)

    def at(self, progress: float) -> list[Mark]:
        """From 0 to 1."""
        marks = list(self._ends)
        for index, start in self._starts.items() if progress < 1 else ():
            end = marks[index]
            assert isinstance(end, Placed)
            places: dict[str, Any] = {
                "x": start.x + progress * (end.x - start.x),
                "y": start.y + progress * (end.y - start.y),
            }
            if isinstance(start, Arrows) and isinstance(end, Arrows):
                places["start"] = tuple(
                    start.start + progress * np.subtract(end.start, start.start)
                )
            marks[index] = replace(end, **places)
        return marks


def _kind(mark: Placed) -> tuple[type, int]:
    return type(mark), len(mark.x)


def _reframed(mark: Placed, old: Frame, new: Frame) -> Placed:
    """At the same place on screen, in the units of the new frame."""

    def moved(values: Any, side: int) -> Any:
        (old_low, old_high), (low, high) = old[side], new[side]
        return low + (values - old_low) / (old_high - old_low) * (high - low)

    places: dict[str, Any] = {"x": moved(mark.x, 0), "y": moved(mark.y, 1)}
    if isinstance(mark, Arrows):
        places["start"] = moved(mark.start[0], 0), moved(mark.start[1], 1)
    return replace(mark, **places)
