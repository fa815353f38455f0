"""Break PCA by no centring, a curve, classes side by side or equal eigenvalues; then repair it."""

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Axis,
    Chart,
    FixedText,
    Key,
    Labels,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    origin_lines,
    segments,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import with_share
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    angle_between,
    arrows,
    direction,
    dots,
    line_through,
    nearest_to,
)
from pcagui.lessons.lesson_data import LessonData, generated
from pcagui.lessons.scene import Handles, Lesson, Plot, Scene, Steps
from pcagui.lessons.topics.pitfall_charts import CLASS_INKS, bare_chart, humps
from pcagui.lessons.topics.pitfall_clouds import (
    BEADS,
    CLASS_ROWS,
    CURLS,
    SAMPLE_ROWS,
    SAMPLES,
    long_classes,
    round_samples,
    string,
)
from pcagui.lessons.topics.pitfall_repairs import FarRows, Kernel
from pcagui.text.message import message
from pcagui.text.wording import percent

POINTS = 100
MISLED_DEGREES = 45
FARTHEST = 3
"""How far the mean can be dragged each way, in deviations along PC1."""
CURLED_DEGREES = 280
SCORE_LEVEL = -3.7
"""Where the string's scores are drawn, under it."""
MIXED, APART = 0.5, 4
"""Gaps between the classes' means, in deviations within a class."""
THINNEST, ROUND = 0.15, 0.97
"""The population's height, as a share of its width."""
OUTLINE = 2
"""In deviations."""


