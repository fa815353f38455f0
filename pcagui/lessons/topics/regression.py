"""Three best lines through one cloud, for three ways of measuring a miss."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark, segments
from pcagui.charts.marks.palette import Ink, Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    angle_of,
    arrows,
    direction,
    dots,
    framed_chart,
    knob_reach,
    line_through,
    square_around,
    tag,
)
from pcagui.lessons.dial import Dial, shorter_turn
from pcagui.lessons.lesson_data import LessonData, generated
from pcagui.lessons.scene import Facts, Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.text.message import Text, message

POINTS = 42
FLATTEST = 0.5
"""In degrees from an axis. Along one, the misses in one of the directions have no end."""
THINNEST, THICKEST, THICK_ENOUGH = 0.1, 0.9, 0.7
"""The cloud's width over its length."""
QUIETEST, NOISIEST, NOISY_ENOUGH = 0.08, 1.2, 0.9
"""The deviation of the noise in y, over that of x."""
NOISE_SEED = 3
TRUE_SLOPE = 0.5


@dataclass(frozen=True)
class Fit:
    name: Text
    ink: Ink
    miss: tuple[int, int] | None
    """The direction in which a miss is measured, if not at right angles to the line."""


FITS = {
    "y_on_x": Fit(message("y from x"), 1, (0, 1)),
    "x_on_y": Fit(message("x from y"), 3, (1, 0)),
    "pc1": Fit("PC1", Tone.CONTRAST, None),
}


