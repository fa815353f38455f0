"""Find a component by climbing the variance."""

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark, level_line, segments
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import Floats, Progress
from pcagui.lessons.cloud_charts import (
    ORIGIN,
    angle_between,
    direction,
    dots,
    line_through,
    square_around,
    tag,
    variance_along,
)
from pcagui.lessons.dial import Dial
from pcagui.lessons.knobs import handle, knob, track_plot
from pcagui.lessons.lesson_data import LessonData
from pcagui.lessons.scene import Lesson, Plot, Scene, Steps, three_digits
from pcagui.lessons.topics.gradient_ascent_by_hand import FreeArrow, HandClimb
from pcagui.lessons.topics.gradient_ascent_climb import STEP, Hill, climb, legs, w_arrow
from pcagui.lessons.topics.gradient_ascent_columns import ManyColumns
from pcagui.lessons.topics.slanted_cloud import slanted_plane
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import named

POINTS = 100
STEPS = 20
LEAST_GAP = 0.25
"""Between the two variances, as a share of the larger."""
GENTLE, RESTLESS = 0.3, 1.06
SIZES = 0.04, 1.3
"""These step sizes are in units of the largest that settles."""
SECOND_SIZE = 0.4
"""Over the largest variance that is left."""
HANDLE_AT = -0.9
"""Along PC1: at the end where w is not."""
SNAP = 0.06
WHOLE_CIRCLE = square_around(ORIGIN, 1.08)


class GradientAscent(Lesson):
    def __init__(self, data: LessonData, progress: Progress) -> None:
        super().__init__(slanted_plane(data, POINTS), progress)
        self.hill = hill = Hill(self.data)
        if hill.variances[1] > (1 - LEAST_GAP) * hill.variances[0]:
            raise InputError(
                message(
                    "The cloud of {columns} is nearly round, so there is no hill to climb.",
                    columns=named(self.data.names),
                )
            )
        self.free, self.by_hand, self.many = FreeArrow(hill), HandClimb(hill), ManyColumns(data)
        self.start = Dial(hill.best + 55, [hill.best + 90, hill.best - 90], 360)
        self.boldness = 0.1
        """The step size, in units of the largest that settles."""
        self.left = 1.0
        """The share of each row's part along PC1 that has not been removed."""

    @property
    def steps(self) -> Steps:
        return {
            "gradient": self.free.scene,
            "step": self.by_hand.scene,
            "starts": self.starts,
            "overshoot": self.overshoot,
            "columns": self.many.scene,
            "second": self.second,
        }

    def starts(self) -> Scene:
        hill, dial, size = self.hill, self.start, GENTLE * self.hill.limit
        path = climb(hill.cov, dial.along, size, STEPS)
        marks = [
            *legs(hill.cov, path, size),
            *w_arrow(path[-1]),
            *w_arrow(path[0], "", dashed=True),
            tag(path[0], message("Start"), Tone.TEXT, path[0], 0.7),
        ]
        title = message("A climb of {count} steps", count=STEPS)
        circle = hill.circle_chart(title, marks, 1.1 * WHOLE_CIRCLE)
        return Scene(
            [[Plot(circle, dial.handles(ORIGIN, 1))], [Plot(hill.chart(path))]],
            [],
            {"variance": self._variance(path), "least": three_digits(hill.variances[1])},
            dial.stop is not None,
            {"X": hill.centred, "start": path[0], "size": size, "steps": STEPS},
        )

    def overshoot(self) -> Scene:
        hill, size = self.hill, self.boldness * self.hill.limit
        path = climb(hill.cov, direction(hill.best + 60), size, STEPS)
        frame = np.vstack([ORIGIN, 1.45 * direction(hill.best + np.arange(-30.0, 61, 10))])
        marks = [*legs(hill.cov, path, size), *w_arrow(path[-1])]
        circle = hill.circle_chart(message("The steps"), marks, frame)
        title = message("Step size η = {size}", size=three_digits(size))
        ticks = list(zip(SIZES, (message("Small"), message("Large")), strict=True))
        track = track_plot(title, self.boldness, ticks, self._set_size, 0.4)
        return Scene(
            [[Plot(circle)], [Plot(hill.chart(path)), track], [Plot(_by_step(hill.degrees(path)))]],
            [],
            {"variance": self._variance(path), "limit": three_digits(hill.limit)},
            self.boldness >= RESTLESS,
            {"X": hill.centred, "start": path[0], "size": size, "steps": STEPS},
        )

    def second(self) -> Scene:
        hill, pc1 = self.hill, direction(self.hill.best)
        rest = hill.centred - (1 - self.left) * np.outer(hill.centred @ pc1, pc1)
        cov = np.cov(rest.T)
        size = SECOND_SIZE / np.linalg.eigvalsh(cov)[-1]
        path = climb(cov, direction(hill.best + 40), size, 2 * STEPS)
        x, y = grip = HANDLE_AT * self.left * pc1
        marks = [
            line_through(ORIGIN, 9 * pc1, Tone.FAINT, dashed=True),
            tag(1.15 * pc1, "PC1", Tone.CONTRAST, pc1[::-1] * [1, -1], 0.2),
            Line(
                *segments(hill.centred / hill.unit, rest / hill.unit),
                Tone.FAINT,
                1,
                pairs=True,
                opacity=0.4,
            ),
            *legs(cov, path, size),
            *w_arrow(path[-1]),
            knob(*grip),
        ]
        title = message("The cloud, and a climb with η = {size}", size=three_digits(size))
        circle = hill.circle_chart(title, marks, WHOLE_CIRCLE, rest)
        return Scene(
            [[Plot(circle, handle(x, y, self._flatten))], [Plot(hill.chart(path, rest, -45))]],
            [],
            {
                "angle": round(angle_between(path[-1], pc1)),
                "variance": three_digits(float(variance_along(rest, path[-1]))),
                "second": three_digits(hill.variances[1]),
            },
            self.left == 0,
            {"X": hill.centred, "removed": 1 - self.left, "start": path[0], "size": size},
            answer=2,
        )

    def _variance(self, path: Floats) -> str:
        return three_digits(float(variance_along(self.hill.centred, path[-1])))

    def _set_size(self, boldness: float) -> None:
        self.boldness = boldness

    def _flatten(self, place: Floats) -> None:
        left = float(place @ direction(self.hill.best)) / HANDLE_AT
        self.left = 0 if left < SNAP else min(left, 1)


def _by_step(degrees: Floats) -> Chart:
    trail = np.column_stack([np.arange(len(degrees)), degrees])
    x = Axis(message("Step"), (-1, STEPS + 1), [(n, str(n)) for n in range(0, STEPS + 1, 5)])
    ticks = [(angle, f"{angle}°".replace("-", "−")) for angle in range(-60, 31, 30)]
    marks: list[Mark] = [
        level_line(0, x, Tone.MAIN),
        Line(trail[:, 0], trail[:, 1], STEP, 2.5),
        dots(trail, Tone.TEXT, 7, 1),
    ]
    return Chart(message("Angle from PC1"), x, Axis("", (-68, 35), ticks), marks, id="steps")
