"""A table of three rows, built from a cube. With three, the turn by U can be seen."""

from dataclasses import replace
from itertools import combinations, product
from math import ceil

import numpy as np

from pcagui.charts.marks.chart import Line, Mark, Marker, Points, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    ROW_INKS,
    ROW_NAMES,
    arrows,
    crossed_chart,
    dots,
    polygon,
    tag,
    turning,
    two_places,
)
from pcagui.lessons.knobs import track_plot
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, product_chart
from pcagui.lessons.scene import Plot, Scene
from pcagui.lessons.topics.eigen_and_svd_factors import Factors
from pcagui.text.message import Message, Text, message

MOVES = 3
SNAP = 0.06
MOVE_PIXELS = 130
"""How far the cube itself is dragged, for one move."""
SLANT = np.array([-0.4, -0.3])
"""Where an arrow that points at the viewer is drawn at first. Seen head on, a cube is a square."""
CORNERS = np.array(list(product((0.0, 1), repeat=3)))
EDGES = np.array(
    [pair for pair in combinations(CORNERS, 2) if np.abs(pair[0] - pair[1]).sum() == 1]
)


class Cube:
    def __init__(self, data: LessonData) -> None:
        self.data, self.factors = data, Factors.of(data.values)
        u = self.factors.u
        self.axis, self.radians = _axis_and_angle(np.column_stack([u, np.cross(*u.T)]))
        self.dragged = 0.0
        self.frame = 1.08 * np.vstack(
            [CORNERS @ self._tips(at) for at in np.linspace(0, MOVES, 19)]
        )

    @property
    def moved(self) -> float:
        """How many of the three moves have been made. It rests a little at the end of each."""
        nearest = round(self.dragged)
        return nearest if abs(self.dragged - nearest) <= SNAP else self.dragged

    def build(self) -> Scene:
        factors = self.factors
        ticks: list[Text] = [message("Cube"), "U", "U Σ", "U Σ Vᵀ"]
        track = track_plot(self._move_name, self.moved, list(enumerate(ticks)), self._move, 0.45)
        return Scene(
            [[self._picture()], [self._matrices(), track]],
            [],
            {
                "wide": two_places(factors.sigma[0]),
                "high": two_places(factors.sigma[1]),
                "angle": round(abs(factors.angle)),
                "units": self.data.units,
            },
            self.moved == MOVES,
            {"X": factors.centred},
            data=self.data,
        )

    @property
    def _move_name(self) -> Message:
        names = [
            message("Three moves"),
            message("Turn, by U"),
            message("Stretch, by Σ"),
            message("Turn, by Vᵀ"),
        ]
        return names[ceil(self.moved)]

    def _tips(self, moved: float) -> Floats:
        """Where the three arrows end, on the screen."""
        first, second, third = np.clip(moved - np.arange(MOVES), 0, 1)
        turned = _turning_about(self.axis, first * self.radians)
        seen = turned[:, :2] + (1 - first) * np.outer(turned[:, 2], SLANT)
        stretched = seen * (1 + second * (self.factors.sigma - 1))
        return np.asarray(stretched @ turning(third * self.factors.angle))

    def _picture(self) -> Plot:
        tips, rows = self._tips(self.moved), self.factors.centred
        marks: list[Mark] = []
        for one, other in combinations(tips, 2):
            marks.append(polygon(np.array([ORIGIN, one, one + other, other]), Tone.MAIN, 0.13))
        marks.append(
            Line(*segments(EDGES[:, 0] @ tips, EDGES[:, 1] @ tips), Tone.FAINT, 1.5, pairs=True)
        )
        for tip, row, name, ink in zip(tips, rows, ROW_NAMES, ROW_INKS, strict=True):
            marks += [
                Points(row[:1], row[1:], [Marker(ink, hollow=True)], size=20),
                *arrows(ORIGIN, tip, ink=ink),
                dots(tip[None], ink, 9, 1),
                tag(tip, name, ink, tip, 0.5),
            ]
        chart = crossed_chart(message("A cube, and three rows"), self.data.names, self.frame, marks)
        return Plot(chart, on_turn=lambda right, _: self._move(self.dragged + right / MOVE_PIXELS))

    def _matrices(self) -> Plot:
        """Side by side, as in the formula. Each appears as its move begins."""
        factors = self.factors
        matrices = [
            Matrix("U", _cells(factors.u), row_inks=ROW_INKS),
            Matrix("Σ", _cells(np.diag(factors.sigma))),
            Matrix("Vᵀ", _cells(turning(factors.angle))),
        ]
        for place in range(ceil(self.moved), MOVES):
            hidden = [["?", "?"]] * len(matrices[place].cells)
            matrices[place] = replace(matrices[place], cells=hidden)
        table = Matrix("Xc", _cells(factors.centred), ROW_NAMES, row_inks=ROW_INKS)
        title = message("The table and its three parts")
        return Plot(product_chart(title, table, matrices))

    def _move(self, moved: float) -> None:
        self.dragged = min(max(moved, 0), MOVES)


def _cells(matrix: Floats) -> list[list[str]]:
    return [[two_places(number) for number in row] for row in matrix]


def _turning_about(axis: Floats, radians: float) -> Floats:
    """Rodrigues' formula, for rows."""
    cross = np.cross(axis, np.eye(3))
    return np.asarray(np.eye(3) + np.sin(radians) * cross + (1 - np.cos(radians)) * cross @ cross)


def _axis_and_angle(turn: Floats) -> tuple[Floats, float]:
    """The axis is the one direction that the turn leaves where it is."""
    across, _, axis = np.linalg.svd(turn - np.eye(3)).Vh
    moved = across @ turn
    return axis, float(np.arctan2(np.cross(across, moved) @ axis, across @ moved))
