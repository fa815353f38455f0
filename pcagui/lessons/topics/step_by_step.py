"""The six steps of PCA, each as a motion of the cloud beside its matrices."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Area, Arrows, Line, Mark, origin_lines, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import angle_of, arrows, direction, dots, plane_chart, radius
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, matrices_chart
from pcagui.lessons.scene import Facts, Lesson, Playback, Plot, Scene, Steps, three_digits
from pcagui.text.message import Text, message, plural
from pcagui.text.wording import percent

POINTS = 60
ROWS_SHOWN = 3
FRAMES = 100
LINES = 14
PCS = "PC1", "PC2"
ORIGIN = np.zeros(2)


class StepByStep(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.points, self.names = self.data.values, self.data.names
        self.model = model = fit_model(self.points)
        self.centred, self.scores = model.standardise(self.points), model.scores(self.points)
        self.cov = model.components.T * model.variances @ model.components
        self._axes = 2 * model.components * model.deviations[:, None]
        self._motions = {step: Playback(FRAMES, FRAMES / 2) for step in self.steps}

    @property
    def steps(self) -> Steps:
        return {
            "centre": self.centre,
            "covariance": self.covariance,
            "eigenvectors": self.eigenvectors,
            "sort": self.sort,
            "projection": self.projection,
            "rebuild": self.rebuild,
        }

    def centre(self) -> Scene:
        mean = (1 - self._time("centre")) * self.model.mean
        marks = [dots(self.centred + mean), dots(mean[None], Tone.CONTRAST, 15)]
        matrices = [self._head("X", self.points), Matrix(message("mean"), self.model.mean[None])]
        matrices.append(self._head(message("X − mean"), self.centred + mean))
        return self._scene("centre", marks, matrices, mean)

    def covariance(self) -> Scene:
        shown = self.centred[: round(self._time("covariance") * len(self.centred))]
        marks: list[Mark] = [
            Area(
                np.array([0, x, x, 0]),
                np.array([0, 0, y, y]),
                Tone.MAIN if x * y > 0 else Tone.CONTRAST,
                0.07,
            )
            for x, y in shown
        ]
        marks += [dots(self.centred, Tone.FAINT), dots(shown, Tone.TEXT)]
        so_far = shown.T @ shown / (len(self.centred) - 1)
        name: Text = "C"
        if len(shown) < len(self.centred):
            name = plural("C, from {count} row so far", "C, from {count} rows so far", len(shown))
        matrices = [self._head("Xc", self.centred), Matrix(name, so_far, self.names, self.names)]
        return self._scene("covariance", marks, matrices)

    def eigenvectors(self) -> Scene:
        time = self._time("eigenvectors")
        size = 0.9 * radius(self.points)
        stretch = (1 - time) * 0.5 * np.eye(2) + time * self.cov / self.model.variances[0]
        ring = direction(angle_of(self.model.components[0]) + np.arange(0, 360, 15.0))
        x, y = (size * ring @ stretch).T
        marks: list[Mark] = [dots(self.centred, Tone.FAINT), Arrows((0, 0), x, y, Tone.MUTED, 1.2)]
        marks += arrows(ORIGIN, size * self.model.components @ stretch)
        matrices = [Matrix("C", self.cov), *self._eigenpairs([1, 0], ("", ""))]
        return self._scene("eigenvectors", marks, matrices)

    def sort(self) -> Scene:
        time = self._time("sort")
        size = 0.9 * radius(self.points) * self.model.variances / self.model.variances[0]
        steps = (1 - time) * size[:, None] * self.model.components + time * self._axes
        names = (
            PCS if time >= 0.5 else [f"λ = {three_digits(each)}" for each in self.model.variances]
        )
        matrices = (
            self._eigenpairs([0, 1], PCS) if time >= 0.5 else self._eigenpairs([1, 0], ("", ""))
        )
        return self._scene("sort", [dots(self.centred), *arrows(ORIGIN, steps, names)], matrices)

    def projection(self) -> Scene:
        time = self._time("projection")
        turn = self._turning(time)
        marks = [dots(self.centred @ turn), *arrows(ORIGIN, self._axes @ turn, PCS)]
        matrices = [self._head("Xc", self.centred), Matrix("V", self.model.components.T)]
        matrices.append(
            self._head("T = Xc V" if time == 1 else message("On the way to T"), self.centred @ turn)
        )
        return self._scene("projection", marks, matrices, names=PCS if time == 1 else self.names)

    def rebuild(self) -> Scene:
        flatten, turn_back, move_back = np.clip(3 * self._time("rebuild") - np.arange(3), 0, 1)
        turn = self.model.components @ self._turning(1 - turn_back)
        mean = move_back * self.model.mean
        whole, flat = (self.scores * [1, kept] @ turn + mean for kept in (1, 1 - flatten))
        marks: list[Mark] = [
            dots(whole, Tone.FAINT),
            Line(*segments(whole, flat), Tone.CONTRAST, 1, pairs=True),
        ]
        matrices = [self._head(message("T, without PC2"), self.scores * [1, 1 - flatten])]
        matrices += [
            self._head(message("Rebuilt") if move_back == 1 else message("On the way back"), flat)
        ]
        matrices += [self._head("X", self.points)]
        names = self.names if turn_back == 1 else PCS
        return self._scene("rebuild", [*marks, dots(flat)], matrices, mean, names)

    def _time(self, step: str) -> float:
        """From 0 to 1, with a gentle start and end."""
        share = self._motions[step].position / FRAMES
        return share * share * (3 - 2 * share)

    def _turning(self, time: float) -> Floats:
        """Part of the way from the identity to V, which may hold a mirror as well as a turn."""
        cos, sin = direction(time * angle_of(self.model.components[0]))
        mirror = 1 - time + time * np.sign(np.linalg.det(self.model.components))
        return np.array([[cos, -sin * mirror], [sin, cos * mirror]])

    def _head(self, name: Text, values: Floats) -> Matrix:
        title = message("{matrix} (first {shown} rows)", matrix=name, shown=ROWS_SHOWN)
        return Matrix(title, values[:ROWS_SHOWN])

    def _eigenpairs(self, order: list[int], columns: Sequence[str]) -> list[Matrix]:
        values = Matrix(message("Eigenvalues, λ"), self.model.variances[None, order], (), columns)
        return [
            values,
            Matrix(message("Eigenvectors, as columns of V"), self.model.components[order].T),
        ]

    def _scene(
        self,
        step: str,
        marks: Sequence[Mark],
        matrices: Sequence[Matrix],
        mean: Floats = ORIGIN,
        names: Sequence[str] = (),
    ) -> Scene:
        model, motion = self.model, self._motions[step]
        reach = radius(self.points) + float(np.abs(mean).max()) / 2
        chart = plane_chart(message("The cloud"), names or self.names, mean / 2, reach, marks)
        chart = replace(chart, marks=[origin_lines(chart.x, chart.y), *marks])
        if self.cov[0, 1] > 0:
            tendency = message("as x grows, y rises")
        else:
            tendency = message("as x grows, y falls")
        facts: Facts = {
            "rows": len(self.points),
            "mean_x": three_digits(model.mean[0]),
            "mean_y": three_digits(model.mean[1]),
            "covariance": three_digits(self.cov[0, 1]),
            "tendency": tendency,
            "large": three_digits(model.variances[0]),
            "small": three_digits(model.variances[1]),
            "share": percent(model.ratios[0]),
            "lost": percent(model.ratios[1]),
        }
        columns = [[Plot(chart)], [Plot(matrices_chart(message("The numbers"), matrices, LINES))]]
        return Scene(
            columns, motion.controls(message("Motion")), facts, motion.finished, motion.tick
        )
