"""The directions that C does not turn are those in which the variance peaks and dips."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Arrows, Chart, Line, Mark
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.core.fitting import fit_model
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    PCS,
    angle_of,
    arrows,
    crossed_chart,
    direction,
    dots,
    equation,
    framed_chart,
    line_through,
    pair_text,
    radius,
    ring,
    square_around,
    stroke,
    tag,
    two_places,
    variance_along,
)
from pcagui.lessons.dial import Dial
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.matrices import Matrix, product_chart
from pcagui.lessons.scene import Facts, Handles, Lesson, Plot, Scene, Steps, three_digits
from pcagui.text.message import message

POINTS = 42
STRETCHES = 1.6, 2.6
"""With the largest eigenvalue between these, v and Cv fit in one picture."""
SWEPT_DEGREES = 90
SNAP = 0.1
"""How near to 1 a deviation must come."""
SIDEWAYS = 1
"""The ink of the part of Cv that is at right angles to v."""


class WhyEigenvectors(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(_in_handy_units(data.plane(POINTS)), progress)
        self.model = model = fit_model(self.data.values)
        self.centred = self.data.values - model.mean
        self.cov = np.cov(self.centred.T)
        self.white = model.scores(self.data.values) / model.deviations
        best = angle_of(model.components[0])
        stops = best, best + 90
        self.hunt = Dial(best + 50, [best + turn for turn in (0, 90, 180, 270)], 360)
        self.climb = Dial(best + 45, stops)
        self.descent, self.axes = Dial(best + 35, stops), Dial(best - 35, stops)
        self.probe = Dial(0)
        self.spreads = model.deviations.copy()
        self.is_white = [False, False]

    @property
    def steps(self) -> Steps:
        return {
            "turns": self.turns,
            "peak": self.peak,
            "slope": self.slope,
            "uncorrelated": self.uncorrelated,
            "whiten": self.whiten,
            "round": self.round_cloud,
        }

    def turns(self) -> Scene:
        dial = self.hunt
        found = sorted({stop % 2 for stop in dial.found})
        is_done = len(found) == 2
        tips = direction(dial.degrees) @ self.cov
        tips[~dial.seen] = np.nan
        marks: list[Mark] = [dots(self.centred, Tone.MUTED, opacity=0.45 if is_done else 0)]
        marks.append(Line(tips[:, 0], tips[:, 1], Tone.CONTRAST, 1.5, opacity=0.5))
        for index in found:
            axis, value = direction(dial.stops[index]), self.model.variances[index]
            marks.append(replace(line_through(ORIGIN, 9 * axis, 3), opacity=0.6))
            marks.append(tag(-1.5 * axis, equation("λ", value), 3, axis[::-1] * [1, -1], 0.2))
        marks += _v_and_cv(dial, self.cov)
        columns = [[replace(self._arrow_plot(dial, marks), width=2)], [Plot(self._product(dial))]]
        return self._scene(dial, columns, is_done)

    def peak(self) -> Scene:
        dial = self.climb
        shadows = dots(np.outer(self.centred @ dial.along, dial.along), Tone.MAIN, 7, 0.7)
        columns = [[self._split_plot(dial, [shadows])], [Plot(self._curve(dial, self.centred))]]
        return replace(self._scene(dial, columns, dial.stop == 0), answer=2)

    def slope(self) -> Scene:
        dial = self.descent
        along, sideways = self._parts(dial)
        place = np.array([dial.angle % 180, along])
        # Per degree. Per radian, the slope is twice the sideways part.
        tangent = 22 * np.array([1, np.radians(2 * sideways)])
        curve = self._curve(dial, self.centred)
        whole = Line(
            dial.degrees, variance_along(self.centred, direction(dial.degrees)), Tone.MAIN, 3
        )
        marks = [whole, stroke(place - tangent, place + tangent, SIDEWAYS), *curve.marks[1:]]
        handles = Handles(place[None], lambda _, to: dial.aim(direction(np.clip(to[0], 0, 179))))
        columns = [[self._split_plot(dial)], [Plot(replace(curve, marks=marks), handles)]]
        return self._scene(dial, columns, dial.stop == 1)

    def uncorrelated(self) -> Scene:
        dial = self.axes
        scores = self.centred @ np.array([dial.along, dial.across]).T
        along, sideways = self._parts(dial)
        trend = direction(angle_of(np.array([along, sideways])))
        second = [
            *arrows(ORIGIN, dial.across, ink=Tone.MUTED),
            tag(dial.across, "u", Tone.MUTED, dial.across, 0.1),
        ]
        marks: list[Mark] = [dots(scores, Tone.MUTED), line_through(ORIGIN, 20 * trend, SIDEWAYS)]
        title = message("The scores: covariance {value}", value=two_places(sideways))
        names = message("Score on v"), message("Score on u")
        frame = square_around(ORIGIN, 0.8 * radius(self.centred))
        chart = crossed_chart(title, names, frame, marks)
        columns = [[self._split_plot(dial, second)], [Plot(replace(chart, id="scores"))]]
        return self._scene(dial, columns, dial.stop is not None)

    def whiten(self) -> Scene:
        scores, tips = self.white * self.spreads, np.diag(self.spreads)
        marks: list[Mark] = [ring(ORIGIN, 1, Tone.MUTED), dots(scores, Tone.MUTED, 10, 0.5)]
        for tip, spread, ink in zip(tips, self.spreads, (Tone.MAIN, Tone.CONTRAST), strict=True):
            label = message("SD {value}", value=two_places(spread))
            outside = tip * max(1, 1 / spread)
            marks += [*arrows(ORIGIN, tip, ink=ink), tag(outside, label, ink, np.ones(2), 0.4)]
        frame = np.vstack([self.white, self.white * self.model.deviations, [[2.5, 2]]])
        chart = crossed_chart(message("The score plot"), PCS, frame, marks)
        first, second = map(three_digits, self.model.deviations)
        return Scene(
            [[Plot(chart, Handles(tips, self._stretch))]],
            [],
            {"first": first, "second": second},
            all(self.is_white),
            {"X": self.centred},
        )

    def round_cloud(self) -> Scene:
        dial, cov = self.probe, np.cov(self.white.T)
        marks = [dots(self.white, Tone.MUTED, opacity=0.4), *_v_and_cv(dial, cov)]
        chart = framed_chart(message("The whitened cloud"), PCS, self.white, marks)
        return Scene(
            [[Plot(chart, dial.handles(ORIGIN, 1))], [Plot(self._curve(dial, self.white))]],
            [],
            {"variance": two_places(float(dial.along @ cov @ dial.along))},
            dial.swept > SWEPT_DEGREES,
            {"X": self.centred, "v": dial.along},
            answer=3,
        )

    def _parts(self, dial: Dial) -> tuple[float, float]:
        """Of Cv: along v, and at right angles to it."""
        product = self.cov @ dial.along
        return float(product @ dial.along), float(product @ dial.across)

    def _product(self, dial: Dial) -> Chart:
        def printed(name: str, numbers: Floats) -> Matrix:
            return Matrix(name, [list(map(two_places, row)) for row in numbers])

        v = dial.along[:, None]
        parts = [printed("C", self.cov), printed("v", v)]
        chart = product_chart(message("The numbers"), printed("Cv", self.cov @ v), parts)
        return replace(chart, y=replace(chart.y, extent=(-6, 2.5)))

    def _arrow_plot(self, dial: Dial, marks: Sequence[Mark]) -> Plot:
        # As far as the tip of Cv goes each way.
        reach = np.maximum(1.08 * np.linalg.norm(self.cov, axis=0), 1.6)
        title = message("An arrow v, and C times v")
        chart = framed_chart(title, self.data.names, np.array([-reach, reach]), marks)
        return Plot(chart, dial.handles(ORIGIN, 1))

    def _split_plot(self, dial: Dial, more: Sequence[Mark] = ()) -> Plot:
        foot = self._parts(dial)[0] * dial.along
        marks = [
            dots(self.centred, Tone.MUTED, 8, 0.3),
            replace(stroke(ORIGIN, foot, Tone.MAIN, 14), opacity=0.5),
            stroke(foot, self.cov @ dial.along, SIDEWAYS, 5),
            *more,
            *_v_and_cv(dial, self.cov),
        ]
        return self._arrow_plot(dial, marks)

    def _curve(self, dial: Dial, points: Floats) -> Chart:
        curve, now = (
            variance_along(points, direction(dial.degrees)),
            variance_along(points, dial.along),
        )
        trace = dial.trace(curve, float(now), Tone.MAIN, two_places(float(now)))
        return dial.chart(message("The variance along v"), self.model.variances[0], trace)

    def _scene(self, dial: Dial, columns: list[list[Plot]], done: bool) -> Scene:
        along, sideways = self._parts(dial)
        facts: Facts = {
            "units": self.data.units,
            "arrow": pair_text(dial.along),
            "product": pair_text(self.cov @ dial.along),
            "variance": two_places(along),
            "sideways": two_places(sideways),
            "large": three_digits(self.model.variances[0]),
            "small": three_digits(self.model.variances[1]),
        }
        return Scene(columns, [], facts, done, {"X": self.centred, "v": dial.along})

    def _stretch(self, axis: int, place: Floats) -> None:
        self.is_white[axis] = bool(abs(place[axis] - 1) <= SNAP)
        self.spreads[axis] = 1 if self.is_white[axis] else np.clip(place[axis], SNAP, 2)


def _in_handy_units(data: LessonData) -> LessonData:
    largest = fit_model(data.values).variances[0]
    if STRETCHES[0] <= largest <= STRETCHES[1]:
        return data
    return data.divided(float(f"{np.sqrt(largest / np.mean(STRETCHES)):.2g}"))


def _v_and_cv(dial: Dial, cov: Floats) -> list[Mark]:
    """Their names stand on opposite sides, since the two arrows may coincide."""
    v, product = dial.along, cov @ dial.along
    side = dial.across * (1 if product @ dial.across > 1e-9 else -1)
    return [
        ring(ORIGIN, 1),
        stroke(-9 * v, 9 * v, Tone.MUTED, 1, dashed=True),
        Arrows((0, 0), v[:1], v[1:], Tone.TEXT, 5),
        *arrows(ORIGIN, product),
        tag(v, "v", Tone.TEXT, -side, 0.6),
        tag(product, "Cv", Tone.CONTRAST, side, 0.5),
    ]
