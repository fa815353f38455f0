"""The same climb in more columns than can be drawn, beside the program's own solvers."""

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    Line,
    Mark,
    level_line,
    segments,
    upright_line,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats
from pcagui.core.fitting import Solver, fit_model
from pcagui.lessons.cloud_charts import angle_between, direction, dots, variance_along
from pcagui.lessons.knobs import handle, knob, whole
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, matrices_chart
from pcagui.lessons.scene import Plot, Scene
from pcagui.lessons.topics.gradient_ascent_climb import STEP, climb
from pcagui.text.message import Text, message

COLUMNS = 8
POINTS = 300
STEP_SIZE = 0.25
"""Over the largest variance."""
START_DEGREES = 80
"""From PC1, so that there is a climb to watch."""
MOST_STEPS = 400
ARRIVED_DEGREES = 0.05
SOLVERS: dict[Solver, Text] = {
    Solver.EIGH: "eigh",
    Solver.SVD: "svd",
    Solver.RANDOMIZED: message("randomized"),
    Solver.GRADIENT: message("gradient"),
}
"""The first two go by the names of numpy's functions."""


class ManyColumns:
    def __init__(self, data: LessonData) -> None:
        self.data = data.thinned(POINTS).narrowed(COLUMNS).comparable()
        values = self.data.values
        self.models = [fit_model(values, solver=solver, goals=(1,)) for solver in SOLVERS]
        exact = self.models[0]
        self.centred, self.pc1 = values - exact.mean, exact.components[0]
        self.size = STEP_SIZE / exact.variances[0]
        path = climb(np.cov(values.T), _start_far_from(self.pc1), self.size, MOST_STEPS)
        still_off = sum(angle_between(w, self.pc1) > ARRIVED_DEGREES for w in path)
        self.path = path[: still_off + 1]
        self.heights = variance_along(self.centred, self.path)
        self.taken = 0

    def scene(self) -> Scene:
        w, height = self.path[self.taken], self.heights[self.taken]
        return Scene(
            [
                [Plot(self._curve(), handle(self.taken, height, self._move))],
                [Plot(self._weights(w)), Plot(self._table(w), height=0.75)],
            ],
            [],
            {
                "columns": len(w),
                "steps": self.taken,
                "variance": _five_digits(height),
                "most": _five_digits(self.models[0].variances[0]),
                "angle": f"{angle_between(w, self.pc1):.1f}",
            },
            self.taken == len(self.path) - 1,
            {"X": self.centred, "start": self.path[0], "size": self.size, "steps": self.taken},
            data=self.data,
        )

    def _curve(self) -> Chart:
        last, most = len(self.path) - 1, self.models[0].variances[0]
        ticks = [(step, str(step)) for step in range(0, last + 1, 5 * (1 + last // 40))]
        x = Axis(message("Step"), (-0.06 * last, 1.06 * last), ticks)
        trail = np.column_stack([np.arange(last + 1), self.heights])[: self.taken + 1]
        marks: list[Mark] = [
            level_line(most, x, Tone.MAIN),
            Line(trail[:, 0], trail[:, 1], STEP, 2.5),
            dots(trail, Tone.TEXT, 7, 1),
            knob(self.taken, self.heights[self.taken], Tone.TEXT),
        ]
        y = Axis(message("Variance"), (-0.05 * most, 1.1 * most))
        return Chart(message("The climb"), x, y, marks, id="climb")

    def _weights(self, w: Floats) -> Chart:
        places = -np.arange(float(len(w)))
        names = [short_name(name, 18) for name in self.data.names]
        y = Axis("", (0.4 - len(w), 0.6), list(zip(places, names, strict=True)))
        goals, half = np.column_stack([self.pc1, places]), np.array([0, 0.42])
        marks: list[Mark] = [
            upright_line(0, y, Tone.FAINT, dashed=False),
            Bars(np.minimum(w, 0), np.maximum(w, 0), places - 0.28, places + 0.28, Tone.MUTED),
            Line(*segments(goals - half, goals + half), Tone.MAIN, 4, pairs=True),
        ]
        title = message("The weights of w in grey, and of PC1 in blue")
        return Chart(title, Axis("", (-1.05, 1.05)), y, marks, id="weights")

    def _table(self, w: Floats) -> Chart:
        found = [w, *(model.components[0] for model in self.models)]
        cells = [
            [
                _five_digits(float(variance_along(self.centred, each))),
                f"{angle_between(each, self.pc1):.1f}°",
            ]
            for each in found
        ]
        heads = message("Variance"), message("From PC1")
        matrix = Matrix("", cells, [message("Your climb"), *SOLVERS.values()], heads, lit_row=0)
        return matrices_chart(message("Beside the program's four solvers"), [matrix])

    def _move(self, place: Floats) -> None:
        self.taken = whole(place[0], 0, len(self.path) - 1)


def _start_far_from(pc1: Floats) -> Floats:
    aside = np.random.default_rng(0).standard_normal(len(pc1))
    aside -= (aside @ pc1) * pc1
    return np.asarray(direction(START_DEGREES) @ [pc1, aside / np.linalg.norm(aside)])


def _five_digits(number: float) -> str:
    return f"{number:#.5g}".rstrip(".")
