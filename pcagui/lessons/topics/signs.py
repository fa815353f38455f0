"""A component's sign is arbitrary, and nothing that matters depends on it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pcagui.charts.marks.chart import Axis, Bars, Chart, Line, Mark, segments
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import apply_sign_rule, fit_model
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    PCS,
    angle_of,
    arrows,
    crossed_chart,
    direction,
    dots,
    framed_chart,
    knob_reach,
    line_through,
    pair_text,
    polygon,
    ring,
    square_around,
    stroke,
    tag,
    turning,
    two_places,
    variance_along,
)
from pcagui.lessons.dial import Dial, shorter_turn
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.text.message import Message, message

POINTS = 36
CLIMBS = 8
"""How many of a climb's steps are drawn."""
SHADED_DEGREES = 270
END_INKS: tuple[Ink, Ink] = Tone.MAIN, 1
"""Of the starts that end on PC1, and on its opposite."""
FOLLOWED = 3
FLIP_SECONDS = 0.7


class Signs(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.model = model = fit_model(self.data.values)
        self.centred = self.data.values - model.mean
        self.scores = model.scores(self.data.values)
        self.reach = knob_reach(self.centred)
        self.pc1 = model.components[0]
        self.best = best = angle_of(self.pc1)
        self.arrow = Dial(best, [best, best + 180], 360)
        self.start = Dial(best + 75, period=360)
        self.cloud = Dial(best, period=360)
        self.sign, self.mirror = 1, 1.0
        """The second follows the first, so that the score plot is seen to turn over."""

    @property
    def steps(self) -> Steps:
        return {"peaks": self.peaks, "starts": self.starts, "rule": self.rule, "flip": self.flip}

    def peaks(self) -> Scene:
        dial = self.arrow
        scores, tip = self.centred @ dial.along, self.reach * dial.along
        variance = float(scores.var(ddof=1))
        marks: list[Mark] = [
            stroke(-9 * tip, 9 * tip, Tone.MUTED, 1, dashed=True),
            dots(self.centred, Tone.MUTED, opacity=0.5),
            *arrows(ORIGIN, tip, ink=Tone.TEXT),
            dots(np.outer(scores, dial.along), Tone.MAIN, 8),
            tag(tip, "v", Tone.TEXT, dial.across, 0.7),
        ]
        cloud = self._chart(message("v = {arrow}", arrow=pair_text(dial.along)), marks)
        curve = variance_along(self.centred, direction(dial.degrees))
        trace = dial.trace(curve, variance, Tone.MAIN, three_digits(variance))
        curves = dial.chart(message("The variance along v"), self.model.variances[0], trace)
        return Scene(
            [[Plot(cloud, dial.handles(ORIGIN, self.reach))], [Plot(curves)]],
            [],
            {
                "variance": three_digits(variance),
                "most": three_digits(self.model.variances[0]),
                "one": pair_text(self.pc1),
                "other": pair_text(-self.pc1),
            },
            dial.stop == 1,
            {"X": self.centred, "v": dial.along},
        )

    def starts(self) -> Scene:
        dial, reach = self.start, self.reach
        side = int(dial.along @ self.pc1 < 0)
        end, ink = (1 - 2 * side) * self.pc1, END_INKS[side]
        path, cov = [dial.along], np.cov(self.centred.T)
        for _ in range(CLIMBS):
            path.append(direction(angle_of(cov @ path[-1])))
        is_done = dial.swept >= SHADED_DEGREES
        turn = shorter_turn(angle_of(end) - dial.angle, 360)
        arc = reach * direction(dial.angle + np.linspace(0, turn, 40))
        marks: list[Mark] = [
            *self._shades(dial.seen | is_done),
            ring(ORIGIN, reach),
            dots(self.centred, Tone.MUTED, opacity=0.5),
            Line(arc[:, 0], arc[:, 1], ink, 3),
            Line(*segments(ORIGIN, reach * np.array(path[1:])), ink, 1, pairs=True, opacity=0.6),
            dots(reach * np.array(path[1:]), ink, 9, 1),
            *arrows(ORIGIN, reach * dial.along, ink=Tone.TEXT, dashed=True),
            *arrows(ORIGIN, reach * end, ink=ink),
            tag(reach * dial.along, message("Start"), Tone.TEXT, dial.along, 0.5),
            tag(reach * end, message("End"), ink, end, 0.3),
        ]
        chart = self._chart(message("Which starts end where"), marks, 1.1)
        return Scene(
            [[Plot(chart, dial.handles(ORIGIN, reach))]],
            [],
            {"end": pair_text(end)},
            is_done,
            {"X": self.centred, "start": dial.along},
        )

    def rule(self) -> Scene:
        dial = self.cloud
        points, ruled = self.centred @ turning(dial.angle - self.best), dial.along[None].copy()
        apply_sign_rule(ruled)
        pc1, reach = ruled[0], self.reach
        marks: list[Mark] = [
            line_through(ORIGIN, 9 * reach * direction(-45), Tone.FAINT, dashed=True),
            dots(points, Tone.MUTED, opacity=0.6),
            stroke(ORIGIN, reach * dial.along, Tone.MUTED, 1.2),
            dots(reach * dial.along[None], Tone.TEXT, 13, 1),
            *arrows(ORIGIN, 0.75 * reach * pc1),
            tag(0.75 * reach * pc1, "PC1", Tone.CONTRAST, pc1[::-1] * [-1, 1], 0.4),
        ]
        cloud = self._chart(message("The cloud, turned"), marks)
        return Scene(
            [[Plot(cloud, dial.handles(ORIGIN, reach), width=1.6)], [Plot(_entries_chart(pc1))]],
            [],
            {"pc1": pair_text(pc1)},
            bool(pc1 @ dial.along < 0),
            {"X": points},
        )

    def flip(self) -> Scene:
        pc1, reach = self.sign * self.pc1, self.reach
        rebuilt = np.outer(self.scores[:, 0], self.pc1)
        row = int(np.argmax(self.scores[:, 0] + 3 * np.abs(self.scores[:, 1])))
        # Through the middle, since a turn would suggest the lines in between.
        tip, scores = self.mirror * reach * self.pc1, self.scores * [self.mirror, 1]
        left: list[Mark] = [
            Line(*segments(self.centred, rebuilt), Tone.FAINT, 1.2, pairs=True),
            dots(self.centred, Tone.MUTED, opacity=0.5),
            *arrows(ORIGIN, tip),
            dots(rebuilt, Tone.MAIN, 8),
            tag(tip, "PC1", Tone.CONTRAST, pc1[::-1] * [1, -1], 0.6),
        ]
        left += [dots(self.centred[[row]], FOLLOWED, 14, 1), dots(rebuilt[[row]], FOLLOWED, 10, 1)]
        right = [dots(scores, Tone.MUTED), dots(scores[[row]], FOLLOWED, 14, 1)]
        frame = np.vstack([self.scores, -self.scores])
        plot = replace(crossed_chart(message("The score plot"), PCS, frame, right), id="scores")
        around = np.vstack([self.centred, reach * self.pc1, -reach * self.pc1])
        cloud = framed_chart(
            message("The rows, and rebuilt from PC1"), self.data.names, around, left
        )
        return Scene(
            [[Plot(cloud, Handles(tip[None], self._point))], [Plot(plot)]],
            [],
            {
                "score": three_digits(self.sign * self.scores[row, 0]),
                "place": ", ".join(map(three_digits, rebuilt[row])),
            },
            self.mirror == -1,
            {"X": self.centred, "sign": self.sign, "green": row},
            self._turn_over if self.mirror != self.sign else None,
            answer=1,
        )

    def _chart(self, title: Message, marks: list[Mark], room: float = 1) -> Chart:
        """Its axes have no numbers, which would contradict the arrows' length of 1."""
        names = [
            tag(room * self.reach * axis, letter, Tone.MUTED, np.ones(2), 0)
            for letter, axis in zip("xy", np.eye(2), strict=True)
        ]
        frame = square_around(ORIGIN, room * self.reach)
        chart = crossed_chart(title, self.data.names, frame, [*names, *marks])
        return replace(chart, x=replace(chart.x, ticks=()), y=replace(chart.y, ticks=()))

    def _shades(self, seen: NDArray[np.bool_]) -> list[Mark]:
        """A fan for each of the two ends, over the starts that have been tried."""
        marks: list[Mark] = []
        for side, ink in enumerate(END_INKS):
            angles = self.best + 180 * side + np.arange(-90.0, 91)
            reaches = self.reach * seen[angles.round().astype(int) % 360]
            marks.append(
                polygon(np.vstack([ORIGIN, reaches[:, None] * direction(angles)]), ink, 0.2)
            )
        return marks

    def _point(self, _: int, place: Floats) -> None:
        self.sign = -1 if place @ self.pc1 < 0 else 1

    def _turn_over(self, seconds: float) -> None:
        self.mirror = float(np.clip(self.mirror + 2 * self.sign * seconds / FLIP_SECONDS, -1, 1))


def _entries_chart(vector: Floats) -> Chart:
    """The entry that decides the sign stands out."""
    marks: list[Mark] = [stroke(np.array([-1.0, 0]), np.array([2.0, 0]), Tone.MUTED, 1)]
    for place, entry in enumerate(vector):
        ink = (
            Tone.CONTRAST if abs(entry) >= np.abs(vector).max() - 1e-9 and entry > 0 else Tone.FAINT
        )
        sides = np.array([[place - 0.3], [place + 0.3], [min(entry, 0)], [max(entry, 0)]])
        marks.append(Bars(sides[0], sides[1], sides[2], sides[3], ink))
        marks.append(
            tag(
                np.array([place, entry]), two_places(entry), Tone.TEXT, np.array([0, entry or 1]), 0
            )
        )
    x = Axis("", (-0.6, 1.6), [(0, "x"), (1, "y")])
    return Chart(message("The two numbers of PC1"), x, Axis("", (-1, 1.2)), marks, id="entries")
