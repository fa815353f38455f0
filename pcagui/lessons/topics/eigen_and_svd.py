"""The SVD builds a table by a turn, a stretch and a turn, and finds the eigenvectors of C."""

from collections.abc import Sequence

import numpy as np

from pcagui.charts.marks.chart import Chart, Line, Mark, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.lessons.cloud_charts import (
    DEGREES,
    ORIGIN,
    PCS,
    ROW_INKS,
    ROW_NAMES,
    arrows,
    crossed_chart,
    direction,
    dots,
    pair_text,
    ring,
    square_around,
    tag,
    turning,
    two_places,
)
from pcagui.lessons.dial import Dial, shorter_turn
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, matrices_chart
from pcagui.lessons.scene import Handles, Lesson, Plot, Scene, Steps
from pcagui.lessons.topics.eigen_and_svd_cube import Cube
from pcagui.lessons.topics.eigen_and_svd_divisor import Sampling
from pcagui.lessons.topics.eigen_and_svd_factors import Factors
from pcagui.lessons.topics.eigen_and_svd_routes import TwoRoutes
from pcagui.lessons.topics.slanted_cloud import slanted_plane
from pcagui.text.message import Text, message

POINTS = 12
"""So few that all of U can be printed."""
HANDY_STRETCH = 2
SNAP = 0.07
"""How near to 1 a column's length must come."""
AXIS_INKS = Tone.MAIN, Tone.CONTRAST


class EigenAndSvd(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        self.routes = TwoRoutes(data)
        super().__init__(_corners_first(_in_handy_units(slanted_plane(data, POINTS))), progress)
        self.factors = factors = Factors.of(self.data.values)
        self.cube = Cube(self.data.rows(np.arange(len(ROW_NAMES))))
        self.sampling = Sampling(data)
        self.dial = Dial(factors.angle, [0], 360)
        self.lengths = factors.sigma.copy()
        self.is_unit = [False, False]

    @property
    def steps(self) -> Steps:
        return {
            "build": self.cube.build,
            "turn": self.turn,
            "stretch": self.stretch,
            "centre": self.sampling.centre,
            "divisor": self.sampling.divisor,
            "match": self.routes.match,
            "mistake": self.routes.mistake,
        }

    def turn(self) -> Scene:
        dial, centred = self.dial, self.factors.centred
        turned = shorter_turn(dial.angle - self.factors.angle, 360)
        trails = np.array([centred @ turning(part) for part in np.linspace(0, turned, 30)])
        reach = 1.15 * float(np.linalg.norm(centred, axis=1).max())
        marks: list[Mark] = [Line(x, y, Tone.FAINT, 1.2) for x, y in trails.transpose(1, 2, 0)]
        for axis, name, ink in zip((dial.along, dial.across), PCS, AXIS_INKS, strict=True):
            marks += arrows(ORIGIN, reach * axis, ink=ink)
            marks.append(tag(reach * axis, name, ink, np.ones(2), 0.6))
        marks += [dots(centred, Tone.FAINT, 6), *_rows(trails[-1])]
        is_level = dial.stop is not None
        names = PCS if is_level else ("x", "y")
        title = message("The cloud, turned by {angle}°", angle=round(abs(turned)))
        axis_titles = names if turned else self.data.names
        cloud = crossed_chart(title, axis_titles, square_around(ORIGIN, 1.05 * reach), marks)
        heading = message("Xc V: the scores") if is_level else message("The table, as it turns")
        return Scene(
            [
                [Plot(cloud, dial.handles(ORIGIN, reach), width=1.7)],
                [Plot(_table(heading, names, trails[-1]))],
            ],
            [],
            {
                "rows": len(centred),
                "first": pair_text(trails[-1, 0]),
                "pc1": pair_text(direction(self.factors.angle)),
            },
            is_level,
            {"X": centred, "turn": turned},
        )

    def stretch(self) -> Scene:
        u, sigma = self.factors.u, self.factors.sigma
        points, tips = u * self.lengths, np.diag(self.lengths)
        outline = direction(2 * DEGREES) * self.lengths
        marks: list[Mark] = [
            ring(ORIGIN, 1, Tone.MUTED),
            Line(outline[:, 0], outline[:, 1], Tone.MAIN, 1.3, dashed=True),
            Line(*segments(u * sigma, points), Tone.FAINT, 1.2, pairs=True),
            dots(u * sigma, Tone.FAINT, 6),
        ]
        for tip, length, ink in zip(tips, self.lengths, AXIS_INKS, strict=True):
            label = message("Length {value}", value=two_places(length))
            marks += [*arrows(ORIGIN, tip, ink=ink), tag(tip, label, ink, np.ones(2), 0.5)]
        top = 1.1 * max(sigma[1], 1)
        frame = np.array([[-sigma[0], -top], [1.35 * sigma[0], top]])
        cloud = crossed_chart(message("The level cloud"), PCS, frame, [*marks, *_rows(points)])
        is_done = all(self.is_unit)
        heading = "U" if is_done else message("The scores, as they stretch")
        return Scene(
            [
                [Plot(cloud, Handles(tips, self._stretch), width=2.2)],
                [Plot(_table(heading, PCS, points))],
            ],
            [],
            {"wide": two_places(sigma[0]), "high": two_places(sigma[1])},
            is_done,
            {"X": self.factors.centred},
        )

    def _stretch(self, axis: int, place: Floats) -> None:
        self.is_unit[axis] = bool(abs(place[axis] - 1) <= SNAP)
        longest = 1.1 * max(self.factors.sigma[axis], 1)
        self.lengths[axis] = 1 if self.is_unit[axis] else np.clip(place[axis], SNAP, longest)


def _in_handy_units(data: LessonData) -> LessonData:
    """So that the table and its U fit in one picture."""
    return data.divided(float(f"{Factors.of(data.values).sigma[0] / HANDY_STRETCH:.1g}"))


def _corners_first(data: LessonData) -> LessonData:
    """The rows to follow: the two ends of the cloud, and the row farthest from their line."""
    u = Factors.of(data.values).u
    right, left = np.argmax(u[:, 0]), np.argmin(u[:, 0])
    side = (u[right] - u[left]) @ turning(90)
    corners = np.array([right, np.argmax(np.abs((u - u[left]) @ side)), left])
    return data.rows(np.append(corners, np.delete(np.arange(len(u)), corners)))


def _rows(points: Floats) -> list[Mark]:
    marks: list[Mark] = [dots(points[len(ROW_NAMES) :], Tone.MUTED, 10)]
    for point, name, ink in zip(points, ROW_NAMES, ROW_INKS, strict=False):
        marks += [dots(point[None], ink, 14, 1), tag(point, name, ink, point @ turning(-45), 0.3)]
    return marks


def _table(title: Text, names: Sequence[Text], points: Floats) -> Chart:
    cells = [[two_places(number) for number in point] for point in points]
    return matrices_chart(title, [Matrix("", cells, ROW_NAMES, names, row_inks=ROW_INKS)])
