"""The best view of a cloud in three columns is its principal plane."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pcagui.charts.marks.chart import (
    Area,
    Arrows,
    Axis,
    Bars,
    Chart,
    FixedText,
    Labels,
    Line,
    Mark,
    segments,
)
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.charts.parts.captions import short_name
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.core.geometry import camera
from pcagui.lessons.cloud_charts import dots
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.row_classes import RowClasses
from pcagui.lessons.scene import Button, Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import named, percent

ROWS = 350
DEGREES_PER_PIXEL = 0.35
CLOSE = 0.025
"""How near to the best view one must come, as a share of the way from the worst."""
SETTLING_SECONDS = 0.15
SETTLED = 1e-3
LEAST_GAP = 0.02
"""Between the shares of PC1 and PC3. With less, every view is as good."""
EDGE_ON = np.sin(np.radians(3))
OBLIQUE = np.array([-20.0, 18.0])
"""The azimuth and elevation from which the plane is seen as a table top."""
FACE_ON = np.array([0.0, 90.0])
TURN_SECONDS = 2.5
PC3_LENGTH = 0.7
FLAT = 0.06
"""A thinner cloud snaps flat."""
NEIGHBOURS = 0.06
"""Of the cloud's radius. Such dots touch, but both can be seen."""
GAP_SEEN = 0.8
"""The share of the two neighbours' gap that the learner must bring into view."""
SIZES = 6, 7, 8, 9.5
"""Of the dots, from the farthest to the nearest."""


class Plane(Lesson):
    """It draws in the coordinates of the three components, with the farthest row at 1."""

    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.thinned(ROWS).narrowed(3, fewest=3).comparable(), progress)
        self.model = model = fit_model(self.data.values)
        if len(model) < 3 or model.ratios[0] - model.ratios[2] < LEAST_GAP:
            raise InputError(
                message(
                    "In {columns}, the rows are exactly flat, or spread equally every way. "
                    "Choose other columns in the data view.",
                    columns=named(self.data.names),
                )
            )
        self.classes = RowClasses(self.data)
        self.scores = model.scores(self.data.values)
        self.points = self.scores / np.linalg.norm(self.scores, axis=1).max()
        self.pair = _false_neighbours(self.points)
        self.views = {"view": camera(62, 20), "edge": camera(-20, 48), "apart": camera(*FACE_ON)}
        self.record = self._kept(self.views["view"])
        self.has_settled = False
        self.thickness, self.faced = 1.0, 0.0

    @property
    def steps(self) -> Steps:
        return {"view": self.view, "edge": self.edge, "flatten": self.flatten, "apart": self.apart}

    def view(self) -> Scene:
        view, ratios = self.views["view"], self.model.ratios
        kept, best = self._kept(view), float(ratios[:2].sum())
        names = [short_name(name, 24) for name in self.data.names]
        marks = [
            *self._cloud(self.points, view),
            *_axes(0.62 * self.model.components.T, view, names, Tone.TEXT, 1.5),
            *_meter(kept, self.record),
        ]
        chart = self._chart(message("Drag to turn the cloud"), marks, right=1.6)
        is_close = best - self.record <= CLOSE * (ratios[0] - ratios[2])
        return Scene(
            [[Plot(chart, on_turn=partial(self._turn, "view"))]],
            [],
            {"kept": percent(kept), "best": percent(best), "units": self.data.units},
            is_close,
            {"X": self.data.values, "screen": view[:2] @ self.model.components},
            tick=self._settle if is_close and not self.has_settled else None,
        )

    def edge(self) -> Scene:
        view = self.views["edge"]
        marks = [
            *self._sheet(view),
            _drops(self.points, view),
            *self._cloud(self.points, view),
            *self._principal_axes(view, 0.5),
        ]
        chart = self._chart(message("Drag to turn the cloud"), marks)
        return Scene(
            [[Plot(chart, on_turn=partial(self._turn, "edge"))]],
            [],
            {"lost": percent(self.model.ratios[2])},
            abs(view[2, 2]) <= EDGE_ON,
            {"X": self.data.values},
        )

    def flatten(self) -> Scene:
        eased = (1 - np.cos(np.pi * self.faced)) / 2
        view = camera(*(OBLIQUE + eased * (FACE_ON - OBLIQUE)))
        points = self.points * [1, 1, self.thickness]
        marks = [
            *self._sheet(view),
            _drops(points, view),
            *self._cloud(points, view),
            *self._principal_axes(view, PC3_LENGTH * self.thickness),
        ]
        title = message("The score plot") if self.faced == 1 else message("Press the cloud flat")
        tip = PC3_LENGTH * self.thickness * view[None, :2, 2]
        return Scene(
            [[Plot(self._chart(title, marks), Handles(tip, self._press))]],
            [Button("start_again", message("Start again"), self._start_again)],
            {"kept": percent(self.model.ratios[:2].sum())},
            self.faced == 1,
            {"X": self.data.values},
            tick=self._face if self.thickness == 0 and self.faced < 1 else None,
        )

    def apart(self) -> Scene:
        view = self.views["apart"]
        ends = self.points[self.pair] @ view[:2].T
        x, y = ends.T
        middle = float(x.mean()), float(y.mean())
        marks = [
            *self._sheet(view),
            *self._cloud(self.points, view, opacity=0.35),
            Line(x, y, Tone.TEXT, 3),
            dots(ends, Tone.TEXT, 13, 1),
            Labels(x, y, ["A", "B"], away_from=middle, scale=1.4),
        ]
        gap = np.subtract(*self.scores[self.pair])
        near, far = float(np.linalg.norm(gap[:2])), float(np.linalg.norm(gap))
        chart = self._chart(message("Two neighbours in the score plot"), marks)
        return Scene(
            [[Plot(chart, on_turn=partial(self._turn, "apart"))]],
            [],
            {"near": three_digits(near), "far": three_digits(far)},
            np.hypot(*view[:2, 2]) >= GAP_SEEN,
            {"X": self.data.values, "a": self.pair[0], "b": self.pair[1]},
            answer=2 if far > near else 1,
        )

    def _kept(self, view: Floats) -> float:
        return float(np.sum(view[:2] ** 2 @ self.model.ratios))

    def _chart(self, title: Message, marks: Sequence[Mark], right: float = 1.1) -> Chart:
        top = max(0.88, 1.12 * float(np.abs(self.points[:, 1]).max()))
        x, y = Axis("", (-1.1, right), ()), Axis("", (-top, top), ())
        return Chart(title, x, y, marks, self.classes.legend, aspect=1, id="space")

    def _cloud(self, points: Floats, view: Floats, opacity: float = 0.8) -> list[Mark]:
        seen = points @ view.T
        layers = np.array_split(np.argsort(seen[:, 2]), len(SIZES))
        depth = np.hypot(*view[2, :2]) if not points[:, 2].any() else 1
        sizes = 8 + depth * (np.array(SIZES) - 8)  # A flat sheet seen face on has no near side.
        return [
            self.classes.dots(seen, size, opacity, rows)
            for size, rows in zip(sizes, layers, strict=True)
        ]

    def _sheet(self, view: Floats) -> list[Mark]:
        half = 1.04 * np.abs(self.points[:, :2]).max(axis=0)
        corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]]) * half
        x, y = view[:2, :2] @ corners.T
        return [Area(x, y, Tone.CONTRAST, 0.08), Line(x, y, Tone.CONTRAST, 1.5, opacity=0.7)]

    def _principal_axes(self, view: Floats, third: float) -> list[Mark]:
        lengths = [*(1.04 * np.abs(self.points[:, :2]).max(axis=0)), third]
        count = 3 if third else 2
        names = ["PC1", "PC2", "PC3"][:count]
        return _axes(np.diag(lengths)[:count], view, names, Tone.CONTRAST, 2.5)

    def _turn(self, step: str, rightward: float, down: float) -> None:
        """The near side of the cloud follows the hand."""
        across, over = DEGREES_PER_PIXEL * np.array([rightward, down])
        self.views[step] = camera(-across, over) @ camera(0, 0).T @ self.views[step]
        self.record = max(self.record, self._kept(self.views["view"]))

    def _settle(self, seconds: float) -> None:
        """From near the best view, the cloud turns the rest of the way by itself."""
        view, fading = self.views["view"].copy(), np.exp(-seconds / SETTLING_SECONDS)
        view[:2, 2] *= fading
        view[2, :2] *= fading
        left, _, right = np.linalg.svd(view)  # Their product is the nearest true turn.
        self.views["view"] = view = left @ right
        self.record = max(self.record, self._kept(view))
        self.has_settled = bool(np.hypot(*view[:2, 2]) < SETTLED)

    def _press(self, _: int, place: Floats) -> None:
        thickness = min(1.0, place[1] / (PC3_LENGTH * camera(*OBLIQUE)[1, 2]))
        if thickness < FLAT:
            self.thickness = 0.0
        else:
            self.thickness, self.faced = thickness, 0.0

    def _face(self, seconds: float) -> None:
        self.faced = min(1.0, self.faced + seconds / TURN_SECONDS)

    def _start_again(self) -> None:
        self.thickness, self.faced = 1.0, 0.0


