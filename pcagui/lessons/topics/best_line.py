"""The line that keeps the most variance is the line with the least error."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark, Targets, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    PCS,
    angle_between,
    angle_of,
    arrows,
    crossed_chart,
    direction,
    dots,
    equation,
    framed_chart,
    knob_reach,
    line_through,
    nearest_to,
    polygon,
    radius,
    square_around,
    stroke,
    tag,
    variance_along,
)
from pcagui.lessons.dial import Dial
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Button, Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.text.message import message
from pcagui.text.wording import percent

POINTS, MOST_POINTS = 36, 200
SWEPT_DEGREES = 45
"""How far the line must be turned, for the triangle to show its rule."""
MOVED_DEGREES, PULLED_DEGREES = 5, 45
"""How far the moved points, and the outlier, must turn PC1."""
ROOMY = 0.38
"""The side of a square that can hold its name, as a share of the reach."""
FOLLOWED = 1
"""The ink of the row in hand."""


class BestLine(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.points = self.moved = self.data.values
        self.model = model = fit_model(self.points)
        self.centred = self.points - model.mean
        self.reach = knob_reach(self.points)
        best = angle_of(model.components[0])
        self.spread_line = Dial(round(best) + 75, [best])
        self.error_line = Dial(best + 70, [best])
        # A row well out from the mean, but not so far that its squares leave the frame.
        distances = np.linalg.norm(self.centred, axis=1)
        self.row = self.last_moved = int(np.argmin(np.abs(distances - 0.8 * self.reach)))
        self.triangle_line = Dial(angle_of(self.centred[self.row]) - 40)
        self.stray = model.mean + self.reach * np.array([1.1, 0.55]) @ model.components

    @property
    def steps(self) -> Steps:
        return {
            "shadows": self.shadows,
            "triangle": self.triangle,
            "error": self.error,
            "move": self.move,
            "outlier": self.outlier,
        }

    def shadows(self) -> Scene:
        line, model = self.spread_line, self.model
        kept = float(variance_along(self.points, line.along))
        curve = variance_along(self.points, direction(line.degrees))
        trace = line.trace(curve, kept, Tone.MAIN, three_digits(kept))
        curves = line.chart(message("Their variance"), model.variances[0], trace)
        return Scene(
            [
                [self._shadow_plot(line, Tone.FAINT)],
                [Plot(self._number_line(line), height=0.55), Plot(curves)],
            ],
            [],
            {
                "kept": three_digits(kept),
                "best_angle": round(line.stops[0]) % 180,
                "most": three_digits(model.variances[0]),
            },
            line.stop is not None,
            {"X": self.points, "angle": line.angle},
        )

    def triangle(self) -> Scene:
        line, mean, point = self.triangle_line, self.model.mean, self.points[self.row]
        score, miss = (point - mean) @ line.along, (point - mean) @ line.across
        shadow = mean + score * line.along
        # Each square stands on the outside of its leg.
        below, beyond = -np.sign(miss) * line.across, np.sign(score) * line.along
        marks: list[Mark] = [
            dots(self.points, Tone.MUTED, opacity=0.35),
            line_through(mean, 9 * self.reach * line.along, Tone.TEXT),
            *self._square(mean, shadow, below, below, "t²", Tone.MAIN),
            *self._square(shadow, point, beyond, -below, "e²", Tone.CONTRAST),
            stroke(mean, point, FOLLOWED, 5),
            tag(
                (mean + point) / 2,
                equation("d²", score**2 + miss**2),
                Tone.TEXT,
                -abs(score) * below - abs(miss) * beyond,
                0.1,
            ),
            dots(np.array([mean, mean + self.reach * line.along]), Tone.TEXT, 11, 1),
            dots(shadow[None], Tone.MAIN, 11, 1),
            dots(point[None], FOLLOWED, 15, 1),
        ]
        title, frame = message("One row's triangle"), square_around(mean, self.reach)
        handles = Handles(np.array([mean + self.reach * line.along, point]), self._turn_or_pick)
        return Scene(
            [[Plot(framed_chart(title, self.data.names, frame, marks), handles)]],
            [],
            {
                "t2": three_digits(score**2),
                "e2": three_digits(miss**2),
                "d2": three_digits(score**2 + miss**2),
            },
            line.swept > SWEPT_DEGREES,
            {"X": self.points, "angle": line.angle, "row": self.row},
        )

    def error(self) -> Scene:
        line, model = self.error_line, self.model
        total, error = model.variances.sum(), float(variance_along(self.points, line.across))
        kept = variance_along(self.points, direction(line.degrees))
        marks = [
            Line(line.degrees, kept, Tone.MAIN, 3),
            dots(np.array([[line.angle % 180, total - error]]), Tone.MAIN, 13, 1),
            *line.trace(total - kept, error, Tone.CONTRAST, three_digits(error)),
        ]
        curves = line.chart(message("Variance kept (blue) and error (pink)"), total, marks)
        return Scene(
            [[self._shadow_plot(line, Tone.CONTRAST)], [Plot(curves)]],
            [],
            {
                "error": three_digits(error),
                "least": three_digits(model.variances[1]),
                "total": three_digits(total),
                "share": percent(model.ratios[0]),
            },
            line.stop is not None,
            {"X": self.points, "angle": line.angle},
            answer=1,
        )

    def move(self) -> Scene:
        model, held = fit_model(self.moved), [self.last_moved]
        # With the signs that they started with, or the score plot would flip during a drag.
        agree = np.sum(model.components * self.model.components, axis=1) >= 0
        axes = model.components * np.where(agree, 1, -1)[:, None]
        marks: list[Mark] = [
            line_through(
                self.model.mean, 9 * self.reach * self.model.components[0], Tone.FAINT, True
            ),
            dots(self.moved, Tone.MUTED, 11),
            dots(self.moved[held], FOLLOWED, 15, 1),
        ]
        for name, axis, ink in zip(PCS, axes, (Tone.MAIN, Tone.CONTRAST), strict=False):
            marks += arrows(model.mean, 0.85 * self.reach * axis, ink=ink)
            marks.append(tag(model.mean + 0.85 * self.reach * axis, name, ink, axis, 0.1))
        frame = square_around(self.model.mean, self.reach)
        turned = int(angle_between(axes[0], self.model.components[0]))
        title = message("The rows: PC1 is {angle}° off the dashed line", angle=turned)
        cloud = framed_chart(title, self.data.names, frame, marks)
        cloud = replace(cloud, targets=Targets(self.moved[:, 0], self.moved[:, 1], lambda _: ()))
        handles = Handles(self.moved, self._drag_point, are_many=True)
        scores = (self.moved - model.mean) @ np.array([axes[0], axes[-1]]).T
        return Scene(
            [[Plot(cloud, handles, on_click=self._add)], [Plot(self._score_plot(scores))]],
            [Button("start_again", message("Start again"), self._start_again)],
            {"share": percent(model.ratios[0]), "goal": MOVED_DEGREES},
            turned >= MOVED_DEGREES,
            {"X": self.moved},
        )

    def outlier(self) -> Scene:
        before, rows = self.model, len(self.points)
        model = fit_model(np.vstack([self.points, self.stray]))
        old, new = before.components[0], model.components[0]
        # From this far along PC2, one row outweighs the spread of all the others.
        far = 1.15 * np.sqrt(rows) * before.deviations[0]
        marks: list[Mark] = [
            line_through(before.mean, 9 * far * old, Tone.MUTED, dashed=True),
            line_through(model.mean, 9 * far * new, Tone.MAIN),
            dots(self.points, Tone.MUTED),
            dots(self.stray[None], Tone.CONTRAST, 15, 1),
            tag(model.mean + 0.6 * far * new * np.sign(new[1]), "PC1", Tone.MAIN, _beside(new)),
        ]
        frame = np.vstack(
            [square_around(before.mean, 1.3 * self.reach), before.mean + far * before.components[1]]
        )
        chart = framed_chart(message("One row far from the rest"), self.data.names, frame, marks)
        turned = angle_between(old, new)
        return Scene(
            [[Plot(chart, Handles(self.stray[None], self._move_stray))]],
            [],
            {"rows": rows, "turned": round(turned)},
            turned >= PULLED_DEGREES,
            {"X": self.points, "outlier": self.stray},
            answer=2,
        )

    def _square(
        self, start: Floats, end: Floats, outward: Floats, aside: Floats, name: str, ink: Tone
    ) -> list[Mark]:
        """If it is too small to hold its name, that stands `aside`."""
        length = float(np.linalg.norm(end - start))
        corners = np.array([start, end, end + length * outward, start + length * outward])
        lean = aside if length < ROOMY * self.reach else ORIGIN
        place = corners.mean(axis=0) + lean * length / 2
        label = tag(place, equation(name, length**2), Tone.TEXT, lean, 0.8)
        return [polygon(corners, ink, 0.25), stroke(start, end, ink, 5), label]

    def _shadow_plot(self, line: Dial, error_ink: Tone) -> Plot:
        mean = self.model.mean
        shadows = mean + np.outer(self.centred @ line.along, line.along)
        tip = mean + self.reach * line.along
        marks: list[Mark] = [
            Line(*segments(self.points, shadows), error_ink, 1.6, pairs=True),
            replace(line_through(mean, 9 * self.reach * line.along, Tone.TEXT), width=1.5),
            *arrows(mean, tip - mean, ink=Tone.TEXT),
            dots(self.points, Tone.MUTED),
            dots(shadows, Tone.MAIN),
            tag(tip, "v", Tone.TEXT, line.across, 0.4),
        ]
        frame = square_around(mean, self.reach)
        chart = framed_chart(message("The rows and their shadows"), self.data.names, frame, marks)
        return Plot(chart, line.handles(mean, self.reach))

    def _number_line(self, line: Dial) -> Chart:
        scores, reach = self.centred @ line.along, radius(self.points)
        marks: list[Mark] = [
            stroke(np.array([-reach, 0]), np.array([reach, 0]), Tone.TEXT, 1.5),
            dots(np.outer(scores, [1, 0]), Tone.MAIN, 12, 0.6),
        ]
        title = message("The shadows on a number line: the scores, t")
        return Chart(title, Axis("", (-reach, reach)), Axis("", (-1, 1), ()), marks, id="line")

    def _score_plot(self, scores: Floats) -> Chart:
        held, floor = [self.last_moved], -self.reach
        shadows = np.column_stack([scores[:, 0], np.full(len(scores), floor)])
        frame = np.array([[-1.5, -1], [1.5, 1]]) * self.reach
        marks: list[Mark] = [
            Line(*segments(scores, shadows), Tone.FAINT, 1, pairs=True, opacity=0.6),
            stroke(frame[0], frame[0] * [-1, 1], Tone.MAIN, 2),
            dots(scores, Tone.MUTED, 11),
            dots(shadows, Tone.MAIN),
            dots(np.vstack([scores[held], shadows[held]]), FOLLOWED, 14, 1),
        ]
        return replace(crossed_chart(message("The score plot"), PCS, frame, marks), id="scores")

    def _turn_or_pick(self, handle: int, place: Floats) -> None:
        if handle == 0:
            self.triangle_line.aim(place - self.model.mean)
        else:
            self.row = nearest_to(place, self.points)

    def _drag_point(self, index: int, place: Floats) -> None:
        self.moved = self.moved.copy()
        self.moved[index], self.last_moved = place, index

    def _add(self, target: int | None, place: Floats) -> None:
        if target is not None:
            self.last_moved = target
        elif len(self.moved) < MOST_POINTS:
            self.moved, self.last_moved = np.vstack([self.moved, place]), len(self.moved)

    def _move_stray(self, _: int, place: Floats) -> None:
        self.stray = place

    def _start_again(self) -> None:
        self.moved, self.last_moved = self.points, self.row


def _beside(along: Floats) -> Floats:
    return direction(angle_of(along) % 180 + 90)