class Regression(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(data.plane(POINTS), progress)
        self.points = self.data.values
        self.model = fit_model(self.points)
        self.centred = self.points - self.model.mean
        self.reach = knob_reach(self.points)
        self.best = best_angles(self.points)
        self.tilt = -1 if np.cov(self.points.T)[0, 1] < 0 else 1
        """The lines keep to the quarter turn in which the cloud lies."""
        starts = {name: 12 if abs(best) > 30 else 52 for name, best in self.best.items()}
        starts["x_on_y"] = max(round(abs(self.best["y_on_x"])), 1)
        self.lines = {name: Dial(self.tilt * starts[name], [self.best[name]]) for name in FITS}
        self.thickness, self.noise = THINNEST, QUIETEST
        # Exactly uncorrelated and of variance 1, so that no luck of the draw blurs the point.
        draws = np.random.default_rng(NOISE_SEED).uniform(size=(POINTS, 2))
        self._draws = np.linalg.qr(draws - draws.mean(axis=0)).Q * np.sqrt(POINTS - 1)

    @property
    def steps(self) -> Steps:
        fits = {name: partial(self.fit, name) for name in FITS}
        return {**fits, "thicken": self.thicken, "noise": self.add_noise}

    def fit(self, name: str) -> Scene:
        fit, line, mean = FITS[name], self.lines[name], self.model.mean
        misses = self._misses(fit, line.angle)
        marks: list[Mark] = []
        for earlier in list(FITS)[: list(FITS).index(name)]:
            marks += _named_line(FITS[earlier], self.best[earlier], mean, 1.05 * self.reach, True)
        tip = mean + self.reach * line.along
        marks += [
            Line(*segments(self.points, self.points - misses), fit.ink, 1.8, pairs=True),
            line_through(mean, 9 * self.reach * line.along, fit.ink),
            dots(self.points, Tone.MUTED),
            dots(tip[None], fit.ink, 13, 1),
        ]
        frame = np.vstack([self.points, mean + 1.05 * self.reach * np.array([1, self.tilt])])
        cloud = framed_chart(message("The misses"), self._axis_names(), frame, marks)
        error = self._error(fit, line.angle)
        handles = Handles(tip[None], lambda _, place: self._aim(line, place - mean))
        return Scene(
            [[Plot(cloud, handles, width=1.3)], [Plot(self._curve(fit, line, error))]],
            [],
            {"error": three_digits(error), **_angle_facts(self.best)},
            line.stop is not None,
            {"X": self.points, "angle": line.angle},
            answer=1 if name == "x_on_y" else None,
        )

    def thicken(self) -> Scene:
        model = self.model
        length = model.deviations[0]
        whitened = model.scores(self.points) / model.deviations
        points = model.mean + whitened * [length, self.thickness * length] @ model.components
        reach, across = length * np.linalg.norm(whitened, axis=1).max(), model.components[1]
        width = 2 * self.thickness * length * across

        def pull(_: int, place: Floats) -> None:
            thickness = (place - model.mean) @ across / (2 * length)
            self.thickness = float(np.clip(thickness, THINNEST, THICKEST))

        frame = square_around(model.mean, 0.9 * reach)
        marks = [*_three_lines(points, 0.85 * reach), *arrows(model.mean, width, ink=Tone.TEXT)]
        chart = framed_chart(message("Three best lines"), self._axis_names(), frame, marks)
        return Scene(
            [[Plot(chart, Handles((model.mean + width)[None], pull))]],
            [],
            _angle_facts(best_angles(points)),
            self.thickness >= THICK_ENOUGH,
            {"X": points},
        )

    def add_noise(self) -> Scene:
        x, noise = self._draws.T
        points = np.column_stack([x, TRUE_SLOPE * x + self.noise * noise])
        foot = np.array([-2.8, -2.8 * TRUE_SLOPE])
        height = np.array([0, 2 * self.noise])

        def pull(_: int, place: Floats) -> None:
            self.noise = float(np.clip((place - foot)[1] / 2, QUIETEST, NOISIEST))

        marks: list[Mark] = [
            Line(
                np.array([-9.0, 9]), TRUE_SLOPE * np.array([-9.0, 9]), Tone.MAIN, 14, opacity=0.25
            ),
            tag(
                np.array([3.4, 3.4 * TRUE_SLOPE]), message("True law"), Tone.MAIN, np.array([1, -1])
            ),
            *_three_lines(points, 2.6),
            *arrows(foot, height, ink=Tone.TEXT),
            tag(foot + height, message("Noise"), Tone.TEXT, np.array([0, 1]), 0.8),
        ]
        frame = np.array([[-3.9, -2.7], [3.9, 2.7]])
        chart = framed_chart(message("A law, measured with noise"), ("x", "y"), frame, marks)
        return Scene(
            [[Plot(chart, Handles((foot + height)[None], pull))]],
            [],
            {**_angle_facts(best_angles(points)), "true": round(np.degrees(np.arctan(TRUE_SLOPE)))},
            self.noise >= NOISY_ENOUGH,
            {"X": points},
            answer=0,
            data=generated(points),
        )

    def _axis_names(self) -> list[Text]:
        """The words speak of x and y, whatever the columns are called."""
        return [
            name if name == letter else message("{letter}: {name}", letter=letter, name=name)
            for letter, name in zip("xy", self.data.names, strict=True)
        ]

    def _misses(self, fit: Fit, angle: float) -> Floats:
        """From the line to each row."""
        normal = direction(angle + 90)
        way = normal if fit.miss is None else np.array(fit.miss)
        return np.outer(self.centred @ normal / (way @ normal), way)

    def _error(self, fit: Fit, angle: float) -> float:
        return float(np.sum(self._misses(fit, angle) ** 2)) / (len(self.points) - 1)

    def _curve(self, fit: Fit, line: Dial, error: float) -> Chart:
        angles = self.tilt * np.arange(1.0, 90)
        errors = np.array([self._error(fit, float(angle)) for angle in angles])
        top = 1.4 * self.centred.var(axis=0, ddof=1).max()
        now = np.array([shorter_turn(line.angle), min(error, top)])
        marks: list[Mark] = [
            Line(
                angles,
                np.where(line.seen[angles.astype(int) % 180], errors.clip(0, 9 * top), np.nan),
                fit.ink,
                3,
            ),
            dots(now[None], fit.ink, 13, 1),
            tag(now, three_digits(error), Tone.TEXT, np.array([0, 1])),
        ]
        low = min(0, 90 * self.tilt)
        ticks = [(angle, _degrees(angle) + "°") for angle in range(low, low + 91, 15)]
        x = Axis(message("Angle"), (low - 6, low + 96), ticks)
        title = message("Average squared miss")
        return Chart(title, x, Axis("", (0, 1.15 * top)), marks, id="angles")

    def _aim(self, line: Dial, towards: Floats) -> None:
        angle = self.tilt * angle_of(towards)
        # Beyond the quarter turn, it rests at the nearer edge.
        angle = np.clip(45 + shorter_turn(angle - 45), 1, 89)
        line.aim(direction(self.tilt * angle))
        steepness = np.clip(abs(shorter_turn(line.angle)), FLATTEST, 90 - FLATTEST)
        line.angle = float(self.tilt * steepness)


def best_angles(points: Floats) -> dict[str, float]:
    """Of each fit's line, from −90° to 90°."""
    (xx, xy), (_, yy) = np.cov(points.T)
    return {
        "y_on_x": angle_of(np.array([xx, xy])),
        "x_on_y": angle_of(np.array([abs(xy), -yy if xy < 0 else yy])),
        "pc1": angle_of(np.array([xx - yy, 2 * xy])) / 2,
    }


def _angle_facts(angles: dict[str, float]) -> Facts:
    return {name: _degrees(angle) for name, angle in angles.items()}


def _degrees(angle: float) -> str:
    return f"{angle:z.0f}".replace("-", "−")


def _named_line(fit: Fit, angle: float, mean: Floats, reach: float, dashed: bool) -> list[Mark]:
    """The regressions' names lean away from PC1, and its own name is at the other end."""
    along, side = direction(angle), np.sign(angle) or 1
    if fit.miss is None:
        place, lean = mean - reach * along, direction(angle - 90 * side)
    else:
        place, lean = mean + reach * along, direction(angle + 90 * side * (fit.miss[0] or -1))
    line = line_through(mean, 9 * reach * along, fit.ink, dashed)
    return [line, tag(place, fit.name, fit.ink, lean, 0.2)]


def _three_lines(points: Floats, reach: float) -> list[Mark]:
    marks: list[Mark] = [dots(points, Tone.MUTED, 10, 0.7)]
    for name, angle in best_angles(points).items():
        marks += _named_line(FITS[name], angle, points.mean(axis=0), reach, False)
    return marks
