"""The six steps of PCA, each done by hand on the cloud, beside its matrices."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    PCS,
    ROW_NAMES,
    angle_of,
    arrows,
    dots,
    equation,
    knob_reach,
    line_through,
    square_around,
    stroke,
    tag,
    turning,
)
from pcagui.lessons.dial import Dial
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix
from pcagui.lessons.scene import Handles, Lesson, Scene, Steps, three_digits
from pcagui.lessons.topics.step_by_step_board import Board, rectangles, telling_rows
from pcagui.text.message import message, plural
from pcagui.text.wording import percent

POINTS = 36
SNAP = 0.04
"""Of the frame's size."""


class StepByStep(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.points, self.names = self.data.values, self.data.names
        self.model = model = fit_model(self.points)
        self.centred = self.points - model.mean
        self.reach = knob_reach(self.points)
        self.frame = square_around(ORIGIN, self.reach)
        best = angle_of(model.components[0])
        # PC2 is a quarter turn from PC1, so that V turns the cloud and does not mirror it.
        self.axes = turning(best)
        self.scores = self.centred @ self.axes.T
        self.board = Board(self.names, telling_rows(self.scores))
        self.taken, self.is_centred = ORIGIN, False
        """What is subtracted from each row."""
        self.sweep = -self.reach
        self.cross = Dial(0 if 10 < best % 90 < 80 else best - 35, [best, best + 90])
        self.badge, self.first = self._tips[1], 1
        """Where the badge "PC1" is, and which of the axes it names."""
        self.pointer = Dial(best, [0], 360)
        self.kept = 1.0
        """How much of each score on PC2."""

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
        mean, moved = self.model.mean - self.taken, self.points - self.taken
        frame = np.vstack([self.points, self.centred])

        def carry(_: int, place: Floats) -> None:
            self.is_centred = bool(np.linalg.norm(place) <= SNAP * np.ptp(frame, axis=0).max())
            self.taken = self.model.mean - (ORIGIN if self.is_centred else place)

        marks = [*self.board.rows(moved), dots(mean[None], Tone.CONTRAST, 16, 1)]
        matrices = [
            replace(self.board.table(message("X, the table"), self.points), columns=self.names),
            Matrix(message("Subtracted from every row"), self.taken[None]),
            self.board.table(
                message("Xc, centred") if self.is_centred else message("What is left"), moved
            ),
        ]
        return Scene(
            self.board.plots(marks, Handles(mean[None], carry), matrices, frame),
            [],
            {"rows": len(moved), "mean": ", ".join(map(three_digits, self.model.mean))},
            self.is_centred,
            {"X": self.points},
        )

    def covariance(self) -> Scene:
        rows, reach = len(self.points), self.reach
        is_added = self.centred[:, 0] <= self.sweep
        added, knob = self.centred[is_added], np.array([self.sweep, -0.9 * reach])
        marks: list[Mark] = [
            *rectangles(added, np.eye(2)),
            *self.board.rows(self.centred),
            stroke(
                np.array([self.sweep, -9 * reach]), np.array([self.sweep, 9 * reach]), Tone.TEXT, 2
            ),
            dots(knob[None], Tone.TEXT, 13, 1),
        ]
        x, y = self.centred.T
        products, cov = np.column_stack([x * x, x * y, y * y]), np.cov(self.centred.T)
        so_far = plural(
            "Sums over {added} of {count} row",
            "Sums over {added} of {count} rows",
            rows,
            added=len(added),
        )
        matrices = [
            replace(self.board.table(message("Products"), products), columns=["x·x", "x·y", "y·y"]),
            Matrix(so_far, products[is_added].sum(axis=0)[None]),
            Matrix(
                message("C = the sums / {divisor}", divisor=rows - 1),
                cov if is_added.all() else [["?", "?"], ["?", "?"]],
                ["x", "y"],
            ),
        ]
        return Scene(
            self.board.plots(marks, Handles(knob[None], self._sweep_to), matrices, self.frame),
            [],
            {"covariance": three_digits(cov[0, 1])},
            bool(is_added.all()),
            {"Xc": self.centred},
        )

    def eigenvectors(self) -> Scene:
        cross = self.cross
        axes = np.array([cross.along, cross.across])
        marks: list[Mark] = [*rectangles(self.centred, axes), *self.board.rows(self.centred)]
        for name, axis in zip("vu", axes, strict=True):
            marks += arrows(ORIGIN, self.reach * axis, ink=Tone.TEXT)
            marks.append(tag(self.reach * axis, name, Tone.TEXT, axis[::-1] * [-1, 1], 0.4))
        cov = np.cov(axes @ self.centred.T)
        if cross.stop is not None:  # Or rounding errors would show.
            cov = np.diag(np.diag(cov))
        matrices = [
            Matrix(message("C, along x and y"), np.cov(self.centred.T), ["x", "y"], ["x", "y"]),
            Matrix(message("The same, along v and u"), cov, ["v", "u"], ["v", "u"]),
        ]
        large, small = map(three_digits, self.model.variances)
        return Scene(
            self.board.plots(marks, cross.handles(ORIGIN, self.reach), matrices, self.frame),
            [],
            {"large": large, "small": small},
            cross.stop is not None,
            {"Xc": self.centred},
        )

    def sort(self) -> Scene:
        order, variances = [self.first, 1 - self.first], self.model.variances
        shadows = np.outer(self.scores[:, self.first], self.axes[self.first])
        marks = [*self.board.rows(self.centred), *arrows(ORIGIN, self._tips, ink=Tone.TEXT)]
        marks += [dots(shadows, Tone.MAIN, 8), dots(self.badge[None], Tone.CONTRAST, 16, 1)]
        marks.append(
            tag(self.badge, "PC1", Tone.CONTRAST, np.array([-np.sign(self.badge[0]) or 1, 1]), 0.4)
        )
        for tip, variance in zip(self._tips, variances, strict=True):
            marks.append(tag(tip, equation("λ", variance), Tone.TEXT, tip * [1, 0], 1))
        shares = [[percent(share) for share in self.model.ratios[order]]]
        matrices = [
            Matrix(message("Eigenvalues, λ"), variances[None, order], (), PCS, lit_column=0),
            Matrix(message("Shares of their sum"), shares, lit_column=0),
            Matrix(
                message("V, with the eigenvectors as columns"),
                self.axes[order].T,
                ["x", "y"],
                lit_column=0,
            ),
        ]
        return Scene(
            self.board.plots(
                marks, Handles(self.badge[None], self._move_badge), matrices, self.frame
            ),
            [],
            {"share": percent(self.model.ratios[0])},
            bool(np.array_equal(self.badge, self._tips[0])),
            {"Xc": self.centred},
        )

    def projection(self) -> Scene:
        pointer = self.pointer
        is_level, reach = pointer.stop is not None, self.reach
        axes = np.array([pointer.along, pointer.across])
        turned = self.scores @ axes
        marks = self.board.rows(turned)
        for name, axis, length in zip(PCS, axes, (reach, 0.6 * reach), strict=True):
            marks += arrows(ORIGIN, length * axis)
            marks.append(
                tag(length * axis, name, Tone.CONTRAST, np.array([-axis[1], axis[0]]), 0.5)
            )
        matrices = [
            self.board.table(message("Xc, centred"), self.centred),
            Matrix("V", self.axes.T),
            self.board.table(
                message("T = Xc V, the scores") if is_level else message("Turned so far"), turned
            ),
        ]
        frame = square_around(ORIGIN, max(reach, np.linalg.norm(self.centred, axis=1).max()))
        names = PCS if is_level else (" ", " ")
        row = self.board.printed[0]
        return Scene(
            self.board.plots(marks, pointer.handles(ORIGIN, reach), matrices, frame, names),
            [],
            {
                "score": three_digits(self.scores[row, 0]),
                "working": _dot_product(self.centred[row], self.axes[0]),
            },
            is_level,
            {"Xc": self.centred, "V": self.axes.T, "a": row},
        )

    def rebuild(self) -> Scene:
        mean, length = self.model.mean, 0.7 * self.reach
        scores = self.scores * [1, self.kept]
        rebuilt, tip = mean + scores @ self.axes, mean + self.kept * length * self.axes[1]

        def squash(_: int, place: Floats) -> None:
            kept = float((place - mean) @ self.axes[1] / length)
            self.kept = min(kept, 1) if kept > 2 * SNAP else 0

        marks: list[Mark] = [
            line_through(mean, 9 * length * self.axes[0], Tone.FAINT, dashed=True),
            dots(self.points, Tone.FAINT),
            Line(*segments(self.points, rebuilt), Tone.CONTRAST, 1.6, pairs=True),
            *self.board.rows(rebuilt),
            *arrows(mean, tip - mean, ink=Tone.TEXT),
            tag(tip, "PC2", Tone.TEXT, self.axes[1], 0.6),
        ]
        errors = (1 - self.kept) * np.abs(self.scores[:, 1])
        table = self.board.table(message("Rebuilt"), np.column_stack([rebuilt, errors]))
        matrices = [
            replace(self.board.table(message("X, the table"), self.points), columns=["x", "y"]),
            replace(table, columns=["x", "y", message("error")]),
        ]
        frame = np.vstack([self.points, mean + 1.3 * length * self.axes[1]])
        worst = int(np.argmax(np.abs(self.scores[self.board.printed, 1])))
        return Scene(
            self.board.plots(marks, Handles(tip[None], squash), matrices, frame),
            [],
            {"lost": percent(self.model.ratios[1]), "worst": ROW_NAMES[worst]},
            self.kept == 0,
            {"X": self.points, "V": self.axes.T},
            answer=worst,
        )

    @property
    def _tips(self) -> Floats:
        return 0.95 * self.reach * self.axes

    def _sweep_to(self, _: int, place: Floats) -> None:
        self.sweep = float(np.clip(place[0], -self.reach, self.reach))

    def _move_badge(self, _: int, place: Floats) -> None:
        distances = np.linalg.norm(self._tips - place, axis=1)
        self.first = int(np.argmin(distances))
        self.badge = self._tips[self.first] if distances.min() < 0.2 * self.reach else place


def _dot_product(first: Floats, second: Floats) -> str:
    """Written out as a sum."""

    def factor(number: float) -> str:
        return f"({three_digits(number)})" if number < 0 else three_digits(number)

    return " + ".join(f"{factor(a)} × {factor(b)}" for a, b in zip(first, second, strict=True))
