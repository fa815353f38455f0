"""The two halves of a step, by hand: along the gradient, and back to length 1."""

import numpy as np

from pcagui.charts.marks.chart import Line, Mark
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import (
    DEGREES,
    ORIGIN,
    angle_of,
    arrows,
    direction,
    framed_chart,
    ring,
    square_around,
    stroke,
    tag,
    turning,
    two_places,
    variance_along,
)
from pcagui.lessons.knobs import handle
from pcagui.lessons.scene import Button, Plot, Scene, three_digits
from pcagui.lessons.topics.gradient_ascent_climb import (
    RETURN,
    STEP,
    Hill,
    climb,
    legs,
    sideways,
    w_arrow,
)
from pcagui.text.message import message

START_DEGREES = 68
"""From PC1."""
REACH = 1.6
GOAL = 2
"""In variances of PC1, as are the contours."""
CONTOURS = 0.1, 0.25, 0.5, 1, 1.5, 3, 4, 5
GRADIENT_LENGTH = 0.5
"""Only its direction is drawn, since its length depends on the units of the columns."""
EDGE = REACH + GRADIENT_LENGTH + 0.2
"""Of the picture, with room for the name of the gradient."""
STEPS = 3
STEP_SIZE = 0.55
"""Of the largest that settles."""
ARRIVED = 0.9
RETURN_SECONDS = 1.0


class FreeArrow:
    """A w of any length, on a map of the variance."""

    def __init__(self, hill: Hill) -> None:
        self.hill = hill
        self.w = direction(hill.best + START_DEGREES)

    def scene(self) -> Scene:
        hill, w = self.hill, self.w
        most, variance = hill.variances[0], float(variance_along(hill.centred, w))
        uphill = GRADIENT_LENGTH * direction(angle_of(hill.cov @ w))
        pc2 = direction(hill.best + 90)
        marks: list[Mark] = []
        for level in CONTOURS:
            x, y = self._contour(level).T
            marks.append(Line(x, y, Tone.MAIN, 1, opacity=0.4))
        goal = self._contour(GOAL)
        marks += [
            Line(goal[:, 0], goal[:, 1], Tone.MAIN, 3),
            tag(goal[0], three_digits(GOAL * most), Tone.MAIN, goal[0], 0.5),
            ring(ORIGIN, 1, Tone.MUTED),
            tag(-pc2, message("Length 1"), Tone.MUTED, -pc2, 0.3),
            *w_arrow(w),
            *arrows(w, uphill),
            tag(w + uphill, "g", Tone.CONTRAST, uphill, 0.3),
        ]
        title = message("The variance is {variance}", variance=three_digits(variance))
        names = [message("Weight of {column}", column=name) for name in hill.names]
        chart = framed_chart(title, names, square_around(ORIGIN, EDGE), marks)
        return Scene(
            [[Plot(chart, handle(w[0], w[1], self._move))]],
            [],
            {
                "variance": three_digits(variance),
                "most": three_digits(most),
                "length": two_places(float(np.linalg.norm(w))),
            },
            bool(variance >= GOAL * most),
            {"X": hill.centred, "w": w},
        )

    def _contour(self, level: float) -> Floats:
        axes = turning(self.hill.best)
        lengths = np.sqrt(level * self.hill.variances[0] / self.hill.variances)
        return np.asarray(direction(2 * DEGREES) * lengths @ axes)

    def _move(self, place: Floats) -> None:
        self.w = place * REACH / max(float(np.linalg.norm(place)), REACH)


class HandClimb:
    """The learner pulls w out along the gradient, and it then shrinks back to the circle."""

    def __init__(self, hill: Hill) -> None:
        self.hill, self.size = hill, STEP_SIZE * hill.limit
        self.path = climb(hill.cov, direction(hill.best + START_DEGREES), self.size, STEPS)
        self.taken = 0
        self.out, self.back = 0.0, 0.0
        """How far the step in hand has gone out, and how far back, from 0 to 1."""

    def scene(self) -> Scene:
        hill, path = self.hill, self.path[: self.taken + 1]
        start, step = path[-1], self._step
        outside = start + self.out * step
        w = outside + self.back * (outside / np.linalg.norm(outside) - outside)
        marks = legs(hill.cov, path, self.size)
        if self.taken < STEPS:
            marks += self._gradient(start)
        if self.out == 1:
            marks.append(tag(outside, message("Back to length 1"), RETURN, outside, 0.4))
        marks += [*w_arrow(w), stroke(outside, w, RETURN)]
        title = message("w has length {length}", length=two_places(float(np.linalg.norm(w))))
        frame = np.vstack([-0.1 * self.path, 1.7 * self.path])
        columns = [
            [
                Plot(
                    hill.circle_chart(title, marks, frame),
                    handle(w[0], w[1], self._pull),
                    width=1.3,
                )
            ],
            [Plot(hill.chart(path))],
        ]
        return Scene(
            columns,
            [Button("restart", message("Start again"), self._restart)],
            {
                "size": three_digits(self.size),
                "variance": three_digits(float(variance_along(hill.centred, start))),
                "most": three_digits(hill.variances[0]),
            },
            self.taken == STEPS,
            {"X": hill.centred, "start": path[0], "size": self.size, "steps": self.taken},
            self._shrink if self.out == 1 else None,
        )

    @property
    def _step(self) -> Floats:
        return self.size * sideways(self.hill.cov, self.path[self.taken])

    def _gradient(self, w: Floats) -> list[Mark]:
        whole, step = 2 * self.size * self.hill.cov @ w, self._step
        away = direction(angle_of(whole) + 90)
        marks = arrows(w, step, ink=STEP)
        if self.out < 1:
            marks += [
                stroke(w + step, w + whole, Tone.FAINT, 1.5, dashed=True),
                *arrows(w, whole, dashed=True),
                tag(w + 0.3 * whole / np.linalg.norm(whole), "η g", Tone.CONTRAST, away, 0.4),
                tag(w + step, "η s", STEP, step, 0.3),
            ]
        return marks

    def _pull(self, place: Floats) -> None:
        if self.out < 1 and self.taken < STEPS:
            step = self._step
            share = float((place - self.path[self.taken]) @ step / (step @ step))
            self.out = 1 if share >= ARRIVED else max(share, 0)

    def _shrink(self, seconds: float) -> None:
        self.back += seconds / RETURN_SECONDS
        if self.back >= 1:
            self.taken, self.out, self.back = self.taken + 1, 0, 0

    def _restart(self) -> None:
        self.taken, self.out, self.back = 0, 0, 0
