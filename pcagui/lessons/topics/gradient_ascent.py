"""Find a component by climbing the variance."""

import time

import numpy as np

from pcagui.charts.marks.chart import Chart, Line, Mark
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import Solver, fit_model
from pcagui.core.solvers.gradient import Climb, plain_climb
from pcagui.lessons.cloud_charts import (
    DEGREES,
    angle_between,
    angle_chart,
    angle_of,
    arrows,
    direction,
    dots,
    plane_chart,
    radius,
    variance_along,
)
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, matrices_chart
from pcagui.lessons.scene import (
    Button,
    Facts,
    Lesson,
    Playback,
    Plot,
    Scene,
    Slider,
    Steps,
    three_digits,
)
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError

POINTS = 100
MOST_STEPS = 80
STEPS_PER_SECOND = 6
FLATTENING = 12
"""The frames in which PC1 is taken away, before the second climb."""
LEAST_GAP = 0.25
"""Between the two variances, as a share of the larger."""
RACED_COLUMNS = 50
SOLVERS: dict[Solver, Text] = {
    Solver.EIGH: "eigh",
    Solver.SVD: "svd",
    Solver.RANDOMIZED: message("randomized"),
    Solver.GRADIENT: message("gradient"),
}
"""The first two go by the names of numpy's functions."""
ORIGIN = np.zeros(2)


