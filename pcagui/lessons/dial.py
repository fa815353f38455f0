"""A direction that the learner turns, and the curve that it traces."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark
from pcagui.charts.marks.palette import Ink
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import angle_of, direction, dots, tag
from pcagui.lessons.scene import Handles
from pcagui.text.message import Message, Text, message

SNAP_DEGREES = 3
"""More than half of the turn that an arrow key gives, so that the keys cannot step over a stop."""


class Dial:
    """It moves in whole degrees, and snaps to its `stops`.

    The `period` is 180 for a line, whose two ends are alike, and 360 for an arrow.
    """

    def __init__(self, angle: float, stops: Sequence[float] = (), period: int = 180) -> None:
        self.angle = angle % 360
        self.stops, self.period = stops, period
        self.stop: int | None = None
        """Which stop it has been turned to."""
        self.found: set[int] = set()
        self.degrees = np.arange(period + 1.0)
        self.seen = self.degrees % period == round(angle) % period

    @property
    def along(self) -> Floats:
        return direction(self.angle)

    @property
    def across(self) -> Floats:
        return direction(self.angle + 90)

    @property
    def swept(self) -> int:
        """How many degrees it has been over."""
        return int(self.seen[:-1].sum())

    def handles(self, centre: Floats, reach: float) -> Handles:
        tip = centre + reach * self.along
        return Handles(tip[None], lambda _, place: self.aim(place - centre))

    def aim(self, towards: Floats) -> None:
        angle, self.stop = float(round(angle_of(towards))), None
        for index, stop in enumerate(self.stops):
            if abs(gap := shorter_turn(stop - angle, self.period)) <= SNAP_DEGREES:
                angle, self.stop = angle + gap, index
                self.found.add(index)
                break
        start = round(self.angle)
        sweep = int(shorter_turn(round(angle) - start, self.period))
        self.seen[(start + np.sign(sweep) * np.arange(abs(sweep) + 1)) % self.period] = True
        self.seen[-1] = self.seen[0]
        self.angle = angle % 360

    def trace(self, curve: Floats, now: float, ink: Ink, label: Text = "") -> list[Mark]:
        """As much of a `curve` over its `degrees` as has been swept, and a dot where it is."""
        place = np.array([self.angle % self.period, now])
        marks: list[Mark] = [
            Line(self.degrees, np.where(self.seen, curve, np.nan), ink, 3),
            dots(place[None], ink, 13, 1),
        ]
        lean = np.array([0.3 - 0.6 * place[0] / self.period, 1])
        return [*marks, tag(place, label, ink, lean, 0.6)] if label else marks

    def chart(self, title: Message, top: float, marks: Sequence[Mark]) -> Chart:
        """Of a variance against the angle."""
        ticks = [(angle, f"{angle:g}°") for angle in np.linspace(0, self.period, 5)]
        x = Axis(message("Angle"), (-0.05 * self.period, 1.05 * self.period), ticks)
        y = Axis(message("Variance"), (-0.03 * top, 1.25 * top))
        return Chart(title, x, y, marks, id="angles")


def shorter_turn(degrees: float, period: int = 180) -> float:
    """The smallest turn, either way, that has the same effect."""
    return (degrees + period / 2) % period - period / 2