class Pitfalls(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.model = fit_model(self.data.values)
        self.mean, self._reach = ORIGIN, FARTHEST * float(self.model.deviations[0])
        self.curl = 0.0
        self._string_ends = np.array([string(curl)[-1] for curl in CURLS])
        self._classes, self.offset = long_classes(), np.array([6.2, 1.2])
        self._samples, self.height = round_samples(), 0.25
        self.far_rows, self.kernel = FarRows(), Kernel()

    @property
    def steps(self) -> Steps:
        return {
            "centring": self.centring,
            "curve": self.curve,
            "classes": self.classes,
            "round": self.round_cloud,
            "robust": self.far_rows.scene,
            "kernel": self.kernel.scene,
        }

    def centring(self) -> Scene:
        centred, along = self.data.values - self.model.mean, self.model.components[0]
        points, reach = centred + self.mean, self._reach
        uncentred = np.linalg.eigh(points.T @ points).eigenvectors[:, -1]
        error = round(angle_between(along, uncentred))
        edges = reach + 1.05 * np.abs(centred).max(axis=0)
        x, y = (
            Axis(name, (-edge, edge)) for name, edge in zip(self.data.names, edges, strict=True)
        )
        marks: list[Mark] = [
            origin_lines(x, y),
            dots(points, size=8, opacity=0.55),
            line_through(self.mean, 0.8 * reach * along, Tone.MAIN),
            line_through(ORIGIN, 9 * reach * uncentred, Tone.CONTRAST, dashed=True),
            dots(ORIGIN[None], Tone.CONTRAST, 9, 1),
            dots(self.mean[None], Tone.TEXT, 12, 1),
        ]
        keys = [
            Key(message("w: PC1"), Marker(Tone.MAIN, Symbol.DASH)),
            Key(
                message("u: PC1 without centring"), Marker(Tone.CONTRAST, Symbol.DASH, dashed=True)
            ),
        ]
        title = message("The lines differ by {angle}°", angle=error)
        chart = Chart(title, x, y, marks, keys, aspect=1, id="cloud")
        return Scene(
            [[Plot(chart, Handles(self.mean[None], self._move_cloud))]],
            [],
            {"error": error, "goal": MISLED_DEGREES},
            error >= MISLED_DEGREES,
            {"X": points},
        )

    def curve(self) -> Scene:
        points = string(self.curl)
        shadows = np.column_stack([points[:, 0], np.full(BEADS, SCORE_LEVEL)])
        share = fit_model(points).ratios[0]
        markers, codes = [Marker(float(at)) for at in np.linspace(0, 1, BEADS)], np.arange(BEADS)
        marks: list[Mark] = [
            Line(*segments(points, shadows), Tone.FAINT, 1, pairs=True, opacity=0.45),
            line_through(ORIGIN, np.array([5.6, 0]), Tone.CONTRAST),
            FixedText(-5.6, 0.15, "PC1", Tone.CONTRAST, (0, 1)),
            Points(points[:, 0], points[:, 1], markers, codes, 12),
            Points(shadows[:, 0], shadows[:, 1], markers, codes, 11, 0.8),
            FixedText(0, SCORE_LEVEL - 0.25, message("Scores on PC1"), anchor=(0.5, 0)),
        ]
        if self.curl >= CURLED_DEGREES:
            marks += _twins(points, shadows)
        title = message("PC1 keeps {share}", share=percent(share))
        chart = bare_chart(title, (-5.8, 5.8), (-4.5, 3.3), marks)
        return Scene(
            [[Plot(chart, Handles(points[-1:], self._curl))]],
            [],
            {"share": percent(share)},
            self.curl >= CURLED_DEGREES,
            {"X": points},
            data=generated(points),
        )

    def classes(self) -> Scene:
        clouds = self._classes + np.array([ORIGIN, self.offset])[:, None]
        points = np.vstack(list(clouds))
        model = fit_model(points)
        scores = model.scores(points).reshape(2, CLASS_ROWS, 2)
        gaps = np.abs(np.subtract(*scores.mean(axis=1))) / scores.std(axis=1, ddof=1).mean(axis=0)
        steps = model.components * [[2.4], [2.0]]
        marks: list[Mark] = [
            *(dots(cloud, ink, 9, 0.7) for cloud, ink in zip(clouds, CLASS_INKS, strict=True)),
            *arrows(model.mean, steps, ["PC1", "PC2"]),
            dots(self.offset[None], Tone.TEXT, 12, 1),
        ]
        chart = bare_chart(message("Drag the orange class"), (-4.2, 10.2), (-2.8, 3.8), marks)
        piles = [
            Plot(humps(with_share(name, model.ratios[index]), scores[..., index], reach))
            for index, (name, reach) in enumerate([("PC1", 8.0), ("PC2", 3.0)])
        ]
        return Scene(
            [[Plot(chart, Handles(self.offset[None], self._move_class), width=1.7)], piles],
            [],
            {"share": percent(model.ratios[1])},
            gaps[0] <= MIXED and gaps[1] >= APART,
            {"X": points},
            data=generated(points),
        )

    def round_cloud(self) -> Scene:
        shape = np.array([1, self.height])
        samples = self._samples * shape
        axes = np.array([np.linalg.eigh(np.cov(each.T)).eigenvectors[:, -1] for each in samples])
        widest = round(float(np.degrees(np.arccos(np.abs(axes @ axes.T).min()))))
        outline = OUTLINE * shape * direction(np.linspace(0, 360, 91))
        top = np.array([[0, OUTLINE * self.height]])
        marks: list[Mark] = [
            Area(outline[:, 0], outline[:, 1], Tone.MAIN, 0.1),
            Line(outline[:, 0], outline[:, 1], Tone.MAIN),
            dots(samples[0], size=8, opacity=0.6),
            Line(*segments(-2.6 * axes, 2.6 * axes), Tone.CONTRAST, 1.5, pairs=True, opacity=0.6),
            dots(top, Tone.MAIN, 14, 1),
        ]
        keys = [
            Key(message("One of the samples"), Marker(Tone.MAIN)),
            Key(message("PC1 of each sample"), Marker(Tone.CONTRAST, Symbol.DASH)),
        ]
        title = message("The lines differ by up to {angle}°", angle=widest)
        chart = bare_chart(title, (-3, 3), (-2.7, 2.7), marks, keys)
        return Scene(
            [[Plot(chart, Handles(top, self._fatten))]],
            [],
            {"count": SAMPLES, "rows": SAMPLE_ROWS, "widest": widest},
            self.height >= ROUND,
            {"samples": samples},
            answer=2,
            data=generated(samples[0]),
        )

    def _move_cloud(self, _: int, place: Floats) -> None:
        self.mean = np.clip(place, -self._reach, self._reach)

    def _curl(self, _: int, place: Floats) -> None:
        self.curl = float(CURLS[nearest_to(place, self._string_ends)])

    def _move_class(self, _: int, place: Floats) -> None:
        self.offset = np.clip(place, [-1, -2.2], [6.2, 2.8])

    def _fatten(self, _: int, place: Floats) -> None:
        self.height = float(np.clip(place[1] / OUTLINE, THINNEST, 1))


def _twins(points: Floats, shadows: Floats) -> list[Mark]:
    """The first bead, and the one across the curl that has the nearest score."""
    lower = np.flatnonzero(points[:, 1] < 0)
    twin = lower[np.argmin(np.abs(points[lower, 0] - points[0, 0]))]
    x, y = points[[0, twin]].T
    foot = shadows[:1]
    return [
        Line(*segments(points[:1], foot), Tone.TEXT, 2, dashed=True),
        Points(x, y, [Marker(Tone.TEXT, hollow=True)], size=18),
        Points(foot[:, 0], foot[:, 1], [Marker(Tone.TEXT, hollow=True)], size=18),
        Labels(x[:1], y[:1], [message("Far apart, same score")], away_from=(0, 0)),
    ]
