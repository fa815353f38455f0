"""The line that keeps the most variance is the line with the least error."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Chart, Key, Line, Mark, Marker, Symbol, Targets, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    named_value,
)
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    DEGREES,
    angle_between,
    angle_chart,
    angle_of,
    direction,
    dots,
    line_through,
    plane_chart,
    principal_arrows,
    radius,
    variance_along,
)
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Button, Handles, Lesson, Plot, Scene, Slider, Steps, three_digits
from pcagui.text.message import message
from pcagui.text.wording import percent

POINTS, MOST_POINTS = 40, 200
CLOSE_DEGREES = 2
"""How near to PC1 the line must come."""
SWEPT_DEGREES = 45
"""How far the line must be turned."""
PULLED_DEGREES = 15
"""How far the outlier must turn PC1."""
OUTLIER_REACH = 7.5
"""In deviations of PC1."""


class BestLine(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.points = self.moved = self.data.values
        self.model = fit_model(self.points)
        self.angle = round(angle_of(self.model.components[0]) + 100) % 180
        self.seen = np.isin(DEGREES, self.angle)
        self.stray = self.model.mean + 3 * self.model.deviations[0] * self.model.components[0]

    @property
    def steps(self) -> Steps:
        return {"turn": self.turn, "best": self.best, "move": self.move, "outlier": self.outlier}

    def turn(self) -> Scene:
        return replace(self.best(), done=self.seen.sum() > SWEPT_DEGREES)

    def best(self) -> Scene:
        model, along = self.model, direction(self.angle)
        total = float(model.variances.sum())
        kept = float(variance_along(self.points, along))
        shadows = model.mean + np.outer((self.points - model.mean) @ along, along)
        reach = radius(self.points)
        marks: list[Mark] = [
            Line(*segments(self.points, shadows), Tone.CONTRAST, 1.2, pairs=True, opacity=0.7),
            line_through(model.mean, 3 * reach * along, Tone.TEXT),
            dots(self.points, Tone.MUTED),
            dots(shadows, Tone.MAIN, 7),
        ]
        keys = [
            Key(message("Rows"), Marker(Tone.MUTED)),
            Key(message("Shadows"), Marker(Tone.MAIN)),
        ]
        keys.append(Key(message("Errors"), Marker(Tone.CONTRAST, Symbol.DASH)))
        cloud = plane_chart(
            message("Drag to turn the line"), self.data.names, model.mean, reach, marks, keys
        )
        return Scene(
            [
                [Plot(cloud, Handles(np.array([model.mean + 0.9 * reach * along]), self._aim))],
                [Plot(self._curves(kept, total))],
            ],
            [
                Slider(
                    "angle", message("Angle"), self.angle, (0, 180), self._turn_to, f"{self.angle}°"
                )
            ],
            {
                "rows": len(self.points),
                "angle": self.angle,
                "kept": three_digits(kept),
                "error": three_digits(total - kept),
                "total": three_digits(total),
                "best_angle": round(angle_of(model.components[0]) % 180),
                "most": three_digits(model.variances[0]),
                "least": three_digits(model.variances[1]),
                "share": percent(model.ratios[0]),
            },
            angle_between(along, model.components[0]) <= CLOSE_DEGREES,
            {"X": self.points, "angle": self.angle},
        )

    def move(self) -> Scene:
        model = fit_model(self.moved)
        marks = [dots(self.moved), *principal_arrows(model)]
        reach = 1.2 * radius(self.points)
        chart = plane_chart(
            message("Drag, add, remove"), self.data.names, self.model.mean, reach, marks
        )
        chart = replace(chart, targets=Targets(self.moved[:, 0], self.moved[:, 1], lambda _: ()))
        return Scene(
            [
                [
                    Plot(
                        chart,
                        Handles(self.moved, self._drag_point, are_many=True),
                        on_click=self._add_or_remove,
                    )
                ]
            ],
            [
                Button("remove_farthest", message("Remove the farthest"), self._remove_farthest),
                Button("start_again", message("Start again"), self._start_again),
            ],
            {
                "rows": len(self.moved),
                "angle": round(angle_of(model.components[0]) % 180),
                "share": percent(model.ratios[0]),
            },
            self.moved is not self.points,
            {"X": self.moved},
        )

    def outlier(self) -> Scene:
        before, reach = self.model, OUTLIER_REACH * self.model.deviations[0]
        model = fit_model(np.vstack([self.points, self.stray]))
        marks: list[Mark] = [
            line_through(before.mean, 3 * reach * before.components[0], Tone.FAINT, dashed=True),
            line_through(model.mean, 3 * reach * model.components[0], Tone.TEXT),
            dots(self.points, size=7),
            dots(self.stray[None], Tone.CONTRAST, 15),
        ]
        keys = [
            Key(message("PC1 without it"), Marker(Tone.FAINT, Symbol.DASH)),
            Key(message("PC1 with it"), Marker(Tone.TEXT, Symbol.DASH)),
        ]
        chart = plane_chart(
            message("Drag the pink point"), self.data.names, before.mean, reach, marks, keys
        )
        far = before.mean + 0.66 * reach * np.array([0.8, 1.2]) @ before.components
        turned = angle_between(before.components[0], model.components[0])
        return Scene(
            [[Plot(chart, Handles(self.stray[None], lambda _, place: self._move_stray(place)))]],
            [Button("throw", message("Throw it far"), lambda: self._move_stray(far))],
            {"rows": len(self.points), "turned": round(turned), "goal": PULLED_DEGREES},
            turned >= PULLED_DEGREES,
            {"X": self.points, "outlier": self.stray},
        )

    def _curves(self, kept: float, total: float) -> Chart:
        curve = np.where(self.seen, variance_along(self.points, direction(DEGREES)), np.nan)
        marks: list[Mark] = []
        keys = []
        for text, ink, line, now in (
            (message("Kept"), Tone.MAIN, curve, kept),
            (message("Squared error"), Tone.CONTRAST, total - curve, total - kept),
        ):
            marks += [Line(DEGREES, line, ink, 3), dots(np.array([[self.angle, now]]), ink, 13)]
            keys.append(Key(named_value(text, three_digits(now)), Marker(ink)))
        return angle_chart(message("What each angle keeps and loses"), total, marks, keys)

    def _aim(self, _: int, place: Floats) -> None:
        self._turn_to(round(angle_of(place - self.model.mean)) % 180)

    def _turn_to(self, angle: int) -> None:
        """The curve fills in over the shorter way round."""
        sweep = (angle - self.angle + 90) % 180 - 90
        self.seen[(self.angle + np.sign(sweep) * np.arange(abs(sweep) + 1)) % 180] = True
        self.seen[180] = self.seen[0]  # They are the same line.
        self.angle = angle

    def _drag_point(self, index: int, place: Floats) -> None:
        self.moved = self.moved.copy()
        self.moved[index] = place

    def _add_or_remove(self, target: int | None, place: Floats) -> None:
        if target is None:
            self.moved = np.vstack([self.moved, place])[:MOST_POINTS]
            return
        rest = np.delete(self.moved, target, axis=0)
        if len(np.unique(rest, axis=0)) > 2:
            self.moved = rest

    def _move_stray(self, place: Floats) -> None:
        self.stray = place

    def _start_again(self) -> None:
        self.moved = self.points

    def _remove_farthest(self) -> None:
        distances = np.linalg.norm(self.moved - self.moved.mean(axis=0), axis=1)
        self._add_or_remove(int(np.argmax(distances)), self.model.mean)
