"""Two routes to the same components: columns of V, and rows of Vᵀ."""

import numpy as np

from pcagui.charts.marks.chart import Axis, Bars, Chart, extent
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import Solver, fit_model
from pcagui.lessons.cloud_charts import (
    angle_between,
    arrows,
    dots,
    plane_chart,
    radius,
    variance_along,
)
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, matrices_chart, pointable
from pcagui.lessons.scene import Lesson, Pick, Plot, Scene, Steps, three_digits
from pcagui.results.result_table import component_names
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import percent

COLUMNS = 4
POINTS = 300
BINS = 24


class EigenAndSvd(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.thinned(POINTS).narrowed(COLUMNS, fewest=3).comparable(), progress)
        self.values, self.names = self.data.values, self.data.names
        self.eigh, self.svd = (fit_model(self.values, solver=s) for s in (Solver.EIGH, Solver.SVD))
        if len(self.svd) < len(self.names):
            raise InputError(
                message(
                    "Some of these columns follow exactly from the others, so Vᵀ is not square."
                )
            )
        self.pcs = component_names(len(self.svd))
        self.lit, self.visited = 0, {0}
        self.divided = self.by_column = False

    @property
    def steps(self) -> Steps:
        return {"compare": self.compare, "squares": self.squares, "mistake": self.mistake}

    def compare(self) -> Scene:
        columns = Matrix("", self.eigh.components.T, self.names, self.pcs, lit_column=self.lit)
        rows = Matrix("", self.svd.components, self.pcs, self.names, lit_row=self.lit)
        left = pointable(
            message("V, from the covariance: a component is a column"), columns, by_row=False
        )
        right = pointable(message("Vᵀ, from the SVD: a component is a row"), rows, by_row=True)
        return Scene(
            [[Plot(left, on_point=self._light), Plot(right, on_point=self._light)]],
            [Pick("component", message("Component"), self.pcs, self.lit, self._light)],
            {
                "columns": len(self.names),
                "component": self.pcs[self.lit],
                "lambda": three_digits(self.eigh.variances[self.lit]),
                "sigma": three_digits(self.svd.deviations[self.lit]),
            },
            len(self.visited) > 1,
        )

    def squares(self) -> Scene:
        factor = len(self.values) - 1
        sigma = self.svd.deviations * (1 if self.divided else np.sqrt(factor))
        cells = np.array([sigma, sigma**2, self.eigh.variances])
        table = Matrix("", cells, ["σ", "σ²", "λ"], self.pcs, lit_row=1)
        return Scene(
            [[Plot(matrices_chart(message("Singular values and eigenvalues"), [table], lines=8))]],
            [
                Pick(
                    "svd_of", message("SVD of"), ["Xc", "Xc / √(n − 1)"], self.divided, self._divide
                )
            ],
            {
                "factor": f"{factor:,}",
                "sigma": three_digits(self.svd.deviations[0]),
                "lambda": three_digits(self.eigh.variances[0]),
            },
            self.divided,
        )

    def mistake(self) -> Scene:
        right, wrong = self.svd.components[0], self.svd.components[:, 0]
        if self.by_column:
            taken = wrong
            table = Matrix("", self.svd.components, lit_column=0)
        else:
            taken = right
            table = Matrix("", self.svd.components, lit_row=0)
        total = float(self.svd.variances.sum())
        return Scene(
            [
                [Plot(self._cloud(taken))],
                [Plot(matrices_chart("Vᵀ", [table])), Plot(self._histogram(taken))],
            ],
            [
                Pick(
                    "take",
                    message("Take"),
                    [
                        message("{code}, a row", code="Vt[0]"),
                        message("{code}, a column", code="Vt[:, 0]"),
                    ],
                    self.by_column,
                    self._take,
                )
            ],
            {
                "right": percent(self.svd.ratios[0]),
                "wrong": percent(float(variance_along(self.values, wrong)) / total),
                "angle": round(angle_between(right, wrong)),
            },
            self.by_column,
        )

    def _divide(self, option: int) -> None:
        self.divided = bool(option)

    def _take(self, option: int) -> None:
        self.by_column = bool(option)

    def _light(self, component: int) -> None:
        self.lit = component
        self.visited.add(component)

    def _cloud(self, taken: Floats) -> Chart:
        """Seen in the plane of the first two components, where the true axis lies level."""
        plane = self.svd.leading(2)
        points = plane.scores(self.values)
        reach = radius(points)
        marks = [
            dots(points, size=6),
            *arrows(np.zeros(2), 0.85 * reach * plane.components @ taken),
        ]
        return plane_chart(message("The axis taken"), self.pcs[:2], np.zeros(2), reach, marks)

    def _histogram(self, taken: Floats) -> Chart:
        centred = self.svd.standardise(self.values)
        reach = radius(self.values)
        counts, edges = np.histogram(centred @ taken, BINS, (-reach, reach))
        bars = Bars(edges[:-1], edges[1:], np.zeros(BINS), counts.astype(np.float64), Tone.MAIN)
        variance = three_digits(float(variance_along(centred, taken)))
        title = message("Scores on it: variance {variance}", variance=variance)
        y_axis = Axis(message("Rows"), (0, 1.1 * counts.max()))
        return Chart(title, Axis("", extent(edges)), y_axis, [bars], id="histogram")