class GradientAscent(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self._whole = data.narrowed(RACED_COLUMNS).comparable().values
        self._exact = fit_model(self._whole)
        self.model = model = fit_model(self.data.values)
        self.centred = model.standardise(self.data.values)
        self._gap = 1 - model.variances[1] / model.variances[0]
        if self._gap < LEAST_GAP:
            raise InputError(
                message(
                    "In these two columns the cloud is nearly round, so there is no hill to climb. "
                    "Choose two other columns in the data view."
                )
            )
        self.start = round(angle_of(model.components[0]) + 78) % 360
        self.tenths = 4
        """The step size, as its slider counts it."""
        self._restart()
        self.rest = self.centred - np.outer(self.centred @ model.components[0], model.components[0])
        leaning = np.array([0.97, 0.25]) @ model.components
        self.second_climb = plain_climb(self.rest, leaning, 0.5, MOST_STEPS)
        self._removal = Playback(FLATTENING + len(self.second_climb.path) - 1, STEPS_PER_SECOND)
        self.results: list[list[Text]] = []
        self._runs = 0

    @property
    def steps(self) -> Steps:
        return {
            "climb": self.climb,
            "overshoot": self.overshoot,
            "second": self.second,
            "solvers": self.solvers,
        }

    def climb(self) -> Scene:
        return self._first_climb(self._playback.finished and self.ascent.converged)

    def overshoot(self) -> Scene:
        never_settles = self.tenths / 10 * self._gap > 2
        return self._first_climb(never_settles and self._playback.frame >= 8)

    def second(self) -> Scene:
        motion = self._removal
        flattened = min(1, motion.position / FLATTENING)
        step = max(0, motion.frame - FLATTENING)
        points = self.centred + flattened * (self.rest - self.centred)
        cloud, hill = self._pictures(points, self.second_climb, step, self.model.components[1])
        angle = angle_between(self.second_climb.path[-1], self.model.components[0])
        facts: Facts = {"variance": three_digits(self.model.variances[1]), "angle": round(angle)}
        controls = motion.controls(message("Step"), str(step))
        return Scene([[Plot(cloud)], [Plot(hill)]], controls, facts, motion.finished, motion.tick)

    def solvers(self) -> Scene:
        heads = [
            message("First weight"),
            message("Second weight"),
            message("Angle to eigh"),
            message("Variance"),
            message("Iterations"),
            message("Time"),
        ]
        unknown: list[list[Text]] = [["?" for _ in heads] for _ in SOLVERS]
        cells = list(zip(*(self.results or unknown), strict=True))
        matrix = Matrix("", cells, heads, list(SOLVERS.values()))
        table = matrices_chart(message("PC1, four ways"), [matrix], lines=9)
        facts: Facts = {
            "variance": three_digits(self._exact.variances[0]),
            "columns": len(self._exact.mean),
        }
        return Scene(
            [[Plot(table)]],
            [Button("run_all", message("Run all four"), self._race)],
            facts,
            bool(self.results),
        )

    def _first_climb(self, done: bool) -> Scene:
        motion, path = self._playback, self.ascent.path
        cloud, hill = self._pictures(
            self.centred, self.ascent, motion.frame, self.model.components[0]
        )
        rates = 1, int(28 / self._gap)
        return Scene(
            [[Plot(cloud, on_drag=self._aim)], [Plot(hill)]],
            [
                Slider(
                    "start",
                    message("Start"),
                    self.start,
                    (0, 359),
                    self._start_at,
                    f"{self.start}°",
                ),
                Slider(
                    "step_size",
                    message("Step size"),
                    self.tenths,
                    rates,
                    self._step_by,
                    f"{self.tenths / 10:.1f}",
                ),
                *motion.controls(message("Step"), str(motion.frame)),
            ],
            {
                "step": motion.frame,
                "variance": three_digits(float(variance_along(self.centred, path[motion.frame]))),
                "most": three_digits(self.model.variances[0]),
                "limit": f"{2 / self._gap:.1f}",
            },
            done,
            motion.tick,
        )

    def _pictures(
        self, points: Floats, ascent: Climb, step: int, top: Floats
    ) -> tuple[Chart, Chart]:
        path = ascent.path[: step + 1]
        reach = radius(self.centred)
        marks: list[Mark] = [dots(points, size=7), dots(0.9 * reach * path, Tone.CONTRAST, 5)]
        marks += arrows(ORIGIN, 0.9 * reach * path[-1])
        cloud = plane_chart(message("The direction"), self.data.names, ORIGIN, reach, marks)
        # The hill repeats every half turn, and is drawn with its top near the middle.
        left = 15 * round((angle_of(top) % 180 - 90) / 15)
        heights = variance_along(points, direction(left + DEGREES))
        angles = (np.array([angle_of(each) for each in path]) - left) % 180 + left
        trail = np.column_stack([angles, variance_along(points, path)])
        marks = [Line(left + DEGREES, heights, Tone.MAIN, 3), dots(trail, Tone.CONTRAST, 7)]
        marks.append(dots(trail[-1:], Tone.CONTRAST, 15))
        return cloud, angle_chart(message("The hill"), float(heights.max()), marks, start=left)

    def _aim(self, path: Floats, first: bool) -> None:
        self._start_at(round(angle_of(path[-1])) % 360)

    def _start_at(self, angle: int) -> None:
        self.start = angle
        self._restart()

    def _step_by(self, tenths: int) -> None:
        self.tenths = tenths
        self._restart()

    def _restart(self) -> None:
        self.ascent = plain_climb(self.centred, direction(self.start), self.tenths / 10, MOST_STEPS)
        self._playback = Playback(len(self.ascent.path) - 1, STEPS_PER_SECOND)

    def _race(self) -> None:
        self.results = []
        self._runs += 1
        for solver in SOLVERS:
            start = time.perf_counter()
            model = fit_model(self._whole, solver=solver, goals=(1,), seed=self._runs)
            milliseconds = 1000 * (time.perf_counter() - start)
            first = model.components[0]
            angle = f"{angle_between(first, self._exact.components[0]):.6f}°"
            weights = (f"{number:.6f}".replace("-", "−") for number in first[:2])
            variance = f"{model.variances[0]:.7g}"
            iterations = str(model.iterations) if model.iterations else message("direct")
            taken = message("{time:.2f} ms", time=milliseconds)
            self.results.append([*weights, angle, variance, iterations, taken])