def _false_neighbours(points: Floats) -> list[int]:
    """Two rows that are neighbours within the plane, and far apart across it."""
    gaps = points[:, None] - points
    misfits = np.abs(np.linalg.norm(gaps[..., :2], axis=2) - NEIGHBOURS)
    return list(divmod(int(np.argmax(gaps[..., 2] / (misfits + NEIGHBOURS))), len(points)))


def _axes(tips: Floats, view: Floats, names: Sequence[Text], ink: Ink, width: float) -> list[Mark]:
    x, y = view[:2] @ tips.T
    return [Arrows((0, 0), x, y, ink, width), Labels(x, y, names, ink, (0, 0))]


def _drops(points: Floats, view: Floats) -> Line:
    ends = segments(points @ view[:2].T, points[:, :2] @ view[:2, :2].T)
    return Line(*ends, Tone.MUTED, 1, pairs=True, opacity=0.5)


def _meter(kept: float, record: float) -> list[Mark]:
    left, right, bottom, height = 1.2, 1.32, -0.7, 1.4

    def bar(share: float, ink: Ink) -> Bars:
        top = bottom + height * share
        return Bars(np.array([left]), np.array([right]), np.array([bottom]), np.array([top]), ink)

    middle, best = (left + right) / 2, bottom + height * record
    return [
        bar(1, Tone.FAINT),
        bar(kept, Tone.CONTRAST),
        Line(np.array([left - 0.03, right + 0.03]), np.full(2, best), Tone.TEXT),
        FixedText(right + 0.05, best, message("Record"), Tone.TEXT, (0, 0.5)),
        FixedText(middle, -bottom + 0.03, message("Variance on screen"), anchor=(0.5, 1)),
        FixedText(middle, bottom - 0.03, percent(kept), Tone.CONTRAST, (0.5, 0)),
    ]
